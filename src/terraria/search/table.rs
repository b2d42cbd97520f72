//! The exact distribution of a whole search: its ending, its spot and its number of tries.

use std::collections::BTreeMap;

use super::area::{Ending, SearchArea};
use super::one_try::{MARKS, TRY_LOSSES, TryOdds};
use crate::input::Word;
use crate::terraria::choice::Spot;
use crate::terraria::game::Loss;

/// Searches that end alike. Within a class the spot and the number of tries are independent.
pub struct Class {
    pub chance: f64,
    pub ending: Ending,
    /// An index into [`SearchTable::tries`].
    pub tries: usize,
    /// For a placed ending, each spot with its chance.
    pub spots: Vec<(Spot, f64)>,
}

pub struct SearchTable {
    pub classes: Vec<Class>,
    /// Weights of 1, 2, ... tries: for each set of marks that earlier tries left, then for running out.
    pub tries: [Vec<f64>; MARKS + 1],
    /// The chance that one try fails, by cause.
    pub try_failures: Vec<(Loss, f64)>,
}

impl SearchTable {
    pub fn new(area: &SearchArea<'_>) -> Self {
        let odds = TryOdds::new(area);
        let mut tries: [Vec<f64>; MARKS + 1] = Default::default();
        let leaves: [f64; MARKS] =
            std::array::from_fn(|marks| odds.failures.iter().map(|by_marks| by_marks[marks]).sum());
        // The chance of still searching with each set of marks, try after try.
        let mut searching = [1.0, 0.0, 0.0, 0.0];
        let mut reaches_last = 1.0;
        for _ in 0..area.tries() {
            reaches_last = searching.iter().sum();
            let mut next = [0.0; MARKS];
            for (marks, chance) in searching.into_iter().enumerate() {
                tries[marks].push(chance);
                (0..MARKS).for_each(|more| next[marks | more] += chance * leaves[more]);
            }
            searching = next;
        }
        tries[MARKS] = (1..=area.tries()).map(|count| f64::from(count == area.tries())).collect();

        let mut classes = BTreeMap::<(usize, Ending), Class>::new();
        let mut add = |tries: usize, ending: Ending, spot: Option<Spot>, chance: f64| {
            if chance > 0.0 {
                let class = classes.entry((tries, ending)).or_insert(Class {
                    chance: 0.0,
                    ending,
                    tries,
                    spots: Vec::new(),
                });
                class.chance += chance;
                class.spots.extend(spot.map(|spot| (spot, chance)));
            }
        };
        let try_failures: Vec<(Loss, f64)> = (0..TRY_LOSSES)
            .map(|loss| (Loss::ALL[loss], odds.failures[loss].iter().sum()))
            .collect();
        for &(loss, chance) in &try_failures {
            add(MARKS, Ending::Lost(loss), None, reaches_last * chance);
        }
        for (marks, weights) in tries[..MARKS].iter().enumerate() {
            let visits: f64 = weights.iter().sum();
            for &(spot, per_try) in odds.landings.iter().filter(|_| visits > 0.0) {
                let spot = Spot {
                    sky: spot.sky || marks & 1 != 0,
                    close: spot.close || marks & 2 != 0,
                    ..spot
                };
                let (loss, rejected) =
                    area.rejection(spot.x, spot.y).unwrap_or((Loss::OnScreen, 0.0));
                add(marks, Ending::Lost(loss), None, visits * per_try * rejected);
                if rejected < 1.0 {
                    add(marks, area.placed(spot), Some(spot), visits * per_try * (1.0 - rejected));
                }
            }
        }
        Self { classes: classes.into_values().collect(), tries, try_failures }
    }

    pub fn chance_of(&self, ends_so: impl Fn(Ending) -> bool) -> f64 {
        self.classes
            .iter()
            .filter(|class| ends_so(class.ending))
            .fold(0.0, |sum, class| sum + class.chance)
    }

    pub fn placed_share(&self) -> f64 {
        self.chance_of(|ending| matches!(ending, Ending::Placed(..)))
    }

    /// Every try is made from exactly one set of marks, so their chances add up to the mean.
    pub fn mean_tries(&self) -> f64 {
        self.tries[..MARKS].iter().flatten().sum()
    }

    /// The mean of `value` over all searches, counting those that place nothing as 0.
    pub fn mean_over_spots(&self, value: impl Fn(Spot) -> f64) -> f64 {
        self.classes
            .iter()
            .flat_map(|class| &class.spots)
            .fold(0.0, |sum, &(spot, chance)| sum + value(spot) * chance)
    }
}
