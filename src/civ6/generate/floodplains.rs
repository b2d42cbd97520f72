//! Floodplains along the lower course of each river.

use super::elevation::Elevation;
use crate::civ6::map::TileId;
use crate::civ6::vocabulary::{Climate, Feature};

const FEWEST_TILES: usize = 4;
const MOST_TILES: usize = 10;

/// Floods the first long stretch of flat, warm banks above each river's mouth.
pub fn lay(
    banks: &[Vec<TileId>],
    elevation: &[Elevation],
    climate: &[Climate],
    features: &mut [Option<Feature>],
) {
    let floodplain = |tile: TileId| match (elevation[tile as usize], climate[tile as usize]) {
        (Elevation::Flat, Climate::Grass) => Some(Feature::FloodplainsGrassland),
        (Elevation::Flat, Climate::Plains) => Some(Feature::FloodplainsPlains),
        (Elevation::Flat, Climate::Desert) => Some(Feature::Floodplains),
        _ => None,
    };
    for banks in banks {
        let mut stretches = banks.split(|&tile| floodplain(tile).is_none());
        let stretch = stretches.find(|stretch| stretch.len() >= FEWEST_TILES).unwrap_or_default();
        for &tile in stretch.iter().take(MOST_TILES) {
            features[tile as usize] = floodplain(tile);
        }
    }
}
