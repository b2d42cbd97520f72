//! The game's pick: score every tile as `500 / ((a + 1) × divisor) + rand(100)`, fill the highest.
//!
//! Few tiles need a score. Tiles in order of falling roll are tiles in random order, so we visit
//! them at random until enough have no resource beside them: none of the rest can beat those.

use super::board::Cell;
use crate::civ6::map::TileId;
use crate::random::{Draw, Exponential, Stream};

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

    #[inline(always)]
    fn allows(&self, tile: TileId, cells: &[Cell]) -> bool {
        (cells[tile as usize].crowding() <= self.most_crowded) | (self.exception == Some(tile))
    }
}

/// A tile that sorts by its score, then by the fraction its roll had before rounding down, which
/// is random and so breaks ties fairly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(u128);

impl Scored {
    fn new(tile: TileId, base: f64, roll: f64) -> Self {
        let fixed_point = (roll * (1_u64 << 32) as f64) as i64;
        // The bits of a positive float sort as the float does.
        let score = (base + (fixed_point >> 32) as f64).to_bits();
        Self(u128::from(score) << 64 | u128::from(fixed_point as u32) << 32 | u128::from(tile))
    }

    fn tile(self) -> TileId {
        self.0 as TileId
    }
}

#[derive(Default)]
pub struct Picker {
    order: Vec<TileId>,
    chosen: Vec<TileId>,
    scored: Vec<Scored>,
    /// `-ln` of the rolls of the tiles visited, as shares of the highest possible.
    depths: Vec<f64>,
}

impl Picker {
    pub fn choose(&mut self, pick: &Pick<'_>, cells: &[Cell], stream: &mut Stream) -> &[TileId] {
        // How far a lonely tile's roll may fall before a crowded one could catch up.
        let lead = pick.base(0) - pick.base(1);
        if lead > 99.0 {
            self.lonely_first(pick, cells, stream);
        } else {
            self.by_falling_roll(pick, lead, cells, stream);
        }
        &self.chosen
    }

    /// No roll lifts a crowded tile above a lonely one, so among the lonely any will do.
    fn lonely_first(&mut self, pick: &Pick<'_>, cells: &[Cell], stream: &mut Stream) {
        filter(pick.tiles, &mut self.chosen, |tile| cells[tile as usize].crowding() == 0);
        if self.chosen.len() >= pick.count {
            stream.shuffle_front(&mut self.chosen, pick.count);
            self.chosen.truncate(pick.count);
        } else {
            self.score_all(pick, 1, cells, stream);
        }
    }

    fn by_falling_roll(&mut self, pick: &Pick<'_>, lead: f64, cells: &[Cell], stream: &mut Stream) {
        self.order.clear();
        self.order.extend_from_slice(pick.tiles);
        let visited = visit(&mut self.order, &mut self.chosen, pick.count, cells, stream);
        self.order.truncate(visited);
        if self.chosen.len() < pick.count {
            // Every tile was visited whatever the rolls, so they are still free to be drawn.
            self.chosen.clear();
            self.score_all(pick, 0, cells, stream);
        } else if visited > pick.count && self.draw_rolls(pick.tiles.len(), stream) <= 100.0 - lead
        {
            let rolled =
                self.order.iter().zip(&self.depths).filter(|&(&tile, _)| pick.allows(tile, cells));
            self.scored.clear();
            self.scored.extend(rolled.map(|(&tile, &depth)| {
                Scored::new(tile, pick.base(cells[tile as usize].crowding()), roll(depth))
            }));
            self.chosen.clear();
            self.take_best(pick.count);
        }
    }

    /// Fills up the pick from the tiles that are at least so crowded.
    fn score_all(
        &mut self,
        pick: &Pick<'_>,
        least_crowded: usize,
        cells: &[Cell],
        stream: &mut Stream,
    ) {
        let crowding = |tile: TileId| cells[tile as usize].crowding();
        let bases: [f64; 7] = std::array::from_fn(|crowding| pick.base(crowding));
        filter(pick.tiles, &mut self.order, |tile| {
            pick.allows(tile, cells) & (crowding(tile) >= least_crowded)
        });
        self.scored.clear();
        self.scored.extend(
            self.order
                .iter()
                .map(|&tile| Scored::new(tile, bases[crowding(tile)], 100.0 * stream.unit())),
        );
        self.take_best(pick.count - self.chosen.len());
    }

    fn take_best(&mut self, wanted: usize) {
        if self.scored.len() > wanted {
            self.scored.select_nth_unstable_by(wanted, |a, b| b.cmp(a));
        }
        self.chosen.extend(self.scored.iter().take(wanted).map(|scored| scored.tile()));
    }

    /// Draws the highest rolls among so many `tiles`, one for each tile visited, and returns the
    /// last. The gaps between sorted exponentials are themselves exponential.
    fn draw_rolls(&mut self, tiles: usize, stream: &mut Stream) -> f64 {
        let (exponential, mut depth) = (Exponential::shared(), 0.0);
        self.depths.clear();
        self.depths.extend((0..self.order.len()).map(|seen| {
            depth += exponential.sample(stream) / f64::from((tiles - seen) as u32);
            depth
        }));
        roll(depth)
    }
}

/// Uniform below 100 for an exponential `depth`.
fn roll(depth: f64) -> f64 {
    (100.0 * libm::exp(-depth)).min(100_f64.next_down())
}

/// Shuffles `tiles` from the front until `wanted` are `lonely`: free, with no resource beside them.
/// Returns how many were visited.
fn visit(
    tiles: &mut [TileId],
    lonely: &mut Vec<TileId>,
    wanted: usize,
    cells: &[Cell],
    shared_stream: &mut Stream,
) -> usize {
    lonely.resize(wanted.min(tiles.len()), 0);
    let (mut visited, mut found, mut stream, slots) =
        (0, 0, shared_stream.clone(), &mut lonely[..]);
    while found < slots.len() && visited < tiles.len() {
        let other = visited + stream.below(tiles.len() - visited);
        let tile = tiles[other];
        tiles[other] = std::mem::replace(&mut tiles[visited], tile);
        slots[found] = tile;
        found += usize::from(cells[tile as usize].crowding() == 0);
        visited += 1;
    }
    lonely.truncate(found);
    *shared_stream = stream;
    visited
}

/// Copies the tiles that pass a test, with no branch to mispredict.
#[inline(always)]
fn filter(tiles: &[TileId], kept: &mut Vec<TileId>, keeps: impl Fn(TileId) -> bool) {
    kept.resize(tiles.len(), 0);
    let (slots, mut count) = (&mut kept[..], 0);
    for &tile in tiles {
        slots[count] = tile;
        count += usize::from(keeps(tile));
    }
    kept.truncate(count);
}

#[cfg(test)]
mod tests {
    use super::super::board::Board;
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
        board.put(&grid, &[0, 2, 7], 0, Class::Bonus);
        let tiles: Vec<TileId> = (0..24).collect();
        let (mut stream, mut picker) = (crate::random::stream(1, 0), Picker::default());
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

    /// Every free tile has one resource beside it, so all are scored, and with 2,000 tiles and 100
    /// rolls the cut always falls in a tie. A stable sort would give the first half about 85% of
    /// the picks. At 4 standard errors false alarms are 1 in 16,000.
    #[test]
    fn ties_favour_neither_end_of_the_map() {
        let grid = Grid::new(3000, 1, false);
        let mut board = Board::default();
        board.clear(&grid);
        board.put(&grid, &Vec::from_iter((1..3000).step_by(3)), 0, Class::Bonus);
        let tiles: Vec<TileId> = (0..3000).collect();
        let pick =
            Pick { tiles: &tiles, count: 10, divisor: 3.75, most_crowded: 1, exception: None };
        let mut stream = crate::random::stream(1, 0);
        let mut picker = Picker::default();
        let mut first_half = 0;
        for _ in 0..4000 {
            let chosen = picker.choose(&pick, &board.cells, &mut stream);
            first_half += chosen.iter().filter(|&&tile| tile < 1500).count();
        }
        assert!(first_half.abs_diff(20_000) < 4 * 100, "{first_half}");
    }
}
