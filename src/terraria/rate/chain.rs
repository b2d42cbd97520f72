//! The one evaluator of the rate chain and the town rule, shared by the engines, `explain` and the
//! wiki tables.

use super::change::Change;
use super::steps::{RateAndCap, RateRules, Step, Town, rate_under_one};
use crate::input::{InputError, Origin, Result};
use crate::terraria::conditions::PlayerReader;
use crate::terraria::game::{Kind, World};

/// One outcome of a tick's draws: the town rule's, and bad luck's.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub chance: f64,
    pub kind: Kind,
    pub rate_and_cap: RateAndCap,
}

/// An evaluation, with its working shown.
pub struct Trace<'a> {
    /// Each step that fired, and the rate and cap after it.
    pub steps: Vec<(&'a Step, RateAndCap)>,
    /// Before any step that looks at the slots or sets a limit.
    pub natural: RateAndCap,
    /// After the last step.
    pub rate_and_cap: RateAndCap,
    pub town: Option<&'a Town>,
    /// Empty when the player is skipped altogether.
    pub branches: Vec<Branch>,
    /// The fewest slots at which any of this could change.
    pub holds_below: f64,
}

impl RateAndCap {
    fn changed(self, rate: Change, cap: Change, world: &World) -> Self {
        Self { rate: rate.rate(self.rate, world), cap: cap.cap(self.cap, world) }
    }
}

impl<'a> Trace<'a> {
    fn starting_at(rate_and_cap: RateAndCap) -> Self {
        Self {
            steps: Vec::new(),
            natural: rate_and_cap,
            rate_and_cap,
            town: None,
            branches: Vec::new(),
            holds_below: f64::INFINITY,
        }
    }

    /// Applies a step if it fits, and returns whether it changed the rate.
    fn apply(&mut self, step: &'a Step, player: PlayerReader<'_>, slots: f64) -> bool {
        let is_taken = || {
            step.group.is_some()
                && self.steps.iter().any(|(earlier, _)| earlier.group == step.group)
        };
        let before = self.rate_and_cap;
        let limit = step.slots_under.map_or(f64::INFINITY, |share| f64::from(before.cap) * share.0);
        if slots >= limit || !player.meets(&step.when) || is_taken() {
            return false;
        }
        self.rate_and_cap = before.changed(step.rate, step.cap, player.world);
        self.holds_below = self.holds_below.min(limit);
        self.steps.push((step, self.rate_and_cap));
        self.rate_and_cap.rate != before.rate
    }
}

impl RateRules {
    /// Only the steps that look at the slots, applied to any rate and cap.
    pub fn occupancy_effect(
        &self,
        player: PlayerReader<'_>,
        start: RateAndCap,
        slots: f32,
    ) -> RateAndCap {
        let mut trace = Trace::starting_at(start);
        for (step, _) in self.steps.iter().filter(|(step, _)| step.slots_under.is_some()) {
            trace.apply(step, player, slots.into());
        }
        trace.rate_and_cap
    }

    /// Fails when the rules leave a rate under 1, which is no roll.
    pub fn evaluate(&self, player: PlayerReader<'_>, slots: f32) -> Result<Trace<'_>> {
        let slots = f64::from(slots);
        let mut trace = Trace::starting_at(RateAndCap { rate: 0, cap: 0 });
        if player.world.has_spawning_off() {
            return Ok(trace);
        }
        let mut is_natural = true;
        let mut rate_set_by = self.steps.first().map(|(step, origin)| (&step.id, origin));
        for (step, origin) in &self.steps {
            is_natural &=
                step.slots_under.is_none() && !step.rate.is_limit() && !step.cap.is_limit();
            if trace.apply(step, player, slots) {
                rate_set_by = Some((&step.id, origin));
            }
            if is_natural {
                trace.natural = trace.rate_and_cap;
            }
        }
        let rate_and_cap = self.rollable(trace.rate_and_cap, rate_set_by)?;
        match self.town(player) {
            None => trace.branches.push(Branch { chance: 1.0, kind: Kind::Hostile, rate_and_cap }),
            Some((town, origin)) => {
                trace.town = Some(town);
                for branch in &town.branches {
                    let changed = rate_and_cap.changed(branch.rate, branch.cap, player.world);
                    let rate_and_cap = self.rollable(changed, Some((&town.id, origin)))?;
                    trace.branches.push(Branch {
                        chance: branch.chance.value(),
                        kind: branch.kind,
                        rate_and_cap,
                    });
                }
            }
        }
        self.add_bad_luck(player, &mut trace.branches);
        let caps = trace.branches.iter().map(|branch| f64::from(branch.rate_and_cap.cap));
        trace.holds_below = caps.filter(|&cap| slots < cap).fold(trace.holds_below, f64::min);
        Ok(trace)
    }

    /// The row of the town rule that applies, unless the rule is off.
    fn town(&self, player: PlayerReader<'_>) -> Option<&(Town, Origin)> {
        let mut switches = self.town_rule_off.terms.iter().flatten();
        if player.player.town_npcs == 0
            || switches.any(|test| player.answer(test.question) == Some(test.wanted))
        {
            return None;
        }
        self.towns.iter().find(|(town, _)| player.meets(&town.when))
    }

    /// The chance that the town rule keeps worms away from this player.
    pub fn town_no_worms(&self, player: PlayerReader<'_>) -> f64 {
        self.town(player)
            .map_or(0.0, |(town, _)| town.no_worms.map_or(1.0, |chance| chance.value()))
    }

    fn add_bad_luck(&self, player: PlayerReader<'_>, branches: &mut Vec<Branch>) {
        let luck = player.player.luck;
        let Some(bad_luck) = self.bad_luck.filter(|_| luck < 0.0) else { return };
        let share = -luck * bad_luck.chance.value();
        let mut unlucky = Vec::new();
        for branch in branches.iter_mut().filter(|branch| branch.kind == Kind::Hostile) {
            let changed = branch.rate_and_cap.changed(bad_luck.rate, bad_luck.cap, player.world);
            let rate_and_cap = RateAndCap { rate: changed.rate.max(1), ..changed };
            unlucky.push(Branch { chance: branch.chance * share, rate_and_cap, ..*branch });
            branch.chance *= 1.0 - share;
        }
        branches.extend(unlucky);
        branches.sort_by_key(|branch| {
            (branch.kind == Kind::Hostile, branch.rate_and_cap.rate, branch.rate_and_cap.cap)
        });
    }

    /// On a server with a fast base rate the game's own steps can truncate it to 0, which rolls as 1.
    fn rollable(
        &self,
        rate_and_cap: RateAndCap,
        set_by: Option<(&String, &Origin)>,
    ) -> Result<RateAndCap> {
        match set_by {
            _ if rate_and_cap.rate >= 1 => Ok(rate_and_cap),
            _ if self.base.rate < RateAndCap::USUAL_BASE.rate => {
                Ok(RateAndCap { rate: 1, ..rate_and_cap })
            }
            Some((id, origin)) => Err(rate_under_one(id, origin)),
            None => Err(InputError::new("the rule set has no steps, so the rate is under 1")),
        }
    }
}
