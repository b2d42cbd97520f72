//! Marsh, jungle, forest and reefs, grown in one pass from south to north.
//!
//! Each has a running cap, so that it keeps to its share of the tiles seen so far, and is likelier
//! beside a few of its own kind.

use super::elevation::Elevation;
use crate::civ6::map::{Grid, RiverSides, marks, tiles_where};
use crate::civ6::vocabulary::{Climate, Feature, Rainfall};
use crate::random::{Draw, Stream};

/// By the number of neighbours with the same feature: it takes if rand(450) is at most this.
const LAND_ROLLS: [usize; 7] = [300, 350, 450, 450, 250, 100, 100];
/// Likewise: a reef takes if rand(200), less 3 for each row from the equator, is at least this.
const REEF_ROLLS: [usize; 7] = [100, 125, 150, 175, 175, 200, 200];

/// One feature's running cap.
struct Cap {
    feature: Feature,
    percent: usize,
    placed: usize,
}

impl Cap {
    fn new(feature: Feature, percent: usize) -> Self {
        Self { feature, percent, placed: 0 }
    }

    /// Tries the feature on a tile, if it is within its share of the tiles `counted`. `takes` is
    /// told the number of neighbours that have it.
    #[inline(always)]
    fn try_on(
        &mut self,
        grid: &Grid,
        tile: usize,
        counted: usize,
        features: &mut [Option<Feature>],
        takes: impl FnOnce(usize) -> bool,
    ) -> bool {
        if 100 * self.placed > self.percent * counted {
            return false;
        }
        let alike = grid
            .around(tile)
            .iter()
            .filter(|&&other| features[other] == Some(self.feature))
            .count();
        let has_taken = takes(alike);
        if has_taken {
            features[tile] = Some(self.feature);
            self.placed += 1;
        }
        has_taken
    }
}

/// Grows marsh, jungle and forest; jungle turns its ground to plains. Returns the number of tiles
/// that were open to them: land with no mountain or feature.
pub fn vegetation(
    grid: &Grid,
    elevation: &[Elevation],
    rainfall: Rainfall,
    climate: &mut [Climate],
    features: &mut [Option<Feature>],
    stream: &mut Stream,
) -> usize {
    let mut marsh = Cap::new(Feature::Marsh, rainfall.arid_standard_wet(1, 3, 5));
    let mut jungle = Cap::new(Feature::Jungle, rainfall.arid_standard_wet(36, 40, 44));
    let mut forest = Cap::new(Feature::Forest, rainfall.arid_standard_wet(14, 18, 22));
    // Within a ninth of the map's height from the equator.
    let tropics =
        (7 * grid.height).div_ceil(18) * grid.width..(11 * grid.height / 18 + 1) * grid.width;
    let mut tropical_tiles = 0;

    let open =
        tiles_where(grid.tiles(), |tile| elevation[tile].is_passable() & features[tile].is_none());
    for (counted, &tile) in (1..).zip(&open) {
        let tile = tile as usize;
        let mut takes = |alike: usize| stream.below(450) <= LAND_ROLLS[alike];
        let suits_marsh = (elevation[tile] == Elevation::Flat) & (climate[tile] == Climate::Grass);
        if suits_marsh && marsh.try_on(grid, tile, counted, features, &mut takes) {
            continue;
        }
        if tropics.contains(&tile) && matches!(climate[tile], Climate::Grass | Climate::Plains) {
            tropical_tiles += 1;
            if jungle.try_on(grid, tile, tropical_tiles, features, &mut takes) {
                climate[tile] = Climate::Plains;
                continue;
            }
        }
        if matches!(climate[tile], Climate::Grass | Climate::Plains | Climate::Tundra) {
            forest.try_on(grid, tile, counted, features, &mut takes);
        }
    }
    open.len()
}

/// Grows reefs on warm coast, away from lakes and from the mouths of rivers.
pub fn reefs(
    grid: &Grid,
    is_coast: &[bool],
    is_sea: &[bool],
    rivers: &[RiverSides],
    features: &mut [Option<Feature>],
    stream: &mut Stream,
) {
    const HIGHEST_LATITUDE_PER_MILLE: usize = 702;
    let near_river = grid.beside(&marks(rivers, RiverSides::any));
    let is_open =
        |tile: usize| is_coast[tile] & is_sea[tile] & !near_river[tile] & features[tile].is_none();
    let mut reef = Cap::new(Feature::Reef, 9);
    let mut counted = 0;
    for tile in tiles_where(grid.tiles(), is_open) {
        let tile = tile as usize;
        let half_rows = grid.half_rows_from_equator(grid.position(tile).1);
        if 1000 * half_rows < HIGHEST_LATITUDE_PER_MILLE * grid.height {
            counted += 1;
            let takes =
                |alike: usize| 2 * stream.below(200) >= 2 * REEF_ROLLS[alike] + 3 * half_rows;
            reef.try_on(grid, tile, counted, features, takes);
        }
    }
}
