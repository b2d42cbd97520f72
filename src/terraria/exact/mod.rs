//! What can be calculated without playing.

mod attempt_odds;
mod conceivable;
mod markov;
mod possible_spawns;
mod steady_state;

pub use attempt_odds::{AttemptOdds, Choices, Yield};
pub use possible_spawns::{PossibleSpawns, WARMUP_LIFETIMES};
pub use steady_state::{Occupancy, Source, SteadyState};
