//! How each row of a Terraria result is read from a play's counts.

use std::ops::Range;

use crate::input::Word;
use crate::stats::Observation;
use crate::terraria::case::Case;
use crate::terraria::engine::{Counts, Placement};
use crate::terraria::exact::{AttemptOdds, reachable_share};
use crate::terraria::game::{Kind, Loss, NpcTypeId};
use crate::terraria::spawner::Spawner;

/// Rolls lost to the cap are an expectation, kept in this many parts of a roll.
pub const CAP_LOSS_UNITS: f64 = 65_536.0;

/// Items, chances of a drop and reachable spawns are expectations too, kept in this many parts of one.
pub const WORTH_UNITS: f64 = 1_048_576.0;

/// One of the sums over placed attempts.
pub type PlacementSum = fn(&Placement) -> i64;

/// The players and kinds of attempt that a row covers; `None` is all of them.
#[derive(Clone, Copy, Default)]
pub struct RowScope {
    pub player_index: Option<usize>,
    pub kind: Option<Kind>,
}

impl RowScope {
    pub fn players(self, case: &Case) -> Range<usize> {
        self.player_index.map_or(0..case.players.len(), |index| index..index + 1)
    }

    pub fn covers(self, player_index: usize, kind: Kind) -> bool {
        self.player_index.is_none_or(|only| only == player_index)
            && self.kind.is_none_or(|only| only == kind)
    }

    /// Each player and kind that it covers.
    pub fn parts(self, case: &Case) -> impl Iterator<Item = (usize, Kind)> + use<> {
        let all =
            self.players(case).flat_map(|index| Kind::ALL.iter().map(move |&kind| (index, kind)));
        all.filter(move |&(index, kind)| self.covers(index, kind))
    }
}

/// What one row takes from the counts of a play.
pub enum Measure {
    Attempts(RowScope),
    Spawns(RowScope),
    /// The spawns that these types lead.
    SpawnsOf(Vec<NpcTypeId>),
    /// What the NPCs of these types are worth, companions included.
    WorthOfNpcs(Vec<(NpcTypeId, f64)>),
    /// What the spawns that they lead are worth.
    WorthOfSpawns(Vec<(NpcTypeId, f64)>),
    /// For each player and kind of attempt, the share of its spots that are connected to the player.
    Reachable(Vec<(usize, Kind, f64)>),
    Npcs,
    ShareOf(Vec<NpcTypeId>),
    Placed,
    Tries,
    Position(PlacementSum),
    Slots(RowScope),
    Capped(RowScope),
    LostToCap,
    Lost(Loss),
    /// The NPC may be among the unclassified, so nothing can be said.
    Unknown,
}

impl Measure {
    /// The measure of `reachable_share` on the terrain of these spawners.
    pub fn reachable(attempts: &[AttemptOdds], spawners: &[Spawner<'_>]) -> Self {
        let share = |odds: &AttemptOdds| {
            (
                odds.player_index,
                odds.kind,
                reachable_share(&odds.table, &spawners[odds.player_index]),
            )
        };
        Self::Reachable(attempts.iter().map(share).collect())
    }

    /// Whether the row can be certain only by being 0.
    pub fn is_zero_when_certain(&self) -> bool {
        match self {
            Self::ShareOf(types) => types.is_empty(),
            Self::Spawns(_) | Self::SpawnsOf(_) | Self::WorthOfNpcs(_) | Self::WorthOfSpawns(_) => {
                true
            }
            _ => false,
        }
    }

    pub fn observe(&self, case: &Case, counts: &Counts) -> Observation {
        let all = RowScope::default();
        let attempts = |scope: RowScope| {
            scope.parts(case).map(|(index, kind)| counts.players[index].attempts[kind]).sum()
        };
        let led_by = |types: &[NpcTypeId]| {
            types.iter().map(|id| counts.npc_types[id.index()].spawns).sum::<u64>()
        };
        let ticks_by_band = |scope: RowScope| {
            scope.players(case).flat_map(|index| {
                case.rates[index].bands.iter().zip(&counts.players[index].band_ticks)
            })
        };
        match self {
            Self::Attempts(scope) => Observation::count(attempts(*scope)),
            Self::Spawns(scope) => Observation::count(
                scope.parts(case).map(|(index, kind)| counts.players[index].spawns[kind]).sum(),
            ),
            Self::SpawnsOf(types) => Observation::count(led_by(types)),
            Self::WorthOfNpcs(worths) => {
                let each = worths
                    .iter()
                    .map(|(id, worth)| worth * counts.npc_types[id.index()].npcs as f64);
                Observation::count(each.sum::<f64>().round() as u64)
            }
            Self::WorthOfSpawns(worths) => {
                let each = worths.iter().map(|&(id, worth)| worth * led_by(&[id]) as f64);
                Observation::count(each.sum::<f64>().round() as u64)
            }
            Self::Reachable(shares) => {
                let mut reachable = 0;
                let mut spawns = 0;
                for &(index, kind, share) in shares {
                    let here = counts.players[index].spawns[kind];
                    reachable += (WORTH_UNITS * share * here as f64).round() as i64;
                    spawns += here;
                }
                Observation::ratio(reachable, spawns)
            }
            Self::Npcs => Observation::count(counts.npcs),
            Self::ShareOf(types) => Observation::ratio(led_by(types) as i64, counts.spawns),
            Self::Placed => Observation::ratio(counts.placed as i64, attempts(all)),
            Self::Tries => Observation::ratio(counts.tries as i64, attempts(all)),
            Self::Position(sum) => Observation::ratio(sum(&counts.placement), counts.placed),
            Self::Slots(_) if case.held_slots.is_some() => Observation::count(1),
            Self::Slots(scope) => Observation::count(
                counts.players[scope.players(case)].iter().map(|player| player.slot_ticks).sum(),
            ),
            Self::Capped(scope) => Observation::count(
                ticks_by_band(*scope)
                    .filter(|(band, _)| band.is_capped())
                    .map(|(_, ticks)| ticks)
                    .sum(),
            ),
            Self::LostToCap => {
                let rolls: f64 =
                    ticks_by_band(all).map(|(band, &ticks)| band.blocked * ticks as f64).sum();
                Observation::count((rolls * CAP_LOSS_UNITS).round() as u64)
            }
            Self::Lost(loss) => Observation::count(counts.lost[*loss as usize]),
            Self::Unknown => Observation::default(),
        }
    }
}
