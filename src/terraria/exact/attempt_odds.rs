//! The exact odds of one attempt: where it lands, and which NPC it gives there.

use std::collections::BTreeMap;

use crate::input::Word;
use crate::terraria::choice::{ChoiceOdds, Choosers, Circumstances, SortedSpots};
use crate::terraria::conditions::ScanCache;
use crate::terraria::game::{Kind, NpcTypeId, Spot};
use crate::terraria::search::{PlayersInRange, SearchTable};
use crate::terraria::spawner::Spawner;

/// The choice of NPC over the spots of a search, apart for each set of players in range.
pub type Choices = Vec<(PlayersInRange, ChoiceOdds)>;

/// One player's attempts of one kind.
pub struct AttemptOdds {
    pub player_index: usize,
    pub kind: Kind,
    pub table: SearchTable,
    pub choices: Choices,
}

impl AttemptOdds {
    /// `scans` must have been used on this spawner's landscape only.
    pub fn new(
        spawner: &Spawner<'_>,
        player_index: usize,
        kind: Kind,
        choosers: &mut Choosers,
        scans: &mut ScanCache,
    ) -> Self {
        let table = SearchTable::new(&spawner.areas[kind]);
        let choices = choices_over(
            table.placed_spots(),
            spawner,
            &spawner.circumstances[kind],
            choosers,
            scans,
        );
        Self { player_index, kind, table, choices }
    }

    /// For every attempt that the players can make.
    pub fn all(spawners: &[Spawner<'_>], choosers: &mut Choosers) -> Vec<Self> {
        let mut all = Vec::new();
        let mut scans = ScanCache::default();
        for (player_index, spawner) in spawners.iter().enumerate() {
            if !spawner.case.has_drawn_terrain() {
                // Each player has a landscape of their own.
                scans = ScanCache::default();
            }
            for &kind in
                Kind::ALL.iter().filter(|&&kind| spawner.case.can_attempt(player_index, kind))
            {
                all.push(Self::new(spawner, player_index, kind, choosers, &mut scans));
            }
        }
        all
    }
}

/// For each player under slime rain: their index, and the odds of one of its rolls.
pub fn slime_rain_odds(spawners: &[Spawner<'_>], choosers: &mut Choosers) -> Vec<(usize, Choices)> {
    let mut slime_rain = Vec::new();
    for (player_index, spawner) in spawners.iter().enumerate() {
        if let Some((rain, circumstances)) = &spawner.slime_rain {
            let choices = choices_over(
                rain.placed_spots(),
                spawner,
                circumstances,
                choosers,
                &mut ScanCache::default(),
            );
            slime_rain.push((player_index, choices));
        }
    }
    slime_rain
}

/// The choice over any spots of a spawner, each with its players in range and its chance.
pub fn choices_over(
    spots: impl Iterator<Item = (Spot, PlayersInRange, f64)>,
    spawner: &Spawner<'_>,
    circumstances: &Circumstances,
    choosers: &mut Choosers,
    scans: &mut ScanCache,
) -> Choices {
    let chooser = choosers.under(&spawner.case.choice, circumstances);
    let mut by_range = BTreeMap::<PlayersInRange, SortedSpots>::new();
    for (spot, in_range, chance) in spots {
        let mut chance_of = |meaning| spawner.surroundings().chance(meaning, spot, scans);
        chooser.sort(chance, &mut chance_of, by_range.entry(in_range).or_default());
    }
    by_range.into_iter().map(|(in_range, sorted)| (in_range, chooser.odds(&sorted))).collect()
}

/// What one attempt gives on average, as far as that does not depend on who is alive.
#[derive(Clone, Debug, Default)]
pub struct Yield {
    /// The chance of leading the spawn, and the mean number with companions, for each type.
    pub by_type: BTreeMap<NpcTypeId, (f64, f64)>,
    /// The chance of any NPC.
    pub spawns: f64,
    /// The chance that is left out of the above, because it does depend on who is alive.
    pub varying: f64,
}

impl Yield {
    pub fn of(choices: &Choices) -> Self {
        let mut total = Self::default();
        for (_, odds) in choices {
            total.varying += odds.varying_chance;
            for (spawn, chance) in &odds.fixed {
                let Some(spawn) = spawn else { continue };
                total.spawns += chance;
                total.by_type.entry(spawn.leader).or_default().0 += chance;
                for npc in spawn.npcs() {
                    total.by_type.entry(npc).or_default().1 += chance;
                }
            }
        }
        total
    }

    /// The chance that one of these types leads the spawn.
    pub fn led_by(&self, types: &[NpcTypeId]) -> f64 {
        types.iter().filter_map(|id| self.by_type.get(id)).fold(0.0, |sum, (leads, _)| sum + leads)
    }

    /// The mean number of NPCs of these types.
    pub fn npcs_of(&self, types: &[NpcTypeId]) -> f64 {
        types.iter().filter_map(|id| self.by_type.get(id)).fold(0.0, |sum, (_, npcs)| sum + npcs)
    }
}
