//! Playing ticks. `tick` is the plain reading of the rules. `lanes` and `event_queue` have the same
//! distribution, which `docs/spawn-loop.md` derives, and `choose` says which of them plays a case.
//!
//! A tick spawns, unless it is skipped. Then each NPC, the newborn included, may die, and any
//! death skips the next tick's spawning.
//!
//! The two fast loops draw each attempt from `outcomes`, and leave its spot and its tries to `searches`.

mod choose;
mod counts;
mod event_queue;
mod hazard_tree;
mod lanes;
mod lifetimes;
mod outcomes;
mod population;
mod searches;
mod tick;
mod varying;

pub use choose::Loop;
pub use counts::{Counts, Placement, Span};
pub use event_queue::EventQueue;
pub use lanes::Lanes;
pub use outcomes::{Landed, Outcomes, Play};
pub use tick::Tick;
