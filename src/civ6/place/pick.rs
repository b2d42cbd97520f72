//! The game's pick: score every tile as `500 / ((a + 1) × divisor) + rand(100)`, fill the highest.
//!
//! Few tiles need a score. Tiles in order of falling roll are tiles in random order, so we visit
//! them at random until enough have no resource beside them: none of the rest can beat those.

use super::board::Cell;
use crate::civ6::map::TileId;
use crate::model::{Draw, Exponential, Stream};

pub struct Pick<'a> {
    pub tiles: &'a [TileId],
    pub count: usize,
    pub divisor: f64,
    /// The most neighbouring resources that a tile may have.
    pub most_crowded: usize,
    /// One tile that may be more crowded still.
    pub exception: Option<TileId>,
}

impl Pick<'_> {
    fn base(&self, crowding: usize) -> f64 {
        500.0 / ((crowding + 1) as f64 * self.divisor)
    }
}

#[derive(Default)]
pub struct Picker {
    order: Vec<TileId>,
    /// Each with its score, then a random number that breaks ties fairly.
    scored: Vec<(f64, f64, TileId)>,
    /// `-ln` of the rolls of the tiles visited, as shares of the highest possible.
    depths: Vec<f64>,
}

impl Picker {
    pub fn choose(&mut self, pick: &Pick<'_>, cells: &[Cell], stream: &mut Stream) -> &[TileId] {
        self.order.clear();
        self.order.extend_from_slice(pick.tiles);
        let (visited, lonely) = visit(&mut self.order, pick.count, cells, stream);
        self.order.truncate(visited);
        let crowding = |tile: TileId| cells[tile as usize].crowding();
        let competes =
            |tile: TileId| crowding(tile) <= pick.most_crowded || pick.exception == Some(tile);
        // How far a lonely tile's roll may fall before a crowded one could catch up.
        let lead = pick.base(0) - pick.base(1);
        self.scored.clear();
        if lonely < pick.count {
            let score = |tile: TileId, roll: f64| {
                (pick.base(crowding(tile)) + roll.floor(), roll.fract(), tile)
            };
            self.scored.extend(
                self.order
                    .iter()
                    .filter(|&&tile| competes(tile))
                    .map(|&tile| score(tile, 100.0 * stream.unit())),
            );
        } else if lead > 99.0 || self.draw_rolls(pick.tiles.len(), stream) > 99.0 - lead {
            keep(&mut self.order, |tile| crowding(tile) == 0);
            return &self.order;
        } else {
            let rolled = self.order.iter().zip(&self.depths).filter(|&(&tile, _)| competes(tile));
            self.scored.extend(rolled.map(|(&tile, &depth)| {
                (pick.base(crowding(tile)) + roll(depth).floor(), roll(depth).fract(), tile)
            }));
        }
        if self.scored.len() > pick.count {
            self.scored.select_nth_unstable_by(pick.count, |a, b| {
                b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1))
            });
        }
        self.order.clear();
        self.order.extend(self.scored.iter().take(pick.count).map(|&(_, _, tile)| tile));
        &self.order
    }

    /// Draws the highest rolls among so many `tiles`, one for each tile visited, and returns the
    /// last. The gaps between sorted exponentials are themselves exponential.
    fn draw_rolls(&mut self, tiles: usize, stream: &mut Stream) -> f64 {
        let (exponential, mut depth) = (Exponential::shared(), 0.0);
        self.depths.clear();
        self.depths.extend((0..self.order.len()).map(|seen| {
            depth += exponential.sample(stream) / (tiles - seen) as f64;
            depth
        }));
        roll(depth).floor()
    }
}

/// Uniform below 100 for an exponential `depth`.
fn roll(depth: f64) -> f64 {
    (100.0 * libm::exp(-depth)).min(100_f64.next_down())
}

/// Shuffles `tiles` from the front until `wanted` are free and have no resource beside them.
/// Returns how many were visited and how many such tiles were found.
fn visit(
    tiles: &mut [TileId],
    wanted: usize,
    cells: &[Cell],
    shared_stream: &mut Stream,
) -> (usize, usize) {
    let (mut visited, mut lonely, mut stream) = (0, 0, shared_stream.clone());
    while lonely < wanted && visited < tiles.len() {
        tiles.swap(visited, visited + stream.below(tiles.len() - visited));
        lonely += usize::from(cells[tiles[visited] as usize].crowding() == 0);
        visited += 1;
    }
    *shared_stream = stream;
    (visited, lonely)
}

/// `retain` without a branch to mispredict.
fn keep(tiles: &mut Vec<TileId>, keeps: impl Fn(TileId) -> bool) {
    let mut kept = 0;
    for index in 0..tiles.len() {
        let tile = tiles[index];
        tiles[kept] = tile;
        kept += usize::from(keeps(tile));
    }
    tiles.truncate(kept);
}

#[cfg(test)]
mod tests {
    use super::super::board::{Board, Deposit};
    use super::*;
    use crate::civ6::map::Grid;
    use crate::civ6::vocabulary::Class;

    /// The rule as it is written: every tile scored, ties broken by a shuffle.
    fn by_sorting(pick: &Pick<'_>, cells: &[Cell], stream: &mut Stream) -> Vec<TileId> {
        let allowed =
            pick.tiles.iter().filter(|&&tile| cells[tile as usize].crowding() <= pick.most_crowded);
        let mut scored: Vec<(f64, TileId)> = allowed
            .map(|&tile| {
                (pick.base(cells[tile as usize].crowding()) + stream.below(100) as f64, tile)
            })
            .collect();
        stream.shuffle(&mut scored);
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.iter().take(pick.count).map(|&(_, tile)| tile).collect()
    }

    /// 6 settings of 24 tiles at 4.2 standard errors: false alarms under 0.4%.
    #[test]
    fn each_tile_is_picked_as_often_as_by_a_full_sort() {
        const RUNS: usize = 200_000;
        let (grid, mut board) = (Grid::new(6, 4, false), Board::default());
        board.clear(&grid);
        [0, 2, 7]
            .into_iter()
            .for_each(|tile| board.put(&grid, Deposit { tile, resource: 0, class: Class::Bonus }));
        let tiles: Vec<TileId> = (0..24).collect();
        let (mut stream, mut picker) = (crate::model::stream(1, 0), Picker::default());
        // Divisors 10 and 250 make scores tie across degrees of crowding.
        for (count, divisor, most_crowded) in
            [(3, 3.75, 1), (5, 10.0, 1), (8, 15.0, 1), (4, 250.0, 1), (6, 1.1, 6), (18, 1.1, 6)]
        {
            let pick = Pick { tiles: &tiles, count, divisor, most_crowded, exception: None };
            let mut hits = [[0.0_f64; 2]; 24];
            for _ in 0..RUNS {
                picker
                    .choose(&pick, &board.cells, &mut stream)
                    .iter()
                    .for_each(|&tile| hits[tile as usize][0] += 1.0);
                by_sorting(&pick, &board.cells, &mut stream)
                    .iter()
                    .for_each(|&tile| hits[tile as usize][1] += 1.0);
            }
            for (tile, [ours, sorted]) in hits.into_iter().enumerate() {
                let share = (ours + sorted) / (2 * RUNS) as f64;
                assert!(
                    (ours - sorted).abs()
                        <= 4.2 * (2.0 * RUNS as f64 * share * (1.0 - share)).sqrt(),
                    "tile {tile}, divisor {divisor}: {ours} against {sorted}"
                );
            }
        }
    }

    /// With 2,000 tiles and 100 rolls the cut always falls in a tie. A stable sort would give the
    /// first half about 85% of the picks. At 4 standard errors false alarms are 1 in 16,000.
    #[test]
    fn ties_favour_neither_end_of_the_map() {
        let (tiles, cells): (Vec<TileId>, _) = ((0..2000).collect(), vec![Cell::default(); 2000]);
        let (mut stream, mut picker) = (crate::model::stream(1, 0), Picker::default());
        let pick =
            Pick { tiles: &tiles, count: 10, divisor: 3.75, most_crowded: 1, exception: None };
        let first_half: usize = (0..4000)
            .map(|_| {
                picker
                    .choose(&pick, &cells, &mut stream)
                    .iter()
                    .filter(|&&tile| tile < 1000)
                    .count()
            })
            .sum();
        assert!(first_half.abs_diff(20_000) < 4 * 100, "{first_half}");
    }
}
