//! What a case's exact odds say before any play: who can spawn, and how long a play must settle.

use std::collections::{BTreeMap, BTreeSet};

use super::attempt_odds::{AttemptOdds, Choices, slime_rain_odds};
use super::conceivable::conceivable_choice;
use crate::terraria::case::Case;
use crate::terraria::choice::{ChoiceTable, Choosers, Entry, Gives, Row, Spawn, WalkEnd};
use crate::terraria::game::{EnemyId, NpcTypeId};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::spawner::Spawner;

/// After this many lifetimes a play has forgotten its empty start.
pub const WARMUP_LIFETIMES: u64 = 10;

/// The exact odds of every attempt of a case, and everything that can come of them.
pub struct PossibleSpawns<'a> {
    pub case: &'a Case,
    /// On generated terrain, of one sample of it.
    pub attempts: Vec<AttemptOdds>,
    /// For each player under slime rain: their index, and the odds of one of its rolls.
    pub slime_rain: Vec<(usize, Choices)>,
    /// `None` is nothing.
    pub spawns: BTreeSet<Option<Spawn>>,
    /// The types in those spawns, companions included, in order.
    pub npc_types: Vec<NpcTypeId>,
    /// Whether an NPC can appear too far from every player to stay.
    pub has_strays: bool,
}

impl<'a> PossibleSpawns<'a> {
    pub fn new(case: &'a Case, spawners: &[Spawner<'_>]) -> Self {
        let mut choosers = Choosers::default();
        let attempts = AttemptOdds::all(spawners, &mut choosers);
        let slime_rain = slime_rain_odds(spawners, &mut choosers);
        let mut spawns = BTreeSet::new();
        let mut has_strays = false;
        let all_choices = attempts
            .iter()
            .map(|odds| &odds.choices)
            .chain(slime_rain.iter().map(|(_, choices)| choices));
        for (in_range, odds) in all_choices.flatten() {
            spawns.extend(odds.possible().cloned());
            has_strays |= in_range.is_empty();
        }
        if !case.has_fixed_terrain() {
            for &AttemptOdds { player_index, kind, .. } in &attempts {
                spawns.extend(
                    conceivable_choice(&spawners[player_index], player_index, kind, &mut choosers)
                        .possible()
                        .cloned(),
                );
            }
        }
        let npc_types: BTreeSet<NpcTypeId> =
            spawns.iter().flatten().flat_map(Spawn::npcs).collect();
        Self {
            case,
            attempts,
            slime_rain,
            spawns,
            npc_types: npc_types.into_iter().collect(),
            has_strays,
        }
    }

    /// The types that can spawn, by the enemy that they are reported as.
    pub fn by_enemy(&self) -> BTreeMap<EnemyId, Vec<NpcTypeId>> {
        let mut by_enemy = BTreeMap::<_, Vec<_>>::new();
        for &id in &self.npc_types {
            by_enemy.entry(self.case.npcs().get(id).enemy).or_default().push(id);
        }
        by_enemy
    }

    pub fn has_unclassified(&self) -> bool {
        self.npc_types.contains(&NpcTypeId::UNCLASSIFIED)
    }

    /// The most NPCs of the `counted` types that one spawn can bring, and at least 1.
    pub fn largest_group(&self, counted: impl Fn(NpcTypeId) -> bool) -> usize {
        let sizes = self
            .spawns
            .iter()
            .flatten()
            .map(|spawn| spawn.npcs().filter(|&id| counted(id)).count());
        sizes.fold(1, usize::max)
    }

    /// A bound on the NPCs that the caps leave room for, whatever the world's limit.
    pub fn most_alive(&self) -> u64 {
        let lightest =
            self.npc_types.iter().map(|&id| self.case.slots_of(id).0).min().unwrap_or(u32::MAX);
        // The last group may pass the cap.
        let spare = self.largest_group(|_| true) as u64;
        let for_player = |rates: &RatesByOccupancy| match rates.bands.last() {
            Some(last) if last.is_capped() && lightest > 0 && self.slime_rain.is_empty() => {
                u64::from(last.from.0 / lightest) + spare
            }
            _ => u32::MAX.into(),
        };
        self.case.rates.iter().map(for_player).sum()
    }

    /// The ticks that a warm-up counts in: the longest lifetime, or 0 where nothing settles.
    pub fn settling_lifetime(&self) -> u64 {
        let case = self.case;
        let lifetimes = self.npc_types.iter().filter_map(|&id| case.usual_lifetime(id).ticks());
        let settles = case.held_slots.is_none() && !case.has_endless_lives();
        lifetimes.max().filter(|_| settles).unwrap_or(0)
    }

    /// The relative standard error that sampled pools give the rate of these types. The game's own rows have none.
    pub fn pool_error(&self, types: &[NpcTypeId]) -> f64 {
        let table = &self.case.choice;
        if table.start == ChoiceTable::SPAWN
            || !table.list(table.start).rows.iter().any(|row| row.is_sampled)
        {
            return 0.0;
        }
        let mut rate = 0.0;
        let mut from_samples = BTreeMap::<&str, (&Row, f64)>::new();
        for attempt in &self.attempts {
            let attempts =
                self.case.rates[attempt.player_index].bands[0].attempt[attempt.kind].max(1e-12);
            for WalkEnd { row, spawn, chance } in
                attempt.choices.iter().flat_map(|(_, odds)| odds.endings())
            {
                if spawn.is_some_and(|spawn| types.contains(&spawn.leader)) {
                    rate += attempts * chance;
                    if row.is_sampled {
                        from_samples.entry(&row.id).or_insert((row, 0.0)).1 += attempts * chance;
                    }
                }
            }
        }
        let variance_of = |&(row, rate): &(&Row, f64)| {
            let is_hit =
                |entry: &&Entry| matches!(entry.gives, Gives::Npc(id) if types.contains(&id));
            let samples: f64 = row.mix.iter().map(|entry| entry.weight).sum();
            let hits: f64 = row.mix.iter().filter(is_hit).map(|entry| entry.weight).sum();
            rate * rate * (1.0 - hits / samples) / hits
        };
        if rate > 0.0 {
            from_samples.values().map(variance_of).fold(0.0, |sum, part| sum + part).sqrt() / rate
        } else {
            0.0
        }
    }
}
