//! The spots and the tries of a play's searches. Neither feeds back into the play, so a loop only
//! counts how its searches end, and these are drawn afterwards.

use std::ops::Range;

use super::counts::{Counts, Placement};
use crate::random::{Multinomial, Stream};
use crate::stats::Spots;
use crate::terraria::game::{Player, Spot};
use crate::terraria::search::SearchTable;

/// Placed searches among which the spot and the number of tries are independent.
struct PlacedClass {
    /// The index of their table of tries.
    tries: usize,
    /// Their place in [`Searches::spots`].
    spots: Range<usize>,
    pick_spot: Multinomial,
}

/// One player's searches of one kind.
pub struct Searches {
    classes: Vec<PlacedClass>,
    pick_class: Multinomial,
    spots: Vec<(Spot, Placement)>,
    /// For each of [`SearchTable::tries`], the tries after the first.
    pick_retries: Vec<Multinomial>,
}

/// The searches of one [`Searches`] whose details are still to be drawn.
pub struct Undrawn {
    pub placed: u64,
    /// By table of tries.
    pub lost: Vec<u64>,
}

impl Searches {
    pub fn new(table: &SearchTable, player: &Player) -> Self {
        let placed = || table.classes.iter().filter(|class| !class.spots.is_empty());
        let mut spots = Vec::new();
        let mut classes = Vec::new();
        for class in placed() {
            let first = spots.len();
            spots.extend(class.spots.iter().map(|&(spot, _)| (spot, Placement::of(spot, player))));
            let pick_spot = Multinomial::new(class.spots.iter().map(|&(_, chance)| chance));
            classes.push(PlacedClass { tries: class.tries, spots: first..spots.len(), pick_spot });
        }
        let retries = |(index, weights): (usize, &Vec<f64>)| {
            let is_used = table.classes.iter().any(|class| class.tries == index);
            if is_used { Multinomial::new(weights.iter().copied()) } else { Multinomial::default() }
        };
        Self {
            classes,
            pick_class: Multinomial::new(placed().map(|class| class.chance)),
            spots,
            pick_retries: table.tries.iter().enumerate().map(retries).collect(),
        }
    }

    pub fn none_undrawn(&self) -> Undrawn {
        Undrawn { placed: 0, lost: vec![0; self.pick_retries.len()] }
    }

    /// Adds them to `counts`, and to `landed` how many ended on each spot.
    pub fn draw(
        &self,
        undrawn: Undrawn,
        counts: &mut Counts,
        landed: &mut Vec<u64>,
        stream: &mut Stream,
    ) {
        let mut by_class = vec![0; self.classes.len()];
        self.pick_class.split(undrawn.placed, stream, |class, times| by_class[class] += times);
        counts.placed += undrawn.placed;

        landed.resize(self.spots.len(), 0);
        let mut by_tries = undrawn.lost;
        let mut placement = counts.placement;
        for (class, searches) in self.classes.iter().zip(by_class) {
            by_tries[class.tries] += searches;
            let spots = &self.spots[class.spots.clone()];
            let landed = &mut landed[class.spots.clone()];
            class.pick_spot.split(searches, stream, |index, times| {
                landed[index] += times;
                placement.add(&spots[index].1, times);
            });
        }
        counts.placement = placement;

        let mut tries = 0;
        for (pick, searches) in self.pick_retries.iter().zip(by_tries) {
            pick.split(searches, stream, |retries, times| tries += (1 + retries as u64) * times);
        }
        counts.tries += tries;
    }

    /// `landed` is what [`Self::draw`] has filled.
    pub fn add_spots(&self, landed: &[u64], spots: &mut Spots) {
        for ((spot, _), &times) in self.spots.iter().zip(landed).filter(|(_, times)| **times > 0) {
            spots.add(spot.x, spot.y, times);
        }
    }
}
