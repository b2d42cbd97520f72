//! The chance that the game's random scans find marble, granite or a wall near a spot.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::terraria::game::World;
use crate::terraria::terrain::{Landmark, Landscape, Tile, ids};

/// A scan of a square: it draws a radius and a column step, and a row step afresh for each column.
struct Scan {
    radii: RangeInclusive<i32>,
    steps: RangeInclusive<i32>,
}

const ROUND_SPOT: Scan = Scan { radii: 20..=30, steps: 1..=3 };
const ROUND_PLAYER: Scan = Scan { radii: 30..=60, steps: 3..=6 };

impl Scan {
    /// The chance of meeting no tile of `stone` round this centre.
    fn miss_chance(
        &self,
        land: &Landscape,
        world: &World,
        stone: Stone,
        (x, y): (i32, i32),
    ) -> f64 {
        let widest = *self.radii.end();
        if !land.has_near(stone.landmark(), (x, y), (widest, widest)) {
            return 1.0;
        }
        // Bit n of a column stands for the row n below the top of the widest square.
        let mut tiles = vec![Tile::AIR; 2 * widest as usize + 1];
        let mut columns = Vec::with_capacity(tiles.len());
        for column in x - widest..=x + widest {
            land.read_column(column, y - widest, &mut tiles);
            let is_stone = |tile: &Tile| u128::from(tile.block() == Some(stone.block()));
            columns.push(tiles.iter().rev().fold(0, |bits, tile| bits << 1 | is_stone(tile)));
        }
        let to_edge = x.min(y).min(world.width - 1 - x).min(world.height - 1 - y).max(0);
        let step_count = self.steps.clone().count() as f64;
        let mut total = 0.0;
        for radius in self.radii.clone().map(|radius| radius.min(to_edge)) {
            let square = (widest - radius) as usize..=(widest + radius) as usize;
            let rows_visited =
                |step: i32| square.clone().step_by(step as usize).map(|row| 1_u128 << row).sum();
            let row_masks: Vec<u128> = self.steps.clone().map(rows_visited).collect();
            let column_miss = |&column: &u128| {
                row_masks.iter().filter(|&&rows| rows & column == 0).count() as f64 / step_count
            };
            for step in self.steps.clone() {
                total += columns[square.clone()]
                    .iter()
                    .step_by(step as usize)
                    .map(column_miss)
                    .product::<f64>();
            }
        }
        total / (self.radii.clone().count() as f64 * step_count)
    }
}

/// The two blocks that are scanned for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    Marble,
    Granite,
}

impl Stone {
    fn block(self) -> u16 {
        match self {
            Self::Marble => ids::MARBLE,
            Self::Granite => ids::GRANITE,
        }
    }

    fn landmark(self) -> Landmark {
        match self {
            Self::Marble => Landmark::Marble,
            Self::Granite => Landmark::Granite,
        }
    }
}

/// Scans already worked out on one landscape. Places near each other share most of their spots.
#[derive(Default)]
pub struct ScanCache {
    round_spots: HashMap<(Stone, (i32, i32)), f64>,
    round_players: HashMap<(Stone, (i32, i32)), f64>,
}

impl ScanCache {
    /// The chance of `near-marble` or `near-granite`. `at_player` is the player's tile that counts.
    pub fn stone_chance(
        &mut self,
        land: &Landscape,
        world: &World,
        stone: Stone,
        spot: (i32, i32),
        at_player: (i32, i32),
    ) -> f64 {
        // Either stone underfoot settles both words.
        for (x, y) in [spot, at_player] {
            if let Some(block @ (ids::MARBLE | ids::GRANITE)) = land.at(x, y).block() {
                return f64::from(block == stone.block());
            }
        }
        let miss = |cache: &mut HashMap<_, f64>, scan: Scan, centre| {
            *cache
                .entry((stone, centre))
                .or_insert_with(|| scan.miss_chance(land, world, stone, centre))
        };
        let spot_reach = (*ROUND_SPOT.radii.end(), *ROUND_SPOT.radii.end());
        let round_spot = if land.has_near(stone.landmark(), spot, spot_reach) {
            miss(&mut self.round_spots, ROUND_SPOT, spot)
        } else {
            1.0
        };
        1.0 - round_spot * miss(&mut self.round_players, ROUND_PLAYER, at_player)
    }
}

/// The chance of `near-spider-wall` or `near-sandstone-wall`. One time in three the game searches a
/// square of radius 5 to 14 round the spot; otherwise it looks behind the player.
pub fn wall_chance(
    land: &Landscape,
    is_wanted: impl Fn(u16) -> bool,
    (x, y): (i32, i32),
    at_player: (i32, i32),
) -> f64 {
    const RADII: RangeInclusive<i32> = 5..=14;
    let widest = *RADII.end();
    let mut least_radius = widest + 1;
    // A square leaves out its right and bottom edges.
    let radius_reaching = |offset: i32| if offset < 0 { -offset } else { offset + 1 };
    for across in -widest..widest {
        for down in -widest..widest {
            let radius = radius_reaching(across).max(radius_reaching(down));
            if radius < least_radius && is_wanted(land.at(x + across, y + down).wall()) {
                least_radius = radius;
            }
        }
    }
    let reaching = RADII.filter(|&radius| radius >= least_radius).count() as f64;
    let behind_player = f64::from(is_wanted(land.at(at_player.0, at_player.1).wall()));
    (reaching + 20.0 * behind_player) / 30.0
}
