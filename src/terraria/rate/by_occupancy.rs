//! The rate chain worked out in advance for every number of occupied slots.

use super::chain::Branch;
use super::steps::RateRules;
use crate::input::Result;
use crate::terraria::conditions::PlayerReader;
use crate::terraria::game::{ByKind, Kind, Slots};

/// A branch of the town rule, ready to be rolled.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub chance: f64,
    pub kind: Kind,
    /// A raw draw below this comes up: one in `rate`, or none if the cap leaves no room.
    pub limit: u64,
}

/// A range of occupancy over which the rules give one answer.
#[derive(Clone, Debug)]
pub struct OccupancyBand {
    /// It lasts until the next band begins.
    pub from: Slots,
    pub rolls: Vec<Roll>,
    /// The chance of an attempt in a tick, by kind.
    pub attempt: ByKind<f64>,
    /// The chance in a tick of a roll that would have come up but for the cap.
    pub blocked: f64,
}

impl OccupancyBand {
    fn new(from: Slots, slots: f32, branches: Vec<Branch>) -> Self {
        let mut band = Self { from, rolls: Vec::new(), attempt: [0.0; 2], blocked: 0.0 };
        for branch in branches {
            let has_room = f64::from(slots) < f64::from(branch.rate_and_cap.cap);
            let chance = branch.chance / f64::from(branch.rate_and_cap.rate);
            *(if has_room { &mut band.attempt[branch.kind] } else { &mut band.blocked }) += chance;
            let limit = if has_room { u64::MAX / u64::from(branch.rate_and_cap.rate) } else { 0 };
            band.rolls.push(Roll { chance: branch.chance, kind: branch.kind, limit });
        }
        band
    }

    pub fn attempt_chance(&self) -> f64 {
        self.attempt.iter().sum()
    }

    /// No branch has room.
    pub fn is_capped(&self) -> bool {
        self.attempt_chance() == 0.0
    }
}

/// One player's chances of an attempt, from no slots taken upwards.
#[derive(Clone, Debug)]
pub struct RatesByOccupancy {
    pub bands: Vec<OccupancyBand>,
}

impl RatesByOccupancy {
    /// With `held` slots there is a single band.
    pub fn new(rules: &RateRules, player: PlayerReader<'_>, held: Option<f32>) -> Result<Self> {
        /// More than the most NPCs of the greatest weight can take.
        const UNREACHABLE: f64 = 100_000.0;
        let mut bands = Vec::new();
        let mut from = Slots(0);
        loop {
            let slots = held.unwrap_or(from.to_f32());
            let trace = rules.evaluate(player, slots)?;
            bands.push(OccupancyBand::new(from, slots, trace.branches));
            if held.is_some() || trace.holds_below > UNREACHABLE {
                return Ok(Self { bands });
            }
            from = Slots(((trace.holds_below * 100.0) as u32).saturating_sub(1).max(from.0));
            while f64::from(from.to_f32()) < trace.holds_below {
                from.0 += 1;
            }
        }
    }

    #[inline]
    pub fn index_at(&self, slots: Slots) -> usize {
        self.bands[1..].iter().filter(|band| band.from <= slots).count()
    }

    pub fn at(&self, slots: Slots) -> &OccupancyBand {
        &self.bands[self.index_at(slots)]
    }
}
