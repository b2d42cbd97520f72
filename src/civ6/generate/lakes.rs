//! Lakes dug into the land, away from rivers and other water.

use super::elevation::Elevation;
use crate::civ6::map::{Grid, RiverSides, marks, tiles_where};
use crate::civ6::vocabulary::Feature;
use crate::random::{Draw, Stream};

/// How a map type digs its lakes.
#[derive(Clone, Copy, Debug)]
pub struct LakeRule {
    /// Lakes try to spread until there are this many large ones for each continent, rounded up.
    pub large_per_continent: f64,
    /// Whether a lake may begin on a volcano or beside a river's bank.
    pub begins_anywhere: bool,
}

impl LakeRule {
    pub const fn large_per_continent(large_per_continent: f64) -> Self {
        Self { large_per_continent, begins_anywhere: false }
    }
}

/// One in this many of the tiles that could begin a lake does.
const ONE_IN: usize = 40;
/// A lake is large if it spreads to this many neighbours.
const LARGE: usize = 3;

/// The plane of water that is no lake. Digging does not change it.
pub fn sea(elevation: &[Elevation], is_lake: &[bool]) -> Vec<bool> {
    elevation.iter().zip(is_lake).map(|(tile, is_lake)| tile.is_water() & !is_lake).collect()
}

/// Returns the tiles that became water.
pub fn dig(
    grid: &Grid,
    rule: &LakeRule,
    continents: usize,
    rivers: &[RiverSides],
    features: &mut [Option<Feature>],
    elevation: &mut [Elevation],
    stream: &mut Stream,
) -> Vec<usize> {
    let mut large_wanted = (rule.large_per_continent * continents as f64).ceil() as usize;
    let mut near_water = grid.within(&marks(elevation, Elevation::is_water), 1);
    near_water[grid.void()] = true;
    let mut is_spared = grid.within(&marks(rivers, RiverSides::any), 1);
    for (is_spared, &feature) in is_spared.iter_mut().zip(&*features) {
        *is_spared |= feature == Some(Feature::Volcano);
    }
    let may_begin = |tile: usize| {
        !near_water[tile]
            & if rule.begins_anywhere { !rivers[tile].any() } else { !is_spared[tile] }
    };

    let mut dug = Vec::new();
    for tile in tiles_where(grid.tiles(), may_begin) {
        let tile = tile as usize;
        if stream.below(ONE_IN) != 0 || near_water[tile] {
            continue;
        }
        let first = dug.len();
        if large_wanted > 0 {
            for other in grid.around(tile) {
                let joined = dug.len() - first;
                if !near_water[other] && !is_spared[other] && stream.below(4 + joined) < 3 {
                    dug.push(other);
                }
            }
            large_wanted -= usize::from(dug.len() - first >= LARGE);
        }
        dug.push(tile);
        for &tile in &dug[first..] {
            elevation[tile] = Elevation::Water;
            features[tile] = None;
            grid.mark_disc(&mut near_water, tile, 1);
        }
    }
    dug
}
