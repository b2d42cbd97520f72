//! The exact distribution of a whole search: its ending, its spot and its number of tries.

use std::collections::BTreeMap;

use super::area::{Ending, SearchArea};
use super::one_try::TryOdds;
use super::players_in_range::PlayersInRange;
use crate::input::Word;
use crate::terraria::game::{Loss, LossStage, Marks, Spot};

/// Searches that end alike. Within a class the spot and the number of tries are independent.
pub struct Class {
    pub chance: f64,
    pub ending: Ending,
    /// An index into [`SearchTable::tries`].
    pub tries: usize,
    /// For a placed ending, each spot with its chance.
    pub spots: Vec<(Spot, f64)>,
}

/// The exact odds of one whole search of a [`SearchArea`].
pub struct SearchTable {
    pub classes: Vec<Class>,
    /// Weights of 1, 2, ... tries: for each set of marks that earlier tries left, then for running out.
    pub tries: [Vec<f64>; Marks::COUNT + 1],
    /// The chance that one try fails, by cause.
    pub try_failures: Vec<(Loss, f64)>,
}

/// The index in [`SearchTable::tries`] of a search that uses up its tries.
const RUNS_OUT: usize = Marks::COUNT;

/// For each set of marks, the chance that try 1, 2, ... is made with them left by the earlier tries.
fn tries_by_marks(odds: &TryOdds, tries: u32) -> [Vec<f64>; Marks::COUNT + 1] {
    let leaves = |marks: usize| {
        (Marks::from_index(marks), odds.failures.iter().map(|by_marks| by_marks[marks]).sum())
    };
    let failures: Vec<(Marks, f64)> =
        (0..Marks::COUNT).map(leaves).filter(|&(_, chance)| chance > 0.0).collect();
    let mut by_marks: [Vec<f64>; Marks::COUNT + 1] = Default::default();
    let mut searching = [0.0; Marks::COUNT];
    searching[Marks::default().index()] = 1.0;
    for _ in 0..tries {
        let mut next = [0.0; Marks::COUNT];
        for (marks, chance) in searching.into_iter().enumerate() {
            by_marks[marks].push(chance);
            for &(more, fails) in &failures {
                next[Marks::from_index(marks).then(more).index()] += chance * fails;
            }
        }
        searching = next;
    }
    by_marks[RUNS_OUT] = (1..=tries).map(|count| f64::from(count == tries)).collect();
    by_marks
}

impl SearchTable {
    pub fn new(area: &SearchArea<'_>) -> Self {
        let odds = TryOdds::new(area);
        let tries = tries_by_marks(&odds, area.tries);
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
        let try_losses = Loss::ALL.iter().filter(|loss| loss.stage() == LossStage::Try);
        let try_failures: Vec<(Loss, f64)> =
            try_losses.map(|&loss| (loss, odds.failures[loss as usize].iter().sum())).collect();
        let reaches_last: f64 = tries[..RUNS_OUT].iter().filter_map(|weights| weights.last()).sum();
        for &(loss, chance) in &try_failures {
            add(RUNS_OUT, Ending::Lost(loss), None, reaches_last * chance);
        }
        let mean_tries_with = |marks: usize| (marks, tries[marks].iter().sum());
        let visits: Vec<(usize, f64)> =
            (0..Marks::COUNT).map(mean_tries_with).filter(|&(_, visits)| visits > 0.0).collect();
        for &(spot, per_try) in &odds.landings {
            let (loss, rejected) = area.rejection(spot.x, spot.y).unwrap_or((Loss::OnScreen, 0.0));
            let placed = Ending::Placed(area.range_finder.at(spot.x, spot.y));
            for &(earlier, visits) in &visits {
                let spot = Spot { marks: Marks::from_index(earlier).then(spot.marks), ..spot };
                add(earlier, Ending::Lost(loss), None, visits * per_try * rejected);
                add(earlier, placed, Some(spot), visits * per_try * (1.0 - rejected));
            }
        }
        Self { classes: classes.into_values().collect(), tries, try_failures }
    }

    /// Every spot that can be placed, with the players in range of it and its chance. A tile comes
    /// once for each set of marks that can lead to it.
    pub fn placed_spots(&self) -> impl Iterator<Item = (Spot, PlayersInRange, f64)> + '_ {
        let placed = self.classes.iter().filter_map(|class| match class.ending {
            Ending::Placed(in_range) => Some((in_range, &class.spots)),
            Ending::Lost(_) => None,
        });
        placed.flat_map(|(in_range, spots)| {
            spots.iter().map(move |&(spot, chance)| (spot, in_range, chance))
        })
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
        self.tries[..RUNS_OUT].iter().flatten().sum()
    }

    /// Each number of tries that a search can take, some of them more than once.
    pub fn possible_tries(&self) -> impl Iterator<Item = usize> + '_ {
        let weights = self.classes.iter().flat_map(|class| (1..).zip(&self.tries[class.tries]));
        weights.filter(|&(_, &weight)| weight > 0.0).map(|(tries, _)| tries)
    }

    /// The mean of `value` over all searches, counting those that place nothing as 0.
    pub fn mean_over_spots(&self, value: impl Fn(Spot) -> f64) -> f64 {
        self.classes
            .iter()
            .flat_map(|class| &class.spots)
            .fold(0.0, |sum, &(spot, chance)| sum + value(spot) * chance)
    }
}
