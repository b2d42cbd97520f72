//! The chance of a row, and how the player's luck bends it.

use std::ops::Range;

use crate::input::words;

words! {
    /// Which of the game's luck rolls a row uses.
    pub enum LuckRoll {
        /// Good luck helps and bad luck hinders.
        Good = "good",
        /// Bad luck helps.
        Bad = "bad",
        /// Bad luck helps tenfold, and good luck hinders tenfold.
        BadTenfold = "bad-tenfold",
        /// It never comes up without bad luck.
        BadNeeded = "bad-needed",
    }
}

/// The chance that a row fires once its conditions hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    Plain(f64),
    /// So many `hits` on a die of so many `sides`, before luck.
    Lucky {
        hits: u32,
        sides: u32,
        roll: LuckRoll,
    },
}

impl LuckRoll {
    /// With a chance equal to the size of the luck, the die is swapped for one whose number of sides
    /// is drawn evenly from this range. `None` leaves it alone.
    pub fn swapped_sides(self, sides: u32, luck: f64) -> Option<Range<u32>> {
        let exactly = |sides: u32| sides.max(1)..sides.max(1) + 1;
        let fewer = (sides / 2).max(1)..sides.max(2);
        match (self, luck > 0.0) {
            _ if luck == 0.0 => None,
            (Self::Good, true) | (Self::Bad, false) => Some(fewer),
            (Self::Good, false) => Some(sides..2 * sides),
            (Self::BadTenfold, true) => Some(exactly(10 * sides)),
            (Self::BadTenfold | Self::BadNeeded, false) => Some(exactly(sides / 10)),
            (Self::Bad | Self::BadNeeded, true) => None,
        }
    }
}

impl Chance {
    pub fn at(self, luck: f64) -> f64 {
        let (hits, sides, roll) = match self {
            Self::Plain(chance) => return chance,
            Self::Lucky { hits, sides, roll } => (hits, sides, roll),
        };
        let on_die = |sides: u32| (f64::from(hits) / f64::from(sides)).min(1.0);
        let usual = if roll == LuckRoll::BadNeeded { 0.0 } else { on_die(sides) };
        let Some(swapped) = roll.swapped_sides(sides, luck) else { return usual };
        let mean = swapped.clone().map(on_die).sum::<f64>() / swapped.len() as f64;
        (1.0 - luck.abs()) * usual + luck.abs() * mean
    }
}
