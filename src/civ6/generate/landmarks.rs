//! Natural wonders, oases and geothermal fissures: a few tiles that can hold no resource.

use super::elevation::Elevation;
use crate::civ6::map::{Grid, RiverSides, TileId, tiles_where};
use crate::civ6::vocabulary::{Climate, Feature, Rainfall};
use crate::random::{Draw, Stream};

/// Each of the game's wonders has its own shape and ground, and covers two tiles on average.
/// These stand in for them: pairs of featureless tiles, flattened and kept apart as the game's are.
pub fn natural_wonders(
    grid: &Grid,
    wanted: usize,
    elevation: &mut [Elevation],
    features: &mut [Option<Feature>],
    stream: &mut Stream,
) {
    const APART: usize = 8;
    let mut is_taken: Vec<bool> = elevation
        .iter()
        .zip(&*features)
        .map(|(tile, feature)| !tile.is_passable() | feature.is_some())
        .collect();
    let mut candidates = tiles_where(grid.tiles(), |tile| !is_taken[tile]);
    let mut placed = 0;
    while placed < wanted && !candidates.is_empty() {
        let tile = candidates.swap_remove(stream.below(candidates.len())) as usize;
        let pair = [tile, grid.around(tile)[stream.below(6)]];
        if pair.iter().any(|&tile| is_taken[tile]) {
            continue;
        }
        for tile in pair {
            elevation[tile] = Elevation::Flat;
            features[tile] = Some(Feature::NaturalWonder);
            grid.mark_disc(&mut is_taken, tile, APART);
        }
        placed += 1;
    }
}

/// The most oases on a map with so much open land. One is tried while their share is within the
/// cap, as other features are, so even an arid map gets one.
pub fn most_oases(rainfall: Rainfall, open_land: usize) -> usize {
    rainfall.arid_standard_wet(0, 1, 2) * open_land / 100 + 1
}

/// The tiles on which an oasis could lie.
pub fn flat_desert(elevation: &[Elevation], climate: &[Climate]) -> Vec<TileId> {
    tiles_where(elevation.len(), |tile| {
        (elevation[tile] == Elevation::Flat) & (climate[tile] == Climate::Desert)
    })
}

/// Oases lie in flat desert, with no feature, sea or river's bank beside them.
pub fn oases(
    grid: &Grid,
    flat_desert: &[TileId],
    is_sea: &[bool],
    rivers: &[RiverSides],
    most: usize,
    features: &mut [Option<Feature>],
    stream: &mut Stream,
) {
    let mut placed = 0;
    for &tile in flat_desert {
        let tile = tile as usize;
        let is_bare =
            |other: usize| features[other].is_none() && !is_sea[other] && !rivers[other].any();
        if placed < most
            && is_bare(tile)
            && grid.around(tile).into_iter().all(is_bare)
            && stream.below(4) == 0
        {
            features[tile] = Some(Feature::Oasis);
            placed += 1;
        }
    }
}

/// One fissure for every 200 tiles of open land, on the borders of continents while there is room.
pub fn fissures(
    elevation: &[Elevation],
    border_depths: &[u8],
    open_land: usize,
    features: &mut [Option<Feature>],
    stream: &mut Stream,
) {
    let mut wanted = open_land.div_ceil(200);
    for on_border in [true, false] {
        if wanted == 0 {
            break;
        }
        let mut candidates = tiles_where(elevation.len(), |tile| {
            elevation[tile].is_passable()
                & features[tile].is_none()
                & ((border_depths[tile] > 0) == on_border)
        });
        let chosen = wanted.min(candidates.len());
        stream.shuffle_front(&mut candidates, chosen);
        for &tile in &candidates[..chosen] {
            features[tile as usize] = Some(Feature::GeothermalFissure);
        }
        wanted -= chosen;
    }
}
