//! The tiles of a map, and what follows from their neighbours.

use std::sync::Arc;

use super::areas::Areas;
use super::grid::{Grid, Side, marks};
use crate::civ6::vocabulary::{Feature, Relief, Terrain};

/// The most tiles along either side of a map.
pub const MAX_SIDE: i32 = 512;
/// The most continents on a map.
pub const MAX_CONTINENTS: i32 = 255;
/// A larger body of water is a sea.
const MAX_LAKE_TILES: usize = 9;

/// The sides of one tile along which a river runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RiverSides(u8);

impl RiverSides {
    pub fn has(self, side: Side) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    pub fn any(self) -> bool {
        self.0 != 0
    }
}

/// Lays a river along one side of a tile, on both its banks.
pub fn lay_river(grid: &Grid, rivers: &mut [RiverSides], tile: usize, side: Side) {
    rivers[tile].0 |= 1 << side as u8;
    let other = grid.neighbour(tile, side);
    if other != grid.void() {
        rivers[other].0 |= 1 << side.opposite() as u8;
    }
}

/// The bodies of water that are small enough to be lakes.
pub struct Lakes {
    /// By tile.
    pub is_lake: Vec<bool>,
    /// In tiles, one for each lake.
    pub sizes: Vec<usize>,
}

impl Lakes {
    pub fn find(grid: &Grid, is_land: &[bool]) -> Self {
        let areas = Areas::find(grid, is_land);
        let is_lake =
            |area: usize| !areas.list[area].kind && areas.list[area].tiles <= MAX_LAKE_TILES;
        let lakes = (0..areas.list.len()).filter(|&area| is_lake(area));
        Self {
            is_lake: areas.plane(grid, false, is_lake),
            sizes: lakes.map(|area| areas.list[area].tiles).collect(),
        }
    }
}

/// One tile without its resource. The game calls it a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plot {
    pub terrain: Terrain,
    pub feature: Option<Feature>,
    /// An index into [`Map::continents`].
    pub continent: Option<u8>,
    pub rivers: RiverSides,
    /// Land with a river between it and other land.
    pub is_river: bool,
    pub is_lake: bool,
    pub touches_land: bool,
    pub near_ice: bool,
    /// Beside Torres del Paine, where nothing is placed.
    pub near_torres: bool,
}

impl Plot {
    pub fn is_land(&self) -> bool {
        !self.terrain.is_water()
    }

    pub fn is_mountain(&self) -> bool {
        self.terrain.relief() == Relief::Mountain
    }
}

/// What a map is made from: a plane of each, with bare ocean for the void.
pub struct Planes {
    pub terrain: Vec<Terrain>,
    pub features: Vec<Option<Feature>>,
    pub continents: Vec<Option<u8>>,
    pub rivers: Vec<RiverSides>,
}

/// A map before its resources.
#[derive(Clone, Debug)]
pub struct Map {
    pub grid: Arc<Grid>,
    /// A plane, with open ocean for the void.
    pub plots: Vec<Plot>,
    /// Their names, in the order in which the game serves them.
    pub continents: Vec<String>,
    /// The size of each lake, in tiles.
    pub lakes: Vec<usize>,
}

impl Map {
    /// Works out the lakes, the shores, and what lies beside the features that matter.
    pub fn new(grid: Arc<Grid>, planes: &Planes, continents: Vec<String>) -> Self {
        let is_land = marks(&planes.terrain, |terrain| !terrain.is_water());
        let beside =
            |wanted| grid.beside(&marks(&planes.features, |feature| feature == Some(wanted)));
        let lakes = Lakes::find(&grid, &is_land);
        let touches_land = grid.beside(&is_land);
        let near_ice = beside(Feature::Ice);
        let near_torres = beside(Feature::TorresDelPaine);
        let plot = |tile: usize| {
            let rivers = planes.rivers[tile];
            let parts_land = |side| rivers.has(side) && is_land[grid.neighbour(tile, side)];
            Plot {
                terrain: planes.terrain[tile],
                feature: planes.features[tile],
                continent: planes.continents[tile],
                rivers,
                is_river: rivers.any() && is_land[tile] && Side::ALL.into_iter().any(parts_land),
                is_lake: lakes.is_lake[tile],
                touches_land: touches_land[tile],
                near_ice: near_ice[tile],
                near_torres: near_torres[tile],
            }
        };
        let plots = (0..grid.tiles() + 1).map(plot).collect();
        Self { grid, plots, continents, lakes: lakes.sizes }
    }

    /// The plots without the void.
    pub fn tiles(&self) -> &[Plot] {
        &self.plots[..self.grid.tiles()]
    }
}
