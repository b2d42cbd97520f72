//! Sea ice, which grows from the top and bottom rows.

use super::elevation::Elevation;
use crate::civ6::map::{Grid, marks};
use crate::civ6::vocabulary::Feature;
use crate::random::{Draw, Stream};

/// The game aims to freeze this percent of the map.
const TARGET_PERCENT: usize = 15;
/// The percent of that target for the outermost rows, and for each later round.
const FIRST_SHARE: usize = 15;
const LATER_SHARES: [usize; 7] = [15, 15, 15, 10, 10, 10, 10];

/// Lakes never freeze, and the temperature option does not matter.
pub fn freeze(
    grid: &Grid,
    elevation: &[Elevation],
    is_sea: &[bool],
    features: &mut [Option<Feature>],
    stream: &mut Stream,
) {
    let touches_land = grid.beside(&marks(elevation, Elevation::is_land));
    let percent = |share: usize, candidates: usize| {
        share * TARGET_PERCENT * grid.tiles() / (100 * candidates)
    };
    let mut ice = Ice { grid, features, neighbours: grid.plane(0), edge: Vec::new() };

    let outermost = grid.row(0).chain(grid.row(grid.height - 1));
    let candidates: Vec<usize> =
        outermost.filter(|&tile| is_sea[tile] && !touches_land[tile]).collect();
    for &tile in &candidates {
        if stream.below(100) <= percent(FIRST_SHARE, candidates.len()) {
            ice.add(tile);
        }
    }
    for share in LATER_SHARES {
        ice.edge.retain(|&tile| is_sea[tile] & ice.features[tile].is_none());
        let base = percent(share, ice.edge.len().max(1));
        let freezes = |&tile: &usize| {
            let percent = base + 10 * usize::from(ice.neighbours[tile]);
            stream.below(100) <= if touches_land[tile] { percent / 5 } else { percent }
        };
        let frozen: Vec<usize> = ice.edge.iter().copied().filter(freezes).collect();
        for tile in frozen {
            ice.add(tile);
        }
    }
}

struct Ice<'a> {
    grid: &'a Grid,
    features: &'a mut [Option<Feature>],
    /// By tile: how many of its neighbours are frozen.
    neighbours: Vec<u8>,
    /// The tiles that have come to touch ice.
    edge: Vec<usize>,
}

impl Ice<'_> {
    fn add(&mut self, tile: usize) {
        self.features[tile] = Some(Feature::Ice);
        for other in self.grid.around(tile) {
            if self.neighbours[other] == 0 {
                self.edge.push(other);
            }
            // The void touches any number of tiles.
            self.neighbours[other] = self.neighbours[other].saturating_add(1);
        }
    }
}
