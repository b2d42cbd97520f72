//! The game's pick: score every tile as `500 / ((a + 1) × divisor) + rand(100)`, fill the highest.
//!
//! Few tiles need a score. Where no roll can make up for one more neighbour, the least crowded
//! tiles win, and any of them will do. Otherwise, tiles in order of falling roll are tiles in random
//! order, so we visit them at random until enough are uncrowded: none of the rest can beat those.
//! Only a crowded tile visited earlier could, and only if the rolls have fallen far by then.

use std::ops::Range;

use rand::Rng;

use super::board::{Cell, Crowding};
use crate::random::{Draw, Stream, other_half};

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
    fn allows(&self, cell: Cell, crowding: Crowding<'_>) -> bool {
        (crowding.level(cell) <= self.most_crowded) | (self.exception == Some(cell))
    }

    fn score(&self, cell: Cell, crowding: Crowding<'_>, roll: f64) -> Scored {
        let base = self.scoring.bases[usize::from(crowding.level(cell))];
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
    scored: Vec<Scored>,
}

impl Picker {
    /// The cells to fill.
    pub fn choose(
        &mut self,
        pick: &Pick<'_>,
        crowding: Crowding<'_>,
        stream: &mut Stream,
    ) -> &[Cell] {
        let count = pick.count.min(pick.cells.len());
        self.chosen.with_room(pick.cells.len() + FILTER_ROOM);
        let mut taken = 0;
        let mut least = 0;
        while taken < count
            && least < pick.most_crowded
            && pick.scoring.safe_falls[usize::from(least)].is_infinite()
        {
            taken += self.take_any(pick, crowding, least, taken..count, stream);
            least += 1;
        }
        if taken < count {
            taken += self.take_by_roll(pick, crowding, least, taken..count, stream);
        }
        &self.chosen.slots[..taken]
    }

    /// Fills `slots` of the chosen with random tiles of one degree of crowding, and returns how
    /// many it filled.
    fn take_any(
        &mut self,
        pick: &Pick<'_>,
        crowding: Crowding<'_>,
        level: u8,
        slots: Range<usize>,
        stream: &mut Stream,
    ) -> usize {
        let chosen = &mut self.chosen.slots[slots.start..];
        let found = match level {
            // The usual case is worth a loop of its own, as its test is a single comparison.
            0 => filter(pick.cells, chosen, |cell| crowding.level(cell) == 0),
            _ => filter(pick.cells, chosen, |cell| crowding.level(cell) == level),
        };
        if found > slots.len() {
            choose_front(&mut chosen[..found], slots.len(), stream);
        }
        found.min(slots.len())
    }

    /// The same with the highest scores among the tiles that are at least so crowded.
    fn take_by_roll(
        &mut self,
        pick: &Pick<'_>,
        crowding: Crowding<'_>,
        least: u8,
        slots: Range<usize>,
        stream: &mut Stream,
    ) -> usize {
        let order = self.order.with_room(pick.cells.len() + FILTER_ROOM);
        // Tiles that are not allowed may stay in the order: they get a roll, and are passed over.
        let in_play = if least == 0 {
            order[..pick.cells.len()].copy_from_slice(pick.cells);
            pick.cells.len()
        } else {
            filter(pick.cells, order, |cell| crowding.is_free_and_at_least(cell, least))
        };
        let order = &mut order[..in_play];
        let wanted = &mut self.chosen.slots[slots];
        let mut replay = stream.clone();
        let visit = visit(order, wanted, crowding, least, stream);

        self.scored.clear();
        let safe_fall = pick.scoring.safe_falls[usize::from(least)];
        if visit.found < wanted.len() {
            // Every tile was visited whatever the rolls, so they are still free to be drawn.
            for &cell in order.iter().filter(|&&cell| pick.allows(cell, crowding)) {
                self.scored.push(pick.score(cell, crowding, 100.0 * stream.unit()));
            }
        } else if visit.tiles == visit.found
            || visit.most_halvings < safe_fall * (in_play - visit.tiles + 1) as f64
        {
            return visit.found;
        } else {
            // The highest of n uniform rolls is U^(1/n), and the rest are uniform below it.
            let mut fall = 0.0;
            for (seen, &cell) in order[..visit.tiles].iter().enumerate() {
                let uniform = uniform_steps(replay.next_u64()) / STEPS;
                fall += libm::logf(uniform) / (in_play - seen) as f32;
                if pick.allows(cell, crowding) {
                    let roll = (100.0 * f64::from(libm::expf(fall))).min(100_f64.next_down());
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
        wanted.len().min(self.scored.len())
    }
}

/// Uniform below `n`, from the upper half of a draw. That is fair to 1 part in 16,000 on the
/// largest map, and in 4 million on a Standard one.
#[inline(always)]
fn below(n: usize, draw: u64) -> usize {
    (((draw >> 32) * n as u64) >> 32) as usize
}

/// Leaves a random choice of `count` cells at the front, with a draw for every two. There must be
/// more cells than that.
#[inline(never)]
fn choose_front(cells: &mut [Cell], count: usize, shared_stream: &mut Stream) {
    // A copy stays in registers.
    let mut stream = shared_stream.clone();
    let mut rest = cells;
    for _ in 0..count.div_ceil(2) {
        let draw = stream.next_u64();
        rest.swap(0, below(rest.len(), draw));
        rest.swap(1, 1 + below(rest.len() - 1, other_half(draw)));
        rest = &mut rest[2..];
    }
    *shared_stream = stream;
}

/// A visit's uniform number U has this many steps.
const STEPS: f32 = (1 << 24) as f32;

/// U, in steps, from the low bits of the draw whose high bits chose the tile. It is never 0.
#[inline(always)]
fn uniform_steps(draw: u64) -> f32 {
    (draw as i32 & 0xff_ffff | 1) as f32
}

/// How far a walk through the tiles in random order went.
struct Visit {
    tiles: usize,
    found: usize,
    /// No less than -log2 of the product of their uniform numbers.
    most_halvings: f64,
}

/// Shuffles `order` from the front, a draw for each tile, until `wanted` is full of cells at this
/// level of crowding.
#[inline(never)]
fn visit(
    order: &mut [Cell],
    wanted: &mut [Cell],
    crowding: Crowding<'_>,
    level: u8,
    shared_stream: &mut Stream,
) -> Visit {
    /// A float's bits, read as a whole number in this unit, rise with its log2 and lag just behind.
    const OCTAVE: f64 = (1 << 23) as f64;
    let mut stream = shared_stream.clone();
    let mut tiles = 0;
    let mut found = 0;
    let mut bits = 0;
    while found < wanted.len() && tiles < order.len() {
        let draw = stream.next_u64();
        bits += i64::from(uniform_steps(draw).to_bits());
        let other = tiles + below(order.len() - tiles, draw);
        let cell = order[other];
        order[other] = std::mem::replace(&mut order[tiles], cell);
        wanted[found] = cell;
        found += usize::from(crowding.level(cell) == level);
        tiles += 1;
    }
    *shared_stream = stream;
    let halvings = tiles as i64 * i64::from(STEPS.to_bits()) - bits;
    Visit { tiles, found, most_halvings: halvings as f64 / OCTAVE }
}

/// How many cells [`filter`] tests at a time, and so how far past the last kept one it may write.
const FILTER_ROOM: usize = 8;

/// Copies the cells that pass a test, with no branch to mispredict, and returns their number.
#[inline(never)]
fn filter(cells: &[Cell], kept: &mut [Cell], keeps: impl Fn(Cell) -> bool) -> usize {
    let (chunks, rest) = cells.as_chunks::<FILTER_ROOM>();
    let mut count = 0;
    for chunk in chunks {
        // Within so short a stretch the compiler can see that no write is out of bounds.
        let slots = &mut kept[count..][..FILTER_ROOM];
        let mut filled = 0;
        for &cell in chunk {
            slots[filled] = cell;
            filled += usize::from(keeps(cell));
        }
        count += filled;
    }
    for &cell in rest {
        kept[count] = cell;
        count += usize::from(keeps(cell));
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
        crowding: Crowding<'_>,
        stream: &mut Stream,
    ) -> Vec<Cell> {
        let mut scored = Vec::new();
        for &cell in pick.cells {
            let a = crowding.level(cell);
            if a <= pick.most_crowded {
                scored
                    .push((500.0 / (f64::from(a + 1) * divisor) + stream.below(100) as f64, cell));
            }
        }
        stream.shuffle(&mut scored);
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.iter().take(pick.count).map(|&(_, cell)| cell).collect()
    }

    /// 9 settings of 24 tiles and 2 of 96, at 4.4 standard errors: false alarms under 0.6%.
    #[test]
    fn each_tile_is_picked_as_often_as_by_a_full_sort() {
        const RUNS: usize = 60_000;
        let small = board(6, 4, [0, 2, 7].into_iter());
        let large = board(12, 8, (0..96).step_by(11));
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
        let on_small = settings.map(|setting| (&small, setting));
        // Lists long enough for whole chunks, and an odd and an even number to choose.
        let on_large = [9, 30].map(|count| (&large, (count, 1.1, 6)));
        for ((board, cells), (count, divisor, most_crowded)) in on_small.into_iter().chain(on_large)
        {
            let scoring = &Scoring::new(divisor);
            let pick = Pick { cells, count, scoring, most_crowded, exception: None };
            let mut hits = vec![[0.0_f64; 2]; board.labels.len()];
            for _ in 0..RUNS {
                for &cell in picker.choose(&pick, board.crowding(), &mut stream) {
                    hits[cell as usize][0] += 1.0;
                }
                for cell in by_sorting(&pick, divisor, board.crowding(), &mut stream) {
                    hits[cell as usize][1] += 1.0;
                }
            }
            for (cell, [ours, sorted]) in hits.into_iter().enumerate() {
                let share = (ours + sorted) / (2 * RUNS) as f64;
                assert!(
                    (ours - sorted).abs()
                        <= 4.4 * (2.0 * RUNS as f64 * share * (1.0 - share)).sqrt(),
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
            let chosen = picker.choose(&pick, board.crowding(), &mut stream);
            first_half += chosen.iter().filter(|&&cell| cell < cells[1500]).count();
        }
        assert!(first_half.abs_diff(20_000) < 4 * 100, "{first_half}");
    }
}
