//! Terrain statistics.

use super::plots::Map;
use crate::civ6::vocabulary::{Feature, Relief, Terrain};
use crate::input::Word;

#[derive(Clone, Debug, Default)]
pub struct Census {
    tiles: u32,
    pub land: u32,
    /// Tiles on each continent, mountains and labelled water included.
    pub continents: Vec<u32>,
    pub ice_free_coast: u32,
    shore: u32,
    lakes: u32,
    lake_tiles: u32,
    one_tile_lakes: u32,
    terrains: [u32; Terrain::ALL.len()],
    features: [u32; Feature::ALL.len() + 1],
}

impl Census {
    pub fn take(&mut self, map: &Map) {
        let mut continents = std::mem::take(&mut self.continents);
        // The last entry of each list counts the tiles that have none.
        continents.clear();
        continents.resize(map.continents.len() + 1, 0);
        *self = Self {
            tiles: map.grid.tiles() as u32,
            lakes: map.lakes.len() as u32,
            ..Self::default()
        };
        for plot in map.tiles() {
            let is_coast = plot.terrain == Terrain::Coast;
            self.terrains[plot.terrain as usize] += 1;
            self.features[plot.feature.map_or(Feature::ALL.len(), |feature| feature as usize)] += 1;
            continents[plot.continent.map_or(map.continents.len(), usize::from)] += 1;
            self.ice_free_coast += u32::from(is_coast & !plot.near_ice);
            self.shore += u32::from(is_coast & plot.touches_land);
        }
        continents.pop();
        self.continents = continents;
        self.land = self.terrain(|terrain| !terrain.is_water());
        self.lake_tiles = map.lakes.iter().sum::<usize>() as u32;
        self.one_tile_lakes = map.lakes.iter().filter(|&&size| size == 1).count() as u32;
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

    fn climate(&self, flat: Terrain) -> Option<f64> {
        percent(self.terrain(|terrain| terrain.flattened() == flat), self.land)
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
    ("grass_percent_of_land", "percent", |c| c.climate(Terrain::Grass)),
    ("plains_percent_of_land", "percent", |c| c.climate(Terrain::Plains)),
    ("desert_percent_of_land", "percent", |c| c.climate(Terrain::Desert)),
    ("tundra_percent_of_land", "percent", |c| c.climate(Terrain::Tundra)),
    ("snow_percent_of_land", "percent", |c| c.climate(Terrain::Snow)),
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
