//! The game's own words and units, its world, its players and its NPCs.

mod clock;
mod npcs;
mod player;
mod spot;
mod switches;
mod units;
mod vocabulary;
mod world;

pub use clock::Clock;
pub use npcs::{EnemyId, NpcKind, NpcTypeId, NpcTypes};
pub use player::{Player, Situation};
pub use spot::{Marks, Reach, Screens, Spot};
pub use switches::Switches;
pub use units::{Compass, Depth, Lifetime, Slots};
pub use vocabulary::{
    Biome, ByKind, CavernMonster, Difficulty, Effect, Engine, Event, Kind, Layer, LifetimeKind,
    Loss, LossStage, Pools, Preset, Progress, Rescue, Scope, Time, Weather,
};
pub use world::{MAX_HEIGHT, MAX_WIDTH, World};
