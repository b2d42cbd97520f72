//! Playing ticks. `tick` is the plain reading of the rules; `fast` has the same distribution.
//!
//! A tick spawns, unless it is skipped. Then each NPC, the newborn included, may die, and any
//! death skips the next tick's spawning.

mod alike;
mod counts;
mod event_queue;
mod outcomes;
mod population;
mod solo;
mod tick;
mod transition;

pub use alike::Alike;
pub use counts::{Counts, Placement};
pub use event_queue::Fast;
pub use outcomes::Outcomes;
pub use solo::{Solo, SoloRules};
pub use tick::Tick;

/// The ticks of one play: a warm-up, then the part that is measured.
#[derive(Clone, Copy)]
pub struct Span {
    pub warmup: u64,
    pub measured: u64,
}
