//! Terrain statistics.

use super::plots::Map;
use crate::civ6::vocabulary::{Climate, Feature, Relief, Terrain};
use crate::input::Word;

/// How many tiles of each kind a map has.
#[derive(Clone, Debug, Default)]
pub struct Census {
    tiles: u32,
    pub land: u32,
    /// Tiles on each continent, mountains and labelled water included: the game's N.
    pub continents: Vec<u32>,
    /// Coast with no ice beside it, lakes included: the game's C.
    pub ice_free_coast: u32,
    shore: u32,
    lakes: u32,
    lake_tiles: u32,
    one_tile_lakes: u32,
    terrains: [u32; Terrain::ALL.len()],
    /// The last entry counts the tiles that have none.
    features: [u32; Feature::ALL.len() + 1],
    /// The value of each of the [`STATISTICS`], where the map defines it.
    pub statistics: [Option<f64>; STATISTICS.len()],
}

impl Census {
    pub fn take(map: &Map) -> Self {
        let mut census = Self {
            tiles: map.grid.tiles() as u32,
            lakes: map.lakes.len() as u32,
            lake_tiles: map.lakes.iter().sum::<usize>() as u32,
            one_tile_lakes: map.lakes.iter().filter(|&&size| size == 1).count() as u32,
            ..Self::default()
        };
        let mut continents = vec![0; map.continents.len() + 1];
        for plot in map.tiles() {
            let is_coast = plot.terrain == Terrain::Coast;
            census.terrains[plot.terrain as usize] += 1;
            census.features[plot.feature.map_or(Feature::ALL.len(), |feature| feature as usize)] +=
                1;
            continents[plot.continent.map_or(map.continents.len(), usize::from)] += 1;
            census.ice_free_coast += u32::from(is_coast & !plot.near_ice);
            census.shore += u32::from(is_coast & plot.touches_land);
        }
        continents.pop();
        census.continents = continents;
        census.land = census.terrain(|terrain| !terrain.is_water());
        census.statistics = STATISTICS.map(|(_, _, value)| value(&census));
        census
    }

    fn terrain(&self, counts: impl Fn(Terrain) -> bool) -> u32 {
        Terrain::ALL
            .iter()
            .filter(|&&terrain| counts(terrain))
            .map(|&terrain| self.terrains[terrain as usize])
            .sum()
    }

    fn coast(&self) -> u32 {
        self.terrains[Terrain::Coast as usize]
    }

    fn continent_tiles(&self) -> u32 {
        self.continents.iter().sum()
    }

    fn climate(&self, climate: Climate) -> Option<f64> {
        percent(self.terrain(|terrain| terrain.climate() == Some(climate)), self.land)
    }

    fn cover(&self, features: &[Feature], of: u32) -> Option<f64> {
        percent(features.iter().map(|&feature| self.features[feature as usize]).sum(), of)
    }
}

fn percent(part: u32, whole: u32) -> Option<f64> {
    (whole > 0).then(|| 100.0 * f64::from(part) / f64::from(whole))
}

/// A name, a unit, and the value on a map where it is defined.
type Statistic = (&'static str, &'static str, fn(&Census) -> Option<f64>);

/// The subjects of the `terrain` rows.
#[rustfmt::skip]
pub const STATISTICS: [Statistic; 27] = [
    ("water_percent_of_map", "percent", |c| percent(c.tiles - c.land, c.tiles)),
    ("land_tiles", "tiles", |c| Some(c.land.into())),
    ("continent_tiles", "tiles", |c| Some(c.continent_tiles().into())),
    ("coast_tiles", "tiles", |c| Some(c.coast().into())),
    ("coast_tiles_not_near_ice", "tiles", |c| Some(c.ice_free_coast.into())),
    ("lake_tiles", "tiles", |c| Some(c.lake_tiles.into())),
    ("lakes", "lakes", |c| Some(c.lakes.into())),
    ("one_tile_percent_of_lakes", "percent", |c| percent(c.one_tile_lakes, c.lakes)),
    ("ice_percent_of_map", "percent", |c| c.cover(&[Feature::Ice], c.tiles)),
    ("reef_percent_of_coast", "percent", |c| c.cover(&[Feature::Reef], c.coast())),
    ("touching_land_percent_of_coast", "percent", |c| percent(c.shore, c.coast())),
    ("grass_percent_of_land", "percent", |c| c.climate(Climate::Grass)),
    ("plains_percent_of_land", "percent", |c| c.climate(Climate::Plains)),
    ("desert_percent_of_land", "percent", |c| c.climate(Climate::Desert)),
    ("tundra_percent_of_land", "percent", |c| c.climate(Climate::Tundra)),
    ("snow_percent_of_land", "percent", |c| c.climate(Climate::Snow)),
    ("hills_percent_of_land", "percent", |c| percent(c.terrain(|t| t.relief() == Relief::Hills), c.land)),
    ("mountain_percent_of_land", "percent", |c| percent(c.terrain(|t| t.relief() == Relief::Mountain), c.land)),
    ("forest_percent_of_land", "percent", |c| c.cover(&[Feature::Forest], c.land)),
    ("jungle_percent_of_land", "percent", |c| c.cover(&[Feature::Jungle], c.land)),
    ("marsh_percent_of_land", "percent", |c| c.cover(&[Feature::Marsh], c.land)),
    ("oasis_percent_of_land", "percent", |c| c.cover(&[Feature::Oasis], c.land)),
    ("floodplains_percent_of_land", "percent", |c| c.cover(&[Feature::Floodplains, Feature::FloodplainsGrassland, Feature::FloodplainsPlains], c.land)),
    ("geothermal_fissure_percent_of_land", "percent", |c| c.cover(&[Feature::GeothermalFissure], c.land)),
    ("volcano_percent_of_land", "percent", |c| c.cover(&[Feature::Volcano], c.land)),
    ("smallest_continent_percent", "percent", |c| percent(*c.continents.iter().min()?, c.continent_tiles())),
    ("largest_continent_percent", "percent", |c| percent(*c.continents.iter().max()?, c.continent_tiles())),
];
