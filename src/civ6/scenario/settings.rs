//! A Civilization VI scenario as it is written. The doc comments are the JSON Schema's descriptions.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::civ6::map::{MAX_CONTINENTS, MAX_SIDE};
use crate::civ6::rules::{Constants, Resource};
use crate::civ6::vocabulary::{Abundance, MapType, SeaLevel, Size, Starts};
use crate::input::{Real, Whole};

/// The keys of a scenario that belong to Civilization VI.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct Settings {
    #[serde(default)]
    pub map: MapSettings,
    /// Changes to the rule set's constants.
    pub constants: Constants,
    /// New or changed resources, by name.
    pub resources: IndexMap<String, Resource>,
    /// A CSV file that replaces the rule set's resources.
    pub resource_table: Option<String>,
}

impl Settings {
    pub const KEYS: &[&str] = &["map", "constants", "resources", "resource_table"];
}

/// The `[map]` table: the game's set-up screen. `None` stands for the default.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct MapSettings {
    /// Fresh terrain of this type for each replicate. Default pangaea.
    #[serde(rename = "type")]
    pub kind: Option<MapType>,
    /// Default standard, or the size nearest to `width` and `height`.
    pub size: Option<Size>,
    /// Default normal.
    pub sea_level: Option<SeaLevel>,
    pub width: Option<Whole<12, MAX_SIDE>>,
    pub height: Option<Whole<8, MAX_SIDE>>,
    /// Default: 1 on duel maps up to 6 on huge ones.
    pub continents: Option<Whole<1, MAX_CONTINENTS>>,
    /// A `.Civ6Map` in place of generated terrain. Its own resources are set aside.
    pub file: Option<String>,
    /// Default standard.
    pub abundance: Option<Abundance>,
    /// The start position option. Default standard.
    pub starts: Option<Starts>,
    /// Default: the map type's, or 3 for a file.
    pub sea_richness: Option<Whole<1, 4>>,
    /// Multiplies sea bonus resources. Default 1.25, or 1 at sea richness 1.
    pub sea_bonus: Option<Real<0, 100>>,
    /// Whether maize and honey are in the game.
    pub dlc: bool,
}
