//! Terraria's natural NPC spawning.

mod case;
mod engine;
mod explain;
mod farm;
mod futile;
mod metrics;
mod notes;
mod picture;
mod pools;
mod prospect;
mod reading;
mod resolve;
mod rules;
mod scout;
mod search;
mod seating;
mod settings;
mod state;
mod terrain;
mod units;
mod vocabulary;
mod wld;

pub use case::Case;
pub use pools::Catalogue;
pub use resolve::Timing;
pub use rules::{BUILT_IN, Change, Condition, Pace, Rules, Trace};
pub use scout::{Place, Scout};
pub use seating::ABOUT_A_POSITION;
pub use settings::Settings;
pub use state::{Player, Situation, World};
#[cfg(fuzzing)]
pub use terrain::{Grid, Palette};
pub use units::Slots;
pub use vocabulary::{Biome, Effect, Engine, Event, Kind, Layer, Scope, Time};
pub use wld::{MAX_WORLD_BYTES, SavedWorld};
