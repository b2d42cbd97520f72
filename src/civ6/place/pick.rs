//! The game's pick: score every tile as `500 / ((a + 1) × divisor) + rand(100)`, fill the highest.
//!
//! Few tiles need a score. Where no roll can make up for one more neighbour, the least crowded
//! tiles win, and any of them will do. Otherwise, tiles in order of falling roll are tiles in random
//! order, so we visit them at random until enough are uncrowded: none of the rest can beat those.
//! Only a crowded tile visited earlier could, and only if the rolls have fallen far by then.

use rand::Rng;

use super::board::{Cell, Crowding};
use crate::random::{Draw, Stream};

/// The most neighbours that a tile has.
pub const ANY_CROWDING: u8 = 6;

/// What the number of neighbouring resources is worth in a phase.
#[derive(Clone, Copy, Debug)]
pub struct Scoring {
    /// The score before the roll, by crowding.
    bases: [f64; 7],
    /// A tile with a roll over 100 × 2^-x beats every tile with one neighbour more. This is x, by
    /// crowding; it is infinite where the roll does not matter.
    safe_falls: [f64; 7],
}

impl Scoring {
    pub fn new(divisor: f64) -> Self {
        let base = |crowding: usize| 500.0 / ((crowding + 1) as f64 * divisor);
        let safe_fall = |crowding: usize| match base(crowding) - base(crowding + 1) {
            lead if lead > 99.0 => f64::INFINITY,
            lead => -libm::log2(1.0 - lead / 100.0),
        };
        Self { bases: std::array::from_fn(base), safe_falls: std::array::from_fn(safe_fall) }
    }
}

/// One resource's turn.
pub struct Pick<'a> {
    /// The tiles that could take it if they were free.
    pub cells: &'a [Cell],
    pub count: usize,
    pub scoring: &'a Scoring,
    /// The most neighbouring resources that a tile may have.
    pub most_crowded: u8,
    /// One free tile that may be more crowded still.
    pub exception: Option<Cell>,
}

impl Pick<'_> {
    #[inline(always)]
    fn allows(&self, cell: Cell, crowding: &[Crowding]) -> bool {
        (crowding[cell as usize].level() <= self.most_crowded) | (self.exception == Some(cell))
    }

    fn score(&self, cell: Cell, crowding: &[Crowding], roll: f64) -> Scored {
        let base = self.scoring.bases[usize::from(crowding[cell as usize].level())];
        let fixed_point = (roll * (1_u64 << 32) as f64) as i64;
        // The bits of a positive float sort as the float does.
        let score = (base + (fixed_point >> 32) as f64).to_bits();
        Scored(u128::from(score) << 64 | u128::from(fixed_point as u32) << 32 | u128::from(cell))
    }
}

/// A cell that sorts by its score, then by the fraction its roll had before rounding down, which
/// is random and so breaks ties fairly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(u128);

/// A list that keeps its memory, and is never zeroed before it is written.
#[derive(Default)]
struct List<T> {
    slots: Vec<T>,
}

impl<T: Copy + Default> List<T> {
    fn with_room(&mut self, length: usize) -> &mut [T] {
        if self.slots.len() < length {
            self.slots.resize(length, T::default());
        }
        &mut self.slots[..length]
    }
}

/// Memory for making picks without allocating.
#[derive(Default)]
pub struct Picker {
    chosen: List<Cell>,
    order: List<Cell>,
    /// For each tile visited, a uniform number that decides how far the roll falls to reach it.
    uniforms: List<f32>,
    scored: Vec<Scored>,
}

impl Picker {
    /// The cells to fill.
    pub fn choose(
        &mut self,
        pick: &Pick<'_>,
        crowding: &[Crowding],
        stream: &mut Stream,
    ) -> &[Cell] {
        let count = pick.count.min(pick.cells.len());
        let level = |cell: Cell| crowding[cell as usize].level();
        let chosen = self.chosen.with_room(pick.cells.len() + 1);
        let mut taken = 0;
        let mut least = 0;
        while least < pick.most_crowded && pick.scoring.safe_falls[usize::from(least)].is_infinite()
        {
            let found = filter(pick.cells, &mut chosen[taken..], |cell| level(cell) == least);
            if taken + found >= count {
                stream.shuffle_front(&mut chosen[taken..taken + found], count - taken);
                return &self.chosen.slots[..count];
            }
            taken += found;
            least += 1;
        }

        let order = self.order.with_room(pick.cells.len() + 1);
        let in_play = if least == 0 {
            order[..pick.cells.len()].copy_from_slice(pick.cells);
            pick.cells.len()
        } else {
            filter(pick.cells, order, |cell| (level(cell) >= least) & pick.allows(cell, crowding))
        };
        let order = &mut order[..in_play];
        let uniforms = self.uniforms.with_room(in_play);
        let wanted = &mut chosen[taken..count];
        let visit = visit(order, uniforms, wanted, |cell| level(cell) == least, stream);

        self.scored.clear();
        if visit.found < wanted.len() {
            // Every tile was visited whatever the rolls, so they are still free to be drawn.
            let allowed = filter_in_place(order, |cell| pick.allows(cell, crowding));
            self.scored.extend(
                order[..allowed]
                    .iter()
                    .map(|&cell| pick.score(cell, crowding, 100.0 * stream.unit())),
            );
        } else if visit.tiles == visit.found
            || visit.most_halvings
                < pick.scoring.safe_falls[usize::from(least)] * (in_play - visit.tiles + 1) as f64
        {
            return &self.chosen.slots[..count];
        } else {
            // The highest of n uniform rolls is U^(1/n), and the rest are uniform below it.
            let mut fall = 0.0;
            for (seen, (&cell, &uniform)) in order[..visit.tiles].iter().zip(&*uniforms).enumerate()
            {
                fall += f64::from(libm::logf(uniform)) / (in_play - seen) as f64;
                if pick.allows(cell, crowding) {
                    let roll = (100.0 * libm::exp(fall)).min(100_f64.next_down());
                    self.scored.push(pick.score(cell, crowding, roll));
                }
            }
        }
        if self.scored.len() > wanted.len() {
            self.scored.select_nth_unstable_by(wanted.len(), |a, b| b.cmp(a));
        }
        for (slot, scored) in wanted.iter_mut().zip(&self.scored) {
            *slot = scored.0 as Cell;
        }
        &self.chosen.slots[..count.min(taken + self.scored.len())]
    }
}

/// How far a walk through the tiles in random order went.
struct Visit {
    tiles: usize,
    found: usize,
    /// No less than -log2 of the product of their uniform numbers.
    most_halvings: f64,
}

/// Shuffles `order` from the front, with a uniform number for each, until `wanted` is full of
/// cells that pass the test.
#[inline(always)]
fn visit(
    order: &mut [Cell],
    uniforms: &mut [f32],
    wanted: &mut [Cell],
    is_wanted: impl Fn(Cell) -> bool,
    shared_stream: &mut Stream,
) -> Visit {
    /// A float's bits, read as a whole number in this unit, are its log2 or just under.
    const OCTAVE: f64 = (1 << 23) as f64;
    // A copy stays in registers.
    let mut stream = shared_stream.clone();
    let uniforms = &mut uniforms[..order.len()];
    let mut tiles = 0;
    let mut found = 0;
    let mut halvings = 0;
    while found < wanted.len() && tiles < order.len() {
        // The high bits of one draw choose the tile, and its low bits make the uniform number.
        let draw = stream.next_u64();
        let other = tiles + (((draw >> 32) * (order.len() - tiles) as u64) >> 32) as usize;
        let uniform = (draw as i32 & 0xff_ffff | 1) as f32 / (1 << 24) as f32;
        let cell = order[other];
        order[other] = std::mem::replace(&mut order[tiles], cell);
        uniforms[tiles] = uniform;
        halvings += i64::from(1_f32.to_bits() - uniform.to_bits());
        wanted[found] = cell;
        found += usize::from(is_wanted(cell));
        tiles += 1;
    }
    *shared_stream = stream;
    Visit { tiles, found, most_halvings: halvings as f64 / OCTAVE }
}

/// Copies the cells that pass a test, with no branch to mispredict, and returns their number.
/// `kept` needs room for one more than that.
#[inline(always)]
pub fn filter(cells: &[Cell], kept: &mut [Cell], keeps: impl Fn(Cell) -> bool) -> usize {
    let mut count = 0;
    for &cell in cells {
        kept[count] = cell;
        count += usize::from(keeps(cell));
    }
    count
}

/// Moves the cells that pass a test to the front, and returns their number.
fn filter_in_place(cells: &mut [Cell], keeps: impl Fn(Cell) -> bool) -> usize {
    let mut count = 0;
    for next in 0..cells.len() {
        cells[count] = cells[next];
        count += usize::from(keeps(cells[count]));
    }
    count
}

#[cfg(test)]
mod tests {
    use super::super::board::Board;
    use super::*;
    use crate::civ6::map::Grid;
    use crate::civ6::vocabulary::Class;
    use crate::random::stream;

    /// A board with resources on these tiles, and the cells of all its tiles.
    fn board(
        width: usize,
        height: usize,
        taken: impl Iterator<Item = usize>,
    ) -> (Board, Vec<Cell>) {
        let grid = Grid::new(width, height, false);
        let cells: Vec<Cell> = (0..grid.tiles()).map(|tile| grid.cell(tile)).collect();
        let mut board = Board::default();
        board.clear(&grid);
        board.put(&Vec::from_iter(taken.map(|tile| cells[tile])), 0, Class::Bonus);
        (board, cells)
    }

    /// The rule as it is written: every tile scored, ties broken by a shuffle.
    fn by_sorting(
        pick: &Pick<'_>,
        divisor: f64,
        crowding: &[Crowding],
        stream: &mut Stream,
    ) -> Vec<Cell> {
        let mut scored = Vec::new();
        for &cell in pick.cells {
            let a = crowding[cell as usize].level();
            if a <= pick.most_crowded {
                scored
                    .push((500.0 / (f64::from(a + 1) * divisor) + stream.below(100) as f64, cell));
            }
        }
        stream.shuffle(&mut scored);
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.iter().take(pick.count).map(|&(_, cell)| cell).collect()
    }

    /// 9 settings of 24 tiles at 4.2 standard errors: false alarms under 0.6%.
    #[test]
    fn each_tile_is_picked_as_often_as_by_a_full_sort() {
        const RUNS: usize = 100_000;
        let (board, cells) = board(6, 4, [0, 2, 7].into_iter());
        let mut stream = stream(1, 0);
        let mut picker = Picker::default();
        // Divisors 10 and 250 make scores tie across degrees of crowding.
        let settings = [
            (3, 3.75, 1),
            (5, 10.0, 1),
            (8, 15.0, 1),
            (4, 250.0, 1),
            (30, 15.0, 1),
            (15, 1.1, 1),
            (6, 1.1, 6),
            (16, 1.1, 6),
            (19, 1.1, 6),
        ];
        for (count, divisor, most_crowded) in settings {
            let scoring = &Scoring::new(divisor);
            let pick = Pick { cells: &cells, count, scoring, most_crowded, exception: None };
            let mut hits = vec![[0.0_f64; 2]; board.crowding.len()];
            for _ in 0..RUNS {
                for &cell in picker.choose(&pick, &board.crowding, &mut stream) {
                    hits[cell as usize][0] += 1.0;
                }
                for cell in by_sorting(&pick, divisor, &board.crowding, &mut stream) {
                    hits[cell as usize][1] += 1.0;
                }
            }
            for (cell, [ours, sorted]) in hits.into_iter().enumerate() {
                let share = (ours + sorted) / (2 * RUNS) as f64;
                assert!(
                    (ours - sorted).abs()
                        <= 4.2 * (2.0 * RUNS as f64 * share * (1.0 - share)).sqrt(),
                    "cell {cell}, {count} at divisor {divisor}: {ours} against {sorted}"
                );
            }
        }
    }

    /// Every free tile has one resource beside it, so all are scored, and with 2,000 tiles and 100
    /// rolls the cut always falls in a tie. A stable sort would give the first half about 85% of
    /// the picks. At 4 standard errors false alarms are 1 in 16,000.
    #[test]
    fn ties_favour_neither_end_of_the_map() {
        let (board, cells) = board(3000, 1, (1..3000).step_by(3));
        let scoring = &Scoring::new(3.75);
        let pick = Pick { cells: &cells, count: 10, scoring, most_crowded: 1, exception: None };
        let mut stream = stream(1, 0);
        let mut picker = Picker::default();
        let mut first_half = 0;
        for _ in 0..4000 {
            let chosen = picker.choose(&pick, &board.crowding, &mut stream);
            first_half += chosen.iter().filter(|&&cell| cell < cells[1500]).count();
        }
        assert!(first_half.abs_diff(20_000) < 4 * 100, "{first_half}");
    }
}
