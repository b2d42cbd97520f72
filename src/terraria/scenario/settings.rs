//! A Terraria scenario as it is written. The doc comments are the JSON Schema's descriptions.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::input::{Fraction, Real, Whole};
use crate::terraria::choice::{EnemySettings, PoolSettings, RowSettings};
use crate::terraria::conditions::TileTest;
use crate::terraria::game::{
    Biome, CavernMonster, Clock, Compass, Depth, Difficulty, Effect, Event, Layer, Lifetime,
    LifetimeKind, MAX_HEIGHT, MAX_WIDTH, Pools, Preset, Progress, Rescue, Scope, Time, Weather,
};
use crate::terraria::terrain::{Edit, Ground, Material, Wall};

/// The keys that only Terraria's scenarios have.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Settings {
    pub world: WorldSettings,
    /// One `[player]`, or up to 255 `[[player]]` in the order the game handles them.
    #[cfg_attr(test, schemars(with = "OneOrMany"))]
    pub player: Vec<PlayerSettings>,
    pub terrain: TerrainSettings,
    pub enemies: Enemies,
    /// New or changed enemies, by name.
    pub enemy: IndexMap<String, EnemySettings>,
    /// Rows of the choice table to replace, remove or add, applied in order.
    pub choice: Vec<RowSettings>,
    /// A table of such rows, with the same keys as its columns. It is applied before `choice`.
    pub choice_table: Option<String>,
    /// New or changed words that test a tile, such as `"ground:ash" = "ground in 57"`.
    pub words: IndexMap<String, TileTest>,
    /// New or changed pools, by name.
    pub pool: IndexMap<String, PoolSettings>,
    /// Items to report drops per hour and waits for.
    pub drop: Vec<DropSettings>,
}

impl Settings {
    pub const KEYS: &[&str] = &[
        "world",
        "player",
        "terrain",
        "enemies",
        "enemy",
        "choice",
        "choice_table",
        "words",
        "pool",
        "drop",
    ];
}

#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes `player` to the schema")]
enum OneOrMany {
    One(PlayerSettings),
    Many(Vec<PlayerSettings>),
}

/// With `terrain.world`, all but the passing state defaults to the file's.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct WorldSettings {
    /// Takes the save's passing state too: its clock, moon, weather, wind and events. Default false.
    pub as_saved: bool,
    /// Default false.
    pub hardmode: Option<bool>,
    /// Default classic.
    pub difficulty: Option<Difficulty>,
    /// The Journey spawn rate slider: 0, or 0.1 to 10. Default 1.
    pub journey_rate: Option<Real<0, 10>>,
    /// Default false.
    pub for_the_worthy: Option<bool>,
    /// Default day.
    pub time: Option<Time>,
    /// Such as "8:00". It must agree with `time`. Default 12:00 by day and 21:45 at night.
    pub clock: Option<Clock>,
    /// In mph; positive blows east. Default 0.
    pub wind: Option<Real<-100, 100>>,
    /// Of a Pumpkin or Frost Moon. Default 1.
    pub wave: Option<Whole<1, 20>>,
    /// Town NPCs that are not yet rescued. Default none.
    pub missing: Option<Vec<Rescue>>,
    /// The world's two. Default: all three, which gives the mean over worlds.
    pub cavern_monsters: Option<Vec<CavernMonster>>,
    /// Without one above ground there are no fairies below. Default true.
    pub fallen_log: Option<bool>,
    /// Default clear.
    pub weather: Option<Weather>,
    /// How thick the snowfall is. Default 0.
    pub cloud_alpha: Option<Real<0, 1>>,
    pub events: Option<Vec<Event>>,
    pub progress: Option<Vec<Progress>>,
    /// Default true.
    pub skeletron_defeated: Option<bool>,
    /// In tiles. Default 6400.
    pub width: Option<Whole<200, MAX_WIDTH>>,
    /// In tiles. Default 1800.
    pub height: Option<Whole<300, MAX_HEIGHT>>,
    /// The row of the surface line. Default 450.
    pub surface_y: Option<Real<1, MAX_HEIGHT>>,
    /// The row of the rock line. Default 650.
    pub rock_y: Option<Real<1, MAX_HEIGHT>>,
    /// The column of the world's spawn point. Default: the middle.
    pub spawn_x: Option<Whole<0, MAX_WIDTH>>,
}

/// With `terrain.world`, biomes, effects and town NPCs default to what surrounds the player.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct PlayerSettings {
    /// A typical row of that layer. Default surface.
    pub layer: Option<Layer>,
    /// The column of the hitbox's top-left corner. Default 2000.
    pub x: Option<Whole<0, MAX_WIDTH>>,
    /// The row of the hitbox's top-left corner, three above the floor. It overrides `layer`.
    pub y: Option<Whole<0, MAX_HEIGHT>>,
    /// The Compass reading, such as "1084' West", in place of `x`.
    pub compass: Option<Compass>,
    /// The Depth Meter reading, such as "730' Caverns", in place of `y`.
    pub depth: Option<Depth>,
    pub biomes: Option<Vec<Biome>>,
    /// Potions, candles and the like.
    pub effects: Option<Vec<Effect>>,
    /// Town NPCs nearby. Default 0.
    pub town_npcs: Option<Whole<0, 199>>,
    /// Default none.
    pub scope: Option<Scope>,
    /// Default 0.
    pub luck: Option<Real<-1, 1>>,
    /// At 100 there are more Torch Zombies. Default 400.
    pub max_life: Option<Whole<1, 10_000>>,
    /// Standing still for five seconds without using an item.
    pub idle: bool,
    /// Standing on a half block, 8 pixels lower.
    pub half_block: bool,
}

/// `world` overrides `grid`, which overrides `preset`. The default is endless flat ground.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct TerrainSettings {
    /// A text drawing of the place.
    pub grid: Option<String>,
    /// A `.wld` save file.
    pub world: Option<String>,
    /// Hills and caves are drawn afresh for each replicate.
    pub preset: Option<Preset>,
    /// The default material, by name or tile id. It otherwise follows the biome and layer.
    pub ground: Option<Ground>,
    /// The default wall, by name or wall id. It otherwise follows the biome.
    pub wall: Option<Wall>,
    /// What further characters of the grid stand for, such as "pearlstone" or "spider wall".
    pub legend: IndexMap<String, Material>,
    /// Rectangles to dig out, fill or wall, in order. The file is never changed.
    pub edit: Vec<Edit>,
    /// How far hills rise and fall, in tiles. Default 12.
    pub amplitude: Option<Whole<0, 100>>,
    /// The size of a hill or a cave, in tiles. Default 40 for hills, 14 for caves.
    pub feature_size: Option<Whole<2, 500>>,
    /// The share of the caves preset that is open. Default 0.35.
    pub openness: Option<Fraction>,
}

/// How long NPCs stay, and whether they are told apart.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Enemies {
    /// Until an NPC is killed or gone: a time, or "never". Default "10s".
    pub lifetime: Option<Lifetime>,
    /// Default memoryless.
    pub lifetime_kind: Option<LifetimeKind>,
    /// Pins the occupied slots, in place of lifetimes.
    pub held_slots: Option<Real<0, 10_000>>,
    /// NPCs held alive elsewhere, taking no slots. A name is repeated for each.
    pub alive: Vec<String>,
    /// With "none", every NPC takes one slot and has no name.
    pub pools: Option<Pools>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DropSettings {
    /// An item of the game's table, in English or Chinese. It needs no other key.
    pub item: Option<String>,
    /// The subject of its rows. Default: the item's English name.
    pub name: Option<String>,
    /// The waits are for this many. Default 1.
    pub count: Option<Whole<1, 9_999>>,
    /// The enemies that drop it; with `item`, the only ones that are killed.
    #[serde(default)]
    pub enemies: Vec<String>,
    /// Without `item`: for each kill, such as "1/500".
    pub chance: Option<Fraction>,
    /// The chance in Expert and Master worlds, if it differs.
    pub expert_chance: Option<Fraction>,
}
