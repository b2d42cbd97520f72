//! What can be calculated without playing.

mod markov;
mod possible_spawns;

pub use markov::binomial;
pub use possible_spawns::{AttemptOdds, PossibleSpawns, SteadyState, WARMUP_LIFETIMES, routes};
