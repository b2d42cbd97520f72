//! A Civilization VI scenario as it is written. The doc comments are the JSON Schema's descriptions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::civ6::map::{MAX_CONTINENTS, MAX_SIDE};
use crate::civ6::rules::{Constants, Resources};
use crate::civ6::vocabulary::{
    Abundance, MapType, Rainfall, SeaLevel, Size, Starts, Temperature, WorldAge,
};
use crate::input::{Real, Whole};

/// The keys of a scenario that belong to Civilization VI.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Settings {
    #[serde(default)]
    pub map: MapSettings,
    /// Changes to the rule set's constants.
    pub constants: Arc<Constants>,
    /// New or changed resources, by name.
    pub resources: Arc<Resources>,
    /// A CSV file, or the game's `DebugGameplay.sqlite`, that replaces the rule set's resources.
    pub resource_table: Option<String>,
}

impl Settings {
    pub const KEYS: &[&str] = &["map", "constants", "resources", "resource_table"];
}

/// The `[map]` table: the game's set-up screen. `None` stands for the default.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct MapSettings {
    /// Fresh terrain of this type for each replicate. Default pangaea.
    #[serde(rename = "type")]
    pub kind: Option<MapType>,
    /// Default standard, or the size nearest to `width` and `height`.
    pub size: Option<Size>,
    /// Default normal.
    pub sea_level: Option<SeaLevel>,
    /// A new world has more hills, mountains and volcanoes. Default standard.
    pub world_age: Option<WorldAge>,
    /// Default standard.
    pub temperature: Option<Temperature>,
    /// Default standard.
    pub rainfall: Option<Rainfall>,
    /// In tiles. Default: the size's.
    pub width: Option<Whole<12, MAX_SIDE>>,
    pub height: Option<Whole<8, MAX_SIDE>>,
    /// Default: 1 on duel maps up to 6 on huge ones.
    pub continents: Option<Whole<1, MAX_CONTINENTS>>,
    /// A `.Civ6Map` in place of generated terrain.
    pub file: Option<String>,
    /// Count the resources that the file's author placed, rather than set them aside and place new ones.
    pub keep_resources: bool,
    /// Default standard.
    pub abundance: Option<Abundance>,
    /// The start position option. Default standard.
    pub starts: Option<Starts>,
    /// Place the players after the resources, and report what lies near their starts.
    pub place_starts: bool,
    /// How many are placed. Default: 2 on duel maps up to 12 on huge ones.
    pub civilizations: Option<Whole<1, 64>>,
    /// Default: 3 on duel maps up to 18 on huge ones.
    pub city_states: Option<Whole<0, 64>>,
    /// Default: the map type's, or 3 for a file.
    pub sea_richness: Option<Whole<1, 4>>,
    /// Multiplies sea bonus resources. Default 1.25, or 1 at sea richness 1.
    pub sea_bonus: Option<Real<0, 100>>,
    /// Whether maize and honey are in the game.
    pub dlc: bool,
}
