//! The game's own words and units, its world and its players.

mod player;
mod units;
mod vocabulary;
mod world;

pub use player::{Player, Situation};
pub use units::{Compass, Depth, Lifetime, Slots};
pub use vocabulary::{
    Biome, Difficulty, Effect, Engine, Event, Kind, Layer, LifetimeKind, Loss, Pools, Preset,
    Progress, Scope, Time, Weather,
};
pub use world::{MAX_HEIGHT, MAX_WIDTH, World};
