//! The exact odds of an attempt, made ready for drawing.
//!
//! Only what an attempt spawns feeds back into the play. Its spot and its tries do not, so a loop just
//! counts how searches end, and those two are drawn afterwards.

use std::collections::HashMap;

use rand::Rng;

use super::counts::{Counts, Placement};
use crate::random::{Alias, Stream, other_half};
use crate::stats::Spots;
use crate::terraria::choice::Spawn;
use crate::terraria::conditions::Alive;
use crate::terraria::exact::AttemptOdds;
use crate::terraria::game::{ByKind, Loss, Player, Spot};
use crate::terraria::search::{Ending, PlayersInRange};

/// One way for an attempt to end.
enum Outcome {
    /// With the index of its table of tries.
    Lost(Loss, usize),
    Fixed(PlayersInRange, Option<Spawn>),
    /// What spawns depends on who is alive. With the index of its odds among the attempt's choices.
    Varying(usize),
}

/// Spawns to draw from while certain NPCs are alive.
struct VaryingTable {
    spawns: Vec<(Option<Spawn>, f64)>,
    pick: Alias,
}

/// Draws one player's attempts of one kind, and remembers what is left to draw for them.
pub struct Outcomes<'a> {
    odds: &'a AttemptOdds,
    list: Vec<Outcome>,
    pick: Alias,
    /// Each with the index of its table of tries.
    spots: Vec<(Placement, Spot, usize)>,
    pick_spot: Alias,
    pick_tries: Vec<Alias>,
    /// For each of the attempt's choices, the tables met so far.
    varying: Vec<HashMap<Vec<bool>, VaryingTable>>,
    living_key: Vec<bool>,
    /// Placed attempts whose spot and tries are still to be drawn.
    placed: u64,
    /// Lost attempts whose tries are still to be drawn, by table of tries.
    lost: Vec<u64>,
    /// In all plays so far.
    spot_hits: Vec<u64>,
}

impl<'a> Outcomes<'a> {
    pub fn new(odds: &'a AttemptOdds, player: &Player) -> Self {
        let mut list = Vec::new();
        let mut spots = Vec::new();
        for class in &odds.table.classes {
            if let Ending::Lost(loss) = class.ending {
                list.push((Outcome::Lost(loss, class.tries), class.chance));
            }
            spots.extend(
                class.spots.iter().map(|&(spot, chance)| {
                    ((Placement::of(spot, player), spot, class.tries), chance)
                }),
            );
        }
        for (index, (in_range, choice)) in odds.choices.iter().enumerate() {
            list.extend(
                choice
                    .fixed
                    .iter()
                    .map(|(spawn, chance)| (Outcome::Fixed(*in_range, spawn.clone()), *chance)),
            );
            if choice.varying_chance > 0.0 {
                list.push((Outcome::Varying(index), choice.varying_chance));
            }
        }
        Self {
            odds,
            pick: Alias::new(list.iter().map(|&(_, chance)| chance)),
            list: list.into_iter().map(|(outcome, _)| outcome).collect(),
            pick_spot: Alias::new(spots.iter().map(|&(_, chance)| chance)),
            spot_hits: vec![0; spots.len()],
            spots: spots.into_iter().map(|(spot, _)| spot).collect(),
            pick_tries: odds
                .table
                .tries
                .iter()
                .map(|weights| Alias::new(weights.iter().copied()))
                .collect(),
            varying: odds.choices.iter().map(|_| HashMap::new()).collect(),
            living_key: Vec::new(),
            placed: 0,
            lost: vec![0; odds.table.tries.len()],
        }
    }

    /// Draws one attempt. If it is placed, returns who is in range of it and what spawns.
    pub fn draw(
        &mut self,
        alive: Alive<'_>,
        stream: &mut Stream,
    ) -> Result<(PlayersInRange, Option<&Spawn>), Loss> {
        let (in_range, spawn) = match &self.list[self.pick.sample(stream)] {
            &Outcome::Lost(loss, tries) => {
                self.lost[tries] += 1;
                return Err(loss);
            }
            Outcome::Fixed(in_range, spawn) => (in_range, spawn.as_ref()),
            &Outcome::Varying(index) => {
                let (in_range, choice) = &self.odds.choices[index];
                choice.living_key(alive, &mut self.living_key);
                let tables = &mut self.varying[index];
                if !tables.contains_key(&self.living_key) {
                    let spawns = choice.varying(alive);
                    let pick = Alias::new(spawns.iter().map(|&(_, chance)| chance));
                    tables.insert(self.living_key.clone(), VaryingTable { spawns, pick });
                }
                let VaryingTable { spawns, pick } = &tables[&self.living_key];
                (
                    in_range,
                    if spawns.is_empty() { None } else { spawns[pick.sample(stream)].0.as_ref() },
                )
            }
        };
        self.placed += 1;
        Ok((*in_range, spawn))
    }

    /// Forgets the attempts drawn so far, as at the end of a warm-up.
    pub fn forget(&mut self) {
        self.placed = 0;
        self.lost.fill(0);
    }

    /// Draws the tries and the spot of each attempt drawn so far.
    pub fn finish(&mut self, counts: &mut Counts, stream: &mut Stream) {
        for (pick_tries, &lost) in self.pick_tries.iter().zip(&self.lost) {
            counts.tries += (0..lost).map(|_| 1 + pick_tries.sample(stream) as u64).sum::<u64>();
        }
        for _ in 0..self.placed {
            let draw = stream.next_u64();
            let index = self.pick_spot.at(draw);
            let (placement, _, tries) = &self.spots[index];
            self.spot_hits[index] += 1;
            counts.placement.add(placement);
            counts.tries += 1 + self.pick_tries[*tries].at(other_half(draw)) as u64;
        }
        counts.placed += self.placed;
        self.forget();
    }

    pub fn add_spots_to(&self, spots: &mut Spots) {
        for ((_, spot, _), &times) in
            self.spots.iter().zip(&self.spot_hits).filter(|&(_, &times)| times > 0)
        {
            spots.add(spot.x, spot.y, times);
        }
    }
}

/// Each player's outcomes for each kind of attempt that they can make.
pub type OutcomeTables<'a> = Vec<ByKind<Option<Outcomes<'a>>>>;

pub fn outcome_tables<'a>(attempts: &'a [AttemptOdds], players: &[Player]) -> OutcomeTables<'a> {
    let mut tables: OutcomeTables<'a> = players.iter().map(|_| [None, None]).collect();
    for odds in attempts {
        tables[odds.player_index][odds.kind] =
            Some(Outcomes::new(odds, &players[odds.player_index]));
    }
    tables
}
