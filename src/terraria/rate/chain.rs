//! The one evaluator of the rate chain and the town rule, shared by the engines, `explain` and the
//! wiki tables.

use crate::input::{Origin, Result};
use crate::terraria::conditions::Fact;
use crate::terraria::game::{Kind, Situation};
use crate::terraria::rule_set::{Rules, Step, Town};

/// A 1-in-`rate` roll each tick while fewer than `cap` slots are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RateAndCap {
    pub rate: u32,
    pub cap: u32,
}

/// One outcome of the town rule's draw.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub chance: f64,
    pub kind: Kind,
    pub rate_and_cap: RateAndCap,
}

/// An evaluation, with its working shown.
pub struct Trace<'a> {
    /// Each step that fired, and the pace after it.
    pub steps: Vec<(&'a Step, RateAndCap)>,
    /// The pace before any step that looks at the slots or sets a limit.
    pub natural: RateAndCap,
    /// The pace after the last step.
    pub rate_and_cap: RateAndCap,
    pub town: Option<&'a Town>,
    /// Empty when the player is skipped altogether.
    pub branches: Vec<Branch>,
    /// The fewest slots at which any of this could change.
    pub holds_below: f64,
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
    fn apply(&mut self, step: &'a Step, situation: Situation<'_>, slots: f64) -> bool {
        let is_taken = || {
            step.group.is_some()
                && self.steps.iter().any(|(earlier, _)| earlier.group == step.group)
        };
        let limit = step
            .slots_under
            .map_or(f64::INFINITY, |share| f64::from(self.rate_and_cap.cap) * share.0);
        if slots >= limit || !situation.meets_all(&step.when) || is_taken() {
            return false;
        }
        let before = self.rate_and_cap;
        self.rate_and_cap = RateAndCap {
            rate: step.rate.rate(before.rate, situation.world),
            cap: step.cap.cap(before.cap, situation.world),
        };
        self.holds_below = self.holds_below.min(limit);
        self.steps.push((step, self.rate_and_cap));
        self.rate_and_cap.rate != before.rate
    }
}

impl Rules {
    /// Only the steps that look at the slots, applied to any pace.
    pub fn occupancy_effect(
        &self,
        situation: Situation<'_>,
        rate_and_cap: RateAndCap,
        slots: f32,
    ) -> RateAndCap {
        let mut trace = Trace::starting_at(rate_and_cap);
        for (step, _) in self.steps.iter().filter(|(step, _)| step.slots_under.is_some()) {
            trace.apply(step, situation, slots.into());
        }
        trace.rate_and_cap
    }

    /// Fails when the rules leave a rate under 1, which is no roll.
    pub fn evaluate(&self, situation: Situation<'_>, slots: f32) -> Result<Trace<'_>> {
        let (world, slots) = (situation.world, f64::from(slots));
        let mut trace = Trace::starting_at(RateAndCap { rate: 0, cap: 0 });
        if situation.is(Fact::Journey) && world.journey_rate == 0.0 {
            return Ok(trace);
        }
        let mut is_natural = true;
        let mut last_word = self.steps.first().map(|(step, origin)| (&step.id, origin));
        for (step, origin) in &self.steps {
            is_natural &=
                step.slots_under.is_none() && !step.rate.is_limit() && !step.cap.is_limit();
            if trace.apply(step, situation, slots) {
                last_word = Some((&step.id, origin));
            }
            if is_natural {
                trace.natural = trace.rate_and_cap;
            }
        }
        let rate_and_cap = trace.rate_and_cap;
        check_rate(rate_and_cap, last_word)?;
        trace.branches = match self.town(situation) {
            None => vec![Branch { chance: 1.0, kind: Kind::Hostile, rate_and_cap }],
            Some((town, origin)) => {
                trace.town = Some(town);
                let branches = town.branches.iter().map(|branch| {
                    let rate_and_cap = RateAndCap {
                        rate: branch.rate.rate(rate_and_cap.rate, world),
                        cap: branch.cap.cap(rate_and_cap.cap, world),
                    };
                    check_rate(rate_and_cap, Some((&town.id, origin))).map(|()| Branch {
                        chance: branch.chance.value(),
                        kind: branch.kind,
                        rate_and_cap,
                    })
                });
                branches.collect::<Result<_>>()?
            }
        };
        let caps = trace.branches.iter().map(|branch| f64::from(branch.rate_and_cap.cap));
        trace.holds_below = caps.filter(|&cap| slots < cap).fold(trace.holds_below, f64::min);
        Ok(trace)
    }

    fn town(&self, situation: Situation<'_>) -> Option<&(Town, Origin)> {
        if situation.player.town_npcs == 0
            || self.version.town_rule_off.iter().any(|&condition| situation.meets(condition))
        {
            return None;
        }
        self.towns.iter().find(|(town, _)| situation.meets_all(&town.when))
    }

    pub fn town_rule_is_on(&self, situation: Situation<'_>) -> bool {
        self.town(situation).is_some()
    }
}

fn check_rate(rate_and_cap: RateAndCap, set_by: Option<(&String, &Origin)>) -> Result<()> {
    match set_by {
        _ if rate_and_cap.rate >= 1 => Ok(()),
        Some((id, origin)) => Err(origin
            .error(format!("`{id}` leaves a rate under 1, and a roll needs at least 1 in 1"))
            .under("rate")),
        None => {
            Err(crate::input::InputError::new("the rule set has no steps, so the rate is under 1"))
        }
    }
}
