//! The tiles of a map, and what follows from their neighbours.

use std::sync::Arc;

use super::grid::{Areas, Grid};
use crate::civ6::vocabulary::{Feature, Terrain};

pub const MAX_SIDE: i32 = 512;
pub const MAX_CONTINENTS: i32 = 255;
/// A larger body of water is a sea.
pub const MAX_LAKE_TILES: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plot {
    pub terrain: Terrain,
    pub feature: Option<Feature>,
    /// An index into [`Map::continents`].
    pub continent: Option<u8>,
    pub is_lake: bool,
    pub touches_land: bool,
    pub near_ice: bool,
    pub near_torres: bool,
}

impl Plot {
    pub const fn bare(terrain: Terrain) -> Self {
        Self {
            terrain,
            feature: None,
            continent: None,
            is_lake: false,
            touches_land: false,
            near_ice: false,
            near_torres: false,
        }
    }

    pub fn is_land(&self) -> bool {
        !self.terrain.is_water()
    }
}

#[derive(Clone, Debug)]
pub struct Map {
    pub grid: Arc<Grid>,
    /// With a last entry, of open ocean, for the grid's void.
    pub plots: Vec<Plot>,
    /// In alphabetical order.
    pub continents: Vec<String>,
    /// The size of each lake.
    pub lakes: Vec<usize>,
}

impl Map {
    pub fn ocean(grid: Arc<Grid>) -> Self {
        Self {
            plots: vec![Plot::bare(Terrain::Ocean); grid.tiles() + 1],
            grid,
            continents: Vec::new(),
            lakes: Vec::new(),
        }
    }

    pub fn tiles(&self) -> &[Plot] {
        &self.plots[..self.grid.tiles()]
    }

    /// Works out lakes and shores from where the water is.
    pub fn trace_water(&mut self, areas: &mut Areas) {
        areas.find(&self.grid, self.plots.iter().map(|plot| !plot.is_land()));
        self.lakes.clear();
        for lake in areas.iter().filter(|water| water.len() <= MAX_LAKE_TILES) {
            self.lakes.push(lake.len());
            lake.iter().for_each(|&tile| self.plots[tile as usize].is_lake = true);
        }
        self.mark_neighbours(Plot::is_land, |plot| plot.touches_land = true);
    }

    /// Works out which tiles lie beside the features that matter.
    pub fn trace_features(&mut self) {
        self.mark_neighbours(
            |plot| plot.feature == Some(Feature::Ice),
            |plot| plot.near_ice = true,
        );
        self.mark_neighbours(
            |plot| plot.feature == Some(Feature::TorresDelPaine),
            |plot| plot.near_torres = true,
        );
    }

    fn mark_neighbours(&mut self, of: impl Fn(&Plot) -> bool, mark: impl Fn(&mut Plot)) {
        let (grid, plots) = (&*self.grid, &mut self.plots[..]);
        for tile in 0..grid.tiles() {
            if of(&plots[tile]) {
                grid.around(tile).into_iter().for_each(|neighbour| mark(&mut plots[neighbour]));
            }
        }
    }
}
