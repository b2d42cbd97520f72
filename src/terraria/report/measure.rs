//! How each row of a Terraria result is read from a play's counts.

use crate::input::Word;
use crate::stats::Observation;
use crate::terraria::case::Case;
use crate::terraria::choice::NpcTypeId;
use crate::terraria::engine::{Counts, Placement};
use crate::terraria::game::{Kind, Loss};

pub type Pick = fn(&Placement) -> i64;

/// The players and kinds of attempt that a row covers; `None` is all of them.
#[derive(Clone, Copy, Default)]
pub struct RowScope {
    pub player_index: Option<usize>,
    pub kind: Option<Kind>,
}

impl RowScope {
    pub fn seats(self, case: &Case) -> std::ops::Range<usize> {
        self.player_index
            .map_or(0..case.players.len(), |player_index| player_index..player_index + 1)
    }

    pub fn sum<T: std::iter::Sum>(self, case: &Case, value: impl Fn(usize, Kind) -> T) -> T {
        let kinds = || {
            Kind::ALL.iter().copied().filter(move |&kind| self.kind.is_none_or(|only| only == kind))
        };
        self.seats(case)
            .flat_map(|player_index| kinds().map(move |kind| (player_index, kind)))
            .map(|(player_index, kind)| value(player_index, kind))
            .sum()
    }
}

pub enum Measure {
    Attempts(RowScope),
    Spawns(RowScope),
    SpawnsOf(Vec<NpcTypeId>),
    NpcsOf(Vec<NpcTypeId>),
    Npcs,
    ShareOf(NpcTypeId),
    Placed,
    Tries,
    Position(Pick),
    Slots(RowScope),
    Capped(RowScope),
    LostToCap,
    Lost(Loss),
    /// The pools do not apply, so nothing can be said.
    Unknown,
}

impl Measure {
    pub fn observe(&self, case: &Case, counts: &Counts) -> Observation {
        let all = RowScope::default();
        let attempts = |scope: RowScope| {
            scope.sum(case, |player_index, kind| {
                counts.players[player_index].attempts[kind as usize]
            })
        };
        let spawns = |scope: RowScope| {
            scope.sum(case, |player_index, kind| counts.players[player_index].spawns[kind as usize])
        };
        let bands = |scope: RowScope| {
            scope.seats(case).flat_map(|player_index| {
                case.rates[player_index]
                    .bands
                    .iter()
                    .zip(counts.players[player_index].band_ticks.iter().copied())
            })
        };
        match *self {
            Self::Attempts(scope) => Observation::count(attempts(scope)),
            Self::Spawns(scope) => Observation::count(spawns(scope)),
            Self::SpawnsOf(ref npc_types) => Observation::count(
                npc_types.iter().map(|id| counts.npc_types[id.index()].spawns).sum(),
            ),
            Self::NpcsOf(ref npc_types) => Observation::count(
                npc_types.iter().map(|id| counts.npc_types[id.index()].npcs).sum(),
            ),
            Self::Npcs => Observation::count(counts.npcs),
            Self::ShareOf(id) => {
                Observation::ratio(counts.npc_types[id.index()].spawns as i64, counts.spawns)
            }
            Self::Placed => Observation::ratio(counts.placed as i64, attempts(all)),
            Self::Tries => Observation::ratio(counts.tries as i64, attempts(all)),
            Self::Position(pick) => Observation::ratio(pick(&counts.placement), counts.placed),
            Self::Slots(_) if case.held_slots.is_some() => Observation::count(1),
            Self::Slots(scope) => Observation::count(
                counts.players[scope.seats(case)]
                    .iter()
                    .map(|player_index| player_index.slot_ticks)
                    .sum(),
            ),
            Self::Capped(scope) => Observation::count(
                bands(scope).filter(|(band, _)| band.is_capped()).map(|(_, ticks)| ticks).sum(),
            ),
            Self::LostToCap => Observation::count(
                (bands(all).map(|(band, ticks)| band.blocked * ticks as f64).sum::<f64>()
                    * CAP_LOSS_UNITS)
                    .round() as u64,
            ),
            Self::Lost(loss) => Observation::count(counts.lost[loss as usize]),
            Self::Unknown => Observation::default(),
        }
    }
}

/// Rolls lost to the cap are an expectation, kept in this many parts of a roll.
pub const CAP_LOSS_UNITS: f64 = 65_536.0;
