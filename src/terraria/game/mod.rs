//! The game's own words and units, its world and its players.

#[allow(dead_code)]
mod clock;
mod player;
mod units;
#[allow(dead_code)]
mod vocabulary;
mod world;

pub use player::{Player, Situation};
pub use units::{Compass, Depth, Lifetime, Slots};
pub use vocabulary::{
    Biome, Difficulty, Effect, Engine, Event, Kind, Layer, LifetimeKind, Loss, Pools, Preset,
    Progress, Scope, Time, Weather,
};
pub use world::{MAX_HEIGHT, MAX_WIDTH, World};
#[allow(unused_imports)]
pub use {
    clock::Clock,
    vocabulary::{CavernMonster, Rescue},
};
