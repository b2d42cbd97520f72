//! What can be calculated without playing.

mod attempt_odds;
mod conceivable;
mod drop_odds;
mod markov;
mod possible_spawns;
mod reachable;
mod steady_state;

pub use attempt_odds::{AttemptOdds, Choices, slime_rain_odds};
pub use drop_odds::{DropOdds, PlacedSpawn, by_kill_place};
pub use possible_spawns::{PossibleSpawns, WARMUP_LIFETIMES};
pub use reachable::reachable_share;
pub use steady_state::{Occupancy, Source, SteadyState};
