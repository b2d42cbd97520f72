//! How each row of a Terraria result is read from a play's counts.

use super::case::Case;
use super::engine::{Counts, Placement};
use super::pools::CreatureId;
use super::vocabulary::{Kind, Loss};
use crate::input::Word;
use crate::stats::Observation;

pub type Pick = fn(&Placement) -> i64;

/// The players and kinds of attempt that a row covers; `None` is all of them.
#[derive(Clone, Copy, Default)]
pub struct Among {
    pub seat: Option<usize>,
    pub kind: Option<Kind>,
}

impl Among {
    pub fn seats(self, case: &Case) -> std::ops::Range<usize> {
        self.seat.map_or(0..case.players.len(), |seat| seat..seat + 1)
    }

    pub fn sum<T: std::iter::Sum>(self, case: &Case, value: impl Fn(usize, Kind) -> T) -> T {
        let kinds = || {
            Kind::ALL.iter().copied().filter(move |&kind| self.kind.is_none_or(|only| only == kind))
        };
        self.seats(case)
            .flat_map(|seat| kinds().map(move |kind| (seat, kind)))
            .map(|(seat, kind)| value(seat, kind))
            .sum()
    }
}

pub enum Reading {
    Attempts(Among),
    Spawns(Among),
    SpawnsOf(Vec<CreatureId>),
    NpcsOf(Vec<CreatureId>),
    Npcs,
    ShareOf(CreatureId),
    Placed,
    Tries,
    Position(Pick),
    Slots(Among),
    Capped(Among),
    LostToCap,
    Lost(Loss),
    /// The pools do not apply, so nothing can be said.
    Unknown,
}

impl Reading {
    pub fn observe(&self, case: &Case, counts: &Counts) -> Observation {
        let all = Among::default();
        let attempts =
            |among: Among| among.sum(case, |seat, kind| counts.seats[seat].attempts[kind as usize]);
        let spawns =
            |among: Among| among.sum(case, |seat, kind| counts.seats[seat].spawns[kind as usize]);
        let levels = |among: Among| {
            among.seats(case).flat_map(|seat| {
                case.ladders[seat].levels.iter().zip(counts.seats[seat].level_ticks.iter().copied())
            })
        };
        match *self {
            Self::Attempts(among) => Observation::count(attempts(among)),
            Self::Spawns(among) => Observation::count(spawns(among)),
            Self::SpawnsOf(ref creatures) => Observation::count(
                creatures.iter().map(|id| counts.creatures[id.index()].spawns).sum(),
            ),
            Self::NpcsOf(ref creatures) => Observation::count(
                creatures.iter().map(|id| counts.creatures[id.index()].npcs).sum(),
            ),
            Self::Npcs => Observation::count(counts.npcs),
            Self::ShareOf(id) => {
                Observation::ratio(counts.creatures[id.index()].spawns as i64, counts.spawns)
            }
            Self::Placed => Observation::ratio(counts.placed as i64, attempts(all)),
            Self::Tries => Observation::ratio(counts.tries as i64, attempts(all)),
            Self::Position(pick) => Observation::ratio(pick(&counts.placement), counts.placed),
            Self::Slots(_) if case.held_slots.is_some() => Observation::count(1),
            Self::Slots(among) => Observation::count(
                counts.seats[among.seats(case)].iter().map(|seat| seat.slot_ticks).sum(),
            ),
            Self::Capped(among) => Observation::count(
                levels(among).filter(|(level, _)| level.is_capped()).map(|(_, ticks)| ticks).sum(),
            ),
            Self::LostToCap => Observation::count(
                (levels(all).map(|(level, ticks)| level.blocked * ticks as f64).sum::<f64>()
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
