//! Playing ticks. `tick` is the plain reading of the rules; the others have the same distribution.
//!
//! A tick spawns, unless it is skipped. Then each NPC, the newborn included, may die, and any
//! death skips the next tick's spawning.

mod counts;
mod event_queue;
mod outcomes;
mod population;
mod tick;

pub use counts::{Counts, Placement, Span};
pub use event_queue::EventQueue;
pub use outcomes::{OutcomeTables, outcome_tables};
pub use tick::Tick;
