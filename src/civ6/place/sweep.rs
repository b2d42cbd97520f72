//! The game's sweep of the sea: a roll at each tile from west to east, until a cap is reached.
//!
//! A tile with `a` resources beside it is filled when `rand(15 q + 300) / ((a + 1) D) × f` reaches
//! `85 + 5 q`. Most rolls fail even with `a = 0`, so we jump straight to the next one that does not.

use super::board::{Board, Cell};
use crate::civ6::vocabulary::Class;
use crate::random::{Draw, Exponential, Stream};

/// One resource's sweep of one latitude band.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub resource: usize,
    pub class: Class,
    /// The game's q, in tiles.
    pub quota: f64,
    /// The game's D.
    pub density: f64,
    /// The game's f, which scales both the roll and the cap.
    pub frequency: f64,
    /// Whether a score equal to the threshold is enough.
    pub tie_places: bool,
    /// Whether one more is placed once the cap is reached.
    pub overshoots: bool,
}

impl Sweep {
    fn faces(&self) -> usize {
        (15.0 * self.quota + 300.0) as usize
    }

    fn threshold(&self) -> f64 {
        85.0 + 5.0 * self.quota
    }

    fn places(&self, roll: usize, crowding: u8) -> bool {
        let score = roll as f64 / (f64::from(crowding + 1) * self.density) * self.frequency;
        score > self.threshold() || (score == self.threshold() && self.tie_places)
    }

    fn cap(&self) -> usize {
        ((self.quota * self.frequency) as usize).saturating_add(self.overshoots.into())
    }

    /// Sweeps `cells`, which are in column order. Returns whether it placed anything.
    pub fn run(&self, cells: &[Cell], board: &mut Board, stream: &mut Stream) -> bool {
        let faces = self.faces();
        // The estimate can be a rounding error out, so the game's own test has the last word.
        let estimate = (self.threshold() * self.density / self.frequency) as usize;
        let Some(lowest) = (estimate.saturating_sub(1)..faces).find(|&roll| self.places(roll, 0))
        else {
            return false;
        };
        // The number of failures before a success is an exponential draw times this, rounded down.
        let mean_jump = -1.0 / libm::log(lowest as f64 / faces as f64);
        let exponential = Exponential::shared();
        let cap = self.cap();
        let mut placed = 0;
        let mut ahead = cells;
        while placed < cap {
            let failures = (exponential.sample(stream) * mean_jump) as usize;
            let Some([cell, rest @ ..]) = ahead.get(failures..) else { break };
            ahead = rest;
            let crowding = board.crowding().level(*cell);
            if crowding == 0
                || (board.crowding().is_free(*cell)
                    && self.places(lowest + stream.below(faces - lowest), crowding))
            {
                board.put(&[*cell], self.resource, self.class);
                placed += 1;
            }
        }
        placed > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::civ6::map::Grid;
    use crate::random::stream;

    /// The rule as it is written: a roll at every tile.
    fn roll_by_roll(sweep: &Sweep, cells: &[Cell], board: &mut Board, stream: &mut Stream) {
        let mut placed = 0;
        for &cell in cells {
            let crowding = board.crowding().level(cell);
            if placed < sweep.cap()
                && board.crowding().is_free(cell)
                && sweep.places(stream.below(sweep.faces()), crowding)
            {
                board.put(&[cell], sweep.resource, sweep.class);
                placed += 1;
            }
        }
    }

    /// 3 settings of 24 tiles at 4 standard errors: false alarms under 0.5%.
    #[test]
    fn each_tile_is_filled_as_often_as_by_a_roll_at_each() {
        const RUNS: usize = 50_000;
        let grid = Grid::new(6, 4, false);
        let cells: Vec<Cell> = (0..grid.tiles()).map(|tile| grid.cell(tile)).collect();
        let mut board = Board::default();
        let mut stream = stream(1, 0);
        for (quota, density, frequency) in [(1.5, 3.0, 1.0), (4.0, 1.5, 1.0), (1.2, 3.0, 5.0)] {
            let class = Class::Luxury;
            let sweep = Sweep {
                resource: 0,
                class,
                quota,
                density,
                frequency,
                tie_places: true,
                overshoots: true,
            };
            let mut hits = [[0.0_f64; 2]; 24];
            for run in 0..2 * RUNS {
                board.clear(&grid);
                board.put(&[cells[7]], 1, class);
                if run % 2 == 0 {
                    sweep.run(&cells, &mut board, &mut stream);
                } else {
                    roll_by_roll(&sweep, &cells, &mut board, &mut stream);
                }
                for (hits, &cell) in hits.iter_mut().zip(&cells) {
                    hits[run % 2] += f64::from(board.resource_at(cell) == Some(0));
                }
            }
            for (tile, [ours, rolled]) in hits.into_iter().enumerate() {
                let share = (ours + rolled) / (2 * RUNS) as f64;
                assert!(
                    (ours - rolled).abs()
                        <= 4.0 * (2.0 * RUNS as f64 * share * (1.0 - share)).sqrt(),
                    "tile {tile} of {sweep:?}: {ours} against {rolled}"
                );
            }
        }
    }
}
