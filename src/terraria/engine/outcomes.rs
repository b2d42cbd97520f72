//! A search table made ready for drawing.
//!
//! Only what an attempt spawns feeds back into the play. Its spot and its tries do not, so the
//! engine just counts outcomes, and those two are drawn afterwards in tight loops.

use std::ops::Range;

use rand::Rng;

use super::counts::{Counts, Placement};
use crate::input::Word;
use crate::random::{Alias, Stream, other_half};
use crate::stats::Spots;
use crate::terraria::choice::{Catalogue, Group, Spot};
use crate::terraria::game::{Kind, Loss, Player};
use crate::terraria::search::{Class, Ending, SearchTable};

#[derive(Clone, Copy)]
pub struct Outcome {
    pub ending: Ending,
    /// What a placed attempt spawns, before unique enemies and the NPC limit have their say.
    pub group: Option<Group>,
    pub chance: f64,
}

/// What is left to draw for the outcomes of one class.
struct Details {
    outcomes: Range<usize>,
    tries: usize,
    spots: Range<usize>,
    pick_spot: Alias,
}

#[derive(Default)]
pub struct Outcomes {
    pub list: Vec<Outcome>,
    pub pick: Alias,
    details: Vec<Details>,
    pick_tries: Vec<Alias>,
    spots: Vec<(Placement, Spot)>,
}

/// How often each outcome and spot of one [`Outcomes`] came up.
#[derive(Default)]
pub struct Hits {
    /// In this play.
    pub outcomes: Vec<u64>,
    /// In this play, those whose own group was not what spawned.
    overruled: Vec<u64>,
    /// In all plays so far.
    spots: Vec<u64>,
}

/// The hits of each player's two tables.
pub struct OutcomeCounts {
    pub hits: Vec<[Hits; 2]>,
}

impl OutcomeCounts {
    pub fn new(players: usize) -> Self {
        Self { hits: (0..players).map(|_| Default::default()).collect() }
    }

    /// Begins a play.
    pub fn start(&mut self, outcomes: &[[Outcomes; 2]]) {
        for (hits, of) in self.hits.as_flattened_mut().iter_mut().zip(outcomes.as_flattened()) {
            for counts in [&mut hits.outcomes, &mut hits.overruled] {
                counts.clear();
                counts.resize(of.list.len(), 0);
            }
            hits.spots.resize(of.spots.len(), 0);
        }
    }

    /// Counts `result` in place of the group that one hit of an outcome stands for.
    pub fn overrule(
        &mut self,
        player_index: usize,
        kind: Kind,
        outcome: usize,
        result: Result<Group, Loss>,
        counts: &mut Counts,
    ) {
        self.hits[player_index][kind as usize].overruled[outcome] += 1;
        counts.add_results(player_index, kind, result, 1);
    }

    /// Ends a play.
    pub fn settle(&mut self, outcomes: &[[Outcomes; 2]], counts: &mut Counts, stream: &mut Stream) {
        for (player_index, (outcomes, hits)) in outcomes.iter().zip(&mut self.hits).enumerate() {
            Kind::ALL.iter().for_each(|&kind| {
                outcomes[kind as usize].settle(
                    &mut hits[kind as usize],
                    player_index,
                    kind,
                    counts,
                    stream,
                )
            });
        }
    }

    pub fn spots(&self, outcomes: &[[Outcomes; 2]]) -> Spots {
        let mut spots = Spots::default();
        for (outcomes, hits) in outcomes.as_flattened().iter().zip(self.hits.as_flattened()) {
            outcomes
                .spots
                .iter()
                .zip(&hits.spots)
                .filter(|&(_, &times)| times > 0)
                .for_each(|((_, spot), &times)| spots.add(spot.x, spot.y, times));
        }
        spots
    }
}

impl Outcomes {
    pub fn new(table: &SearchTable, catalogue: &Catalogue, player: &Player) -> Self {
        let mut outcomes = Self::default();
        for class in &table.classes {
            let (first_outcome, first_spot) = (outcomes.list.len(), outcomes.spots.len());
            outcomes.add_class(class, catalogue);
            outcomes
                .spots
                .extend(class.spots.iter().map(|&(spot, _)| (Placement::of(spot, player), spot)));
            outcomes.details.push(Details {
                outcomes: first_outcome..outcomes.list.len(),
                tries: class.tries,
                spots: first_spot..outcomes.spots.len(),
                pick_spot: Alias::new(class.spots.iter().map(|&(_, chance)| chance)),
            });
        }
        outcomes.pick = Alias::new(outcomes.list.iter().map(|outcome| outcome.chance));
        outcomes.pick_tries =
            table.tries.iter().map(|weights| Alias::new(weights.iter().copied())).collect();
        outcomes
    }

    fn add_class(&mut self, &Class { ending, chance, .. }: &Class, catalogue: &Catalogue) {
        let first = self.list.len();
        if let Ending::Placed(mix, _) = ending {
            for (entry, share) in catalogue.shares(mix) {
                for (size, size_chance) in
                    entry.groups().into_iter().filter(|&(_, chance)| chance > 0.0)
                {
                    self.list.push(Outcome {
                        ending,
                        group: entry.npc_type.map(|npc_type| Group { npc_type, size }),
                        chance: chance * share * size_chance,
                    });
                }
            }
        }
        if self.list.len() == first {
            self.list.push(Outcome { ending, group: None, chance });
        }
    }

    /// Turns a play's hits into counts, drawing each attempt's tries and spot.
    fn settle(
        &self,
        hits: &mut Hits,
        player_index: usize,
        kind: Kind,
        counts: &mut Counts,
        shared_stream: &mut Stream,
    ) {
        // A copy of the stream can live in registers.
        let mut stream = shared_stream.clone();
        for details in &self.details {
            let mut attempts = 0;
            for index in details.outcomes.clone() {
                let Outcome { ending, group, .. } = self.list[index];
                let result = if let Ending::Lost(loss) = ending {
                    Err(loss)
                } else {
                    group.ok_or(Loss::Nothing)
                };
                counts.add_results(
                    player_index,
                    kind,
                    result,
                    hits.outcomes[index] - hits.overruled[index],
                );
                attempts += hits.outcomes[index];
            }
            counts.players[player_index].attempts[kind as usize] += attempts;
            let (pick_tries, mut retries) = (&self.pick_tries[details.tries], 0);
            if details.spots.is_empty() {
                retries = (0..attempts).map(|_| pick_tries.sample(&mut stream)).sum();
            } else {
                let (spots, spot_hits) =
                    (&self.spots[details.spots.clone()], &mut hits.spots[details.spots.clone()]);
                let mut placement = counts.placement;
                for _ in 0..attempts {
                    let draw = stream.next_u64();
                    let index = details.pick_spot.at(draw);
                    spot_hits[index] += 1;
                    placement.add(&spots[index].0);
                    retries += pick_tries.at(other_half(draw));
                }
                (counts.placement, counts.placed) = (placement, counts.placed + attempts);
            }
            counts.tries += attempts + retries as u64;
        }
        *shared_stream = stream;
    }
}
