//! The one evaluator of the rate chain and the town rule, shared by the engines, `explain` and the
//! wiki tables.

use super::{Fact, Rules, Step, Town};
use crate::input::{Origin, Result};
use crate::terraria::state::Situation;
use crate::terraria::vocabulary::Kind;

/// A 1-in-`rate` roll each tick while fewer than `cap` slots are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub rate: u32,
    pub cap: u32,
}

/// One outcome of the town rule's draw.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub chance: f64,
    pub kind: Kind,
    pub pace: Pace,
}

/// An evaluation, with its working shown.
pub struct Trace<'a> {
    /// Each step that fired, and the pace after it.
    pub steps: Vec<(&'a Step, Pace)>,
    /// The pace before any step that looks at the slots or sets a limit.
    pub natural: Pace,
    pub town: Option<&'a Town>,
    /// Empty when the player is skipped altogether.
    pub branches: Vec<Branch>,
    /// The fewest slots at which any of this could change.
    pub holds_below: f64,
}

impl Rules {
    /// Fails when the rules leave a rate under 1, which is no roll.
    pub fn evaluate(&self, situation: Situation<'_>, slots: f32) -> Result<Trace<'_>> {
        let (world, slots) = (situation.world, f64::from(slots));
        let mut pace = Pace { rate: 0, cap: 0 };
        let mut trace = Trace {
            steps: Vec::new(),
            natural: pace,
            town: None,
            branches: Vec::new(),
            holds_below: f64::INFINITY,
        };
        if situation.is(Fact::Journey) && world.journey_rate == 0.0 {
            return Ok(trace);
        }
        let mut is_natural = true;
        let mut last_word = self.steps.first().map(|(step, origin)| (&step.id, origin));
        for (step, origin) in &self.steps {
            is_natural &=
                step.slots_under.is_none() && !step.rate.is_limit() && !step.cap.is_limit();
            let is_taken = || {
                step.group.is_some()
                    && trace.steps.iter().any(|(earlier, _)| earlier.group == step.group)
            };
            if !situation.meets_all(&step.when) || is_taken() {
                continue;
            }
            if let Some(share) = step.slots_under {
                let limit = f64::from(pace.cap) * share.0;
                if slots >= limit {
                    continue;
                }
                trace.holds_below = trace.holds_below.min(limit);
            }
            let after =
                Pace { rate: step.rate.rate(pace.rate, world), cap: step.cap.cap(pace.cap, world) };
            if after.rate != pace.rate {
                last_word = Some((&step.id, origin));
            }
            pace = after;
            trace.steps.push((step, pace));
            if is_natural {
                trace.natural = pace;
            }
        }
        check_rate(pace, last_word)?;
        trace.branches = match self.town(situation) {
            None => vec![Branch { chance: 1.0, kind: Kind::Hostile, pace }],
            Some((town, origin)) => {
                trace.town = Some(town);
                let branches = town.branches.iter().map(|branch| {
                    let pace = Pace {
                        rate: branch.rate.rate(pace.rate, world),
                        cap: branch.cap.cap(pace.cap, world),
                    };
                    check_rate(pace, Some((&town.id, origin))).map(|()| Branch {
                        chance: branch.chance.value(),
                        kind: branch.kind,
                        pace,
                    })
                });
                branches.collect::<Result<_>>()?
            }
        };
        let caps = trace.branches.iter().map(|branch| f64::from(branch.pace.cap));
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

fn check_rate(pace: Pace, set_by: Option<(&String, &Origin)>) -> Result<()> {
    match set_by {
        _ if pace.rate >= 1 => Ok(()),
        Some((id, origin)) => Err(origin
            .error(format!("`{id}` leaves a rate under 1, and a roll needs at least 1 in 1"))
            .under("rate")),
        None => {
            Err(crate::input::InputError::new("the rule set has no steps, so the rate is under 1"))
        }
    }
}
