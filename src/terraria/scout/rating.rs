//! The exact rate of a target at one place, with every NPC killed the moment it appears.

use std::collections::HashMap;
use std::sync::Arc;

use super::target::Target;
use crate::input::{Result, Ticks, Word};
use crate::terraria::case::Case;
use crate::terraria::choice::{Choosers, FactSet, SortedSpots};
use crate::terraria::conditions::{PlayerReader, ScanCache};
use crate::terraria::drops::KillPlace;
use crate::terraria::exact::by_kill_place;
use crate::terraria::game::{Kind, Player};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::search::SearchTable;
use crate::terraria::spawner::Spawner;
use crate::terraria::terrain::Landscape;

/// The mean of what one placed attempt gives.
#[derive(Clone, Copy, Default)]
struct Gain {
    of_target: f64,
    spawns: f64,
}

impl Gain {
    fn at(
        set: &FactSet,
        place: KillPlace,
        player: PlayerReader<'_>,
        target: &Target,
        case: &Case,
    ) -> Self {
        let mut gain = Self::default();
        for (spawn, chance) in &set.outcomes {
            let Some(spawn) = spawn else { continue };
            let worth = match &target.drop {
                Some(drop) => spawn
                    .npcs()
                    .map(|npc| drop.amounts(npc, case.npcs(), player, place).mean())
                    .sum(),
                None => f64::from(target.types.contains(&spawn.leader)),
            };
            gain.of_target += chance * worth;
            gain.spawns += chance;
        }
        gain
    }
}

/// Rates places on one thread. Places near each other share most of their walks and scans.
pub struct Rater<'a> {
    case: &'a Case,
    target: &'a Target,
    land: &'a Landscape,
    choosers: Choosers,
    scans: ScanCache,
    /// By the address of a set of spots, which `choosers` keeps alive and which fixes the player's facts.
    gains: HashMap<(*const FactSet, KillPlace), Gain>,
}

impl<'a> Rater<'a> {
    pub fn new(case: &'a Case, target: &'a Target, land: &'a Landscape) -> Self {
        Self {
            case,
            target,
            land,
            choosers: Choosers::default(),
            scans: ScanCache::default(),
            gains: HashMap::new(),
        }
    }

    pub fn per_hour(&mut self, player: &Player) -> Result<f64> {
        let Self { case, target, land, choosers, scans, gains } = self;
        let spawner = Spawner::new(case, player, std::slice::from_ref(player), land.clone());
        let surroundings = spawner.surroundings();
        let rates = RatesByOccupancy::new(&case.rules.rate, surroundings.player, Some(0.0))?;
        let attempts = rates.bands[0].attempt;
        let mut per_tick = Gain::default();
        for &kind in Kind::ALL.iter().filter(|&&kind| attempts[kind] > 0.0) {
            let table = SearchTable::new(&spawner.areas[kind]);
            let chooser = choosers.under(&case.choice, &spawner.circumstances[kind]);
            for (place, spots) in by_kill_place(table.placed_spots(), &spawner) {
                let mut sorted = SortedSpots::default();
                for (spot, _, chance) in spots {
                    chooser.sort(
                        chance,
                        &mut |word| surroundings.chance(word, spot, scans),
                        &mut sorted,
                    );
                }
                for (set, chance) in chooser.sets(&sorted) {
                    let gain = *gains.entry((Arc::as_ptr(&set), place)).or_insert_with(|| {
                        Gain::at(&set, place, surroundings.player, target, case)
                    });
                    per_tick.of_target += attempts[kind] * chance * gain.of_target;
                    per_tick.spawns += attempts[kind] * chance * gain.spawns;
                }
            }
        }
        // Each kill skips one tick.
        Ok(Ticks::HOUR.0 as f64 * per_tick.of_target / (1.0 + per_tick.spawns))
    }
}
