//! A party's slots in every play of a vector, and what follows from them.

use pulp::Simd;

use super::cohort::Cohort;
use super::tables::{Entry, NEVER, PartyRates};
use super::vector::{Mask, Words};

/// A number of slots, ready to be compared with.
#[derive(Clone, Copy)]
struct Threshold<S: Simd> {
    one_less: Words<S>,
}

impl<S: Simd> Threshold<S> {
    #[inline(always)]
    fn new(simd: S, slots: u32) -> Self {
        Self { one_less: Words::zero(simd).all(slots.wrapping_sub(1)) }
    }

    #[inline(always)]
    fn is_reached_by(self, slots: Words<S>) -> Mask<S> {
        slots.exceeds(self.one_less)
    }
}

/// [`RollChances`](super::tables::RollChances) in vectors.
struct Roll<S: Simd> {
    field: Words<S>,
    first: Words<S>,
    changes: Vec<(Threshold<S>, Words<S>)>,
}

/// The players of one [`PartyRates`].
pub struct Party<'a, S: Simd> {
    cohorts: &'a [usize],
    rolls: Vec<Roll<S>>,
    /// Each with the ticks begun in it or in a later band.
    cap_bands: Vec<(Threshold<S>, Words<S>)>,
    at_cap_from: Threshold<S>,
    capped_from: Threshold<S>,
    /// In hundredths, at the end of the last stop.
    slots: Words<S>,
}

impl<'a, S: Simd> Party<'a, S> {
    pub fn new(simd: S, rates: &'a PartyRates) -> Self {
        let zero = Words::zero(simd);
        let threshold = |slots| Threshold::new(simd, slots);
        let rolls = rates.rolls.iter().map(|roll| Roll {
            field: zero.all(Entry::ROLL.holding(roll.id)),
            first: zero.all(roll.first),
            changes: roll
                .changes
                .iter()
                .map(|&(from, by)| (threshold(from), zero.all(by)))
                .collect(),
        });
        Self {
            cohorts: &rates.cohorts,
            rolls: rolls.collect(),
            cap_bands: rates.cap_bands.iter().map(|&from| (threshold(from), zero)).collect(),
            at_cap_from: threshold(rates.cap_bands.first().copied().unwrap_or(NEVER)),
            capped_from: threshold(rates.capped_from),
            slots: zero,
        }
    }

    #[inline(always)]
    pub fn slots_in(&self, cohorts: &[Cohort<S>]) -> Words<S> {
        let mut slots = self.slots.all(0);
        for &cohort in self.cohorts {
            slots = slots + cohorts[cohort].slots;
        }
        slots
    }

    /// Counts a step of `ticks`, whose last tick begins with `slots` taken. The others began with
    /// the slots of the last stop, or else under every cap: a play at a cap stops at each death.
    #[inline(always)]
    pub fn count_step(&mut self, ticks: Words<S>, slots: Words<S>) {
        let before = self.slots;
        for (from, sum) in &mut self.cap_bands {
            *sum = *sum
                + from.is_reached_by(before).keep(ticks - 1)
                + from.is_reached_by(slots).keep(ticks.all(1));
        }
    }

    /// Replaces `chance` with this party's at `slots`, in the lanes whose entry names its rolls.
    #[inline(always)]
    pub fn roll_chance(&self, slots: Words<S>, fields: Words<S>, mut chance: Words<S>) -> Words<S> {
        for roll in &self.rolls {
            let mut own = roll.first;
            for &(from, change) in &roll.changes {
                own = own + from.is_reached_by(slots).keep(change);
            }
            chance = (fields & Entry::ROLL.mask()).equals(roll.field).select(own, chance);
        }
        chance
    }

    /// Notes the slots that the next step begins with.
    #[inline(always)]
    pub fn end_stop(&mut self, slots: Words<S>) {
        self.slots = slots;
    }

    /// Whether a cap blocks some roll.
    #[inline(always)]
    pub fn is_at_cap(&self) -> Mask<S> {
        self.at_cap_from.is_reached_by(self.slots)
    }

    /// Whether caps block every roll.
    #[inline(always)]
    pub fn is_capped(&self) -> Mask<S> {
        self.capped_from.is_reached_by(self.slots)
    }

    /// Adds one play's ticks in each of the rates' `cap_bands`, which are the last of `band_ticks`.
    pub fn add_band_ticks(&self, lane: usize, band_ticks: &mut [u64]) {
        let mut in_later_bands = 0;
        for (sum, (_, ticks)) in band_ticks.iter_mut().rev().zip(self.cap_bands.iter().rev()) {
            *sum += u64::from(ticks.lanes()[lane] - in_later_bands);
            in_later_bands = ticks.lanes()[lane];
        }
    }

    pub fn restart_count(&mut self) {
        for (_, ticks) in &mut self.cap_bands {
            *ticks = ticks.all(0);
        }
    }
}
