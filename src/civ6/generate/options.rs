//! What the player chooses before a map is made.

use crate::civ6::vocabulary::{MapType, Rainfall, SeaLevel, Size, Temperature, WorldAge};

/// The options of the game's set-up screen that shape the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainOptions {
    pub map_type: MapType,
    /// Decides what does not follow from `width` and `height`, such as the number of wonders.
    pub size: Size,
    /// In tiles.
    pub width: usize,
    pub height: usize,
    /// How many the land is divided into; a map can end with fewer.
    pub continents: usize,
    pub sea_level: SeaLevel,
    pub world_age: WorldAge,
    pub temperature: Temperature,
    pub rainfall: Rainfall,
    /// Whether there are reefs, volcanoes, fissures, and floodplains outside deserts.
    pub expansion_features: bool,
}

impl TerrainOptions {
    /// A Standard map with every option as the game first offers it.
    pub fn standard(map_type: MapType) -> Self {
        let size = Size::Standard;
        let (width, height) = size.dimensions();
        Self {
            map_type,
            size,
            width,
            height,
            continents: size.continents(),
            sea_level: SeaLevel::Normal,
            world_age: WorldAge::Standard,
            temperature: Temperature::Standard,
            rainfall: Rainfall::Standard,
            expansion_features: true,
        }
    }
}
