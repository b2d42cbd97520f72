//! A Terraria case ready to play.

use super::case::Case;
use super::engine::{Alike, Counts, Fast, Outcomes, Solo, SoloRules, Span, Tick};
use super::metrics::Rows;
use super::prospect::{self, Prospect, Route, WARMUP_LIFETIMES};
use super::reading::Reading;
use super::search::Site;
use super::units::Lifetime;
use super::vocabulary::Engine;
use crate::model::{Model, Sampler};
use crate::random::{Draw, Stream};
use crate::stats::{Metric, Observation, Spots};

pub struct Farm<'a> {
    case: &'a Case,
    /// Whether every replicate plays on `sites` and `outcomes`, or draws its own terrain.
    is_fixed: bool,
    sites: Vec<[Site<'a>; 2]>,
    outcomes: Vec<[Outcomes; 2]>,
    choice: Choice,
    /// In ticks, unless the case gives its own.
    least_warmup: u64,
    metrics: Vec<Metric>,
    readings: Vec<Reading>,
    warnings: Vec<String>,
}

/// The loop that plays a case: for `fast`, the quickest that can.
enum Choice {
    Alike { death_chance: f64 },
    Solo(SoloRules),
    Fast,
    Tick,
}

impl Choice {
    fn new(case: &Case, prospect: &Prospect<'_>) -> Self {
        let is_solo = case.players.len() == 1 && case.held_slots.is_none();
        let lifetime = prospect.common_lifetime().filter(|_| is_solo);
        let (most_alive, room) = (prospect.most_alive(), u64::from(case.room));
        match (case.engine, lifetime.map(Lifetime::death_chance)) {
            (Engine::Tick, _) => Self::Tick,
            (Engine::Fast, None) => Self::Fast,
            (Engine::Fast, Some(death_chance)) if prospect.are_alike() && most_alive < room => {
                Self::Alike { death_chance }
            }
            (Engine::Fast, Some(death_chance)) => {
                Self::Solo(SoloRules::new(case, death_chance, most_alive.min(room) as u32))
            }
        }
    }
}

impl<'a> Farm<'a> {
    pub fn new(case: &'a Case) -> Self {
        let sites = case.sites(&mut crate::random::stream(0, 0));
        let prospect = Prospect::new(case, &sites);
        let Rows { metrics, readings, .. } = Rows::new(case, &prospect);
        Self {
            case,
            choice: Choice::new(case, &prospect),
            is_fixed: prospect.is_fixed(),
            outcomes: outcomes(case, &prospect.routes),
            least_warmup: WARMUP_LIFETIMES * prospect.settling_lifetime(),
            warnings: super::notes::late_warnings(case, &prospect, &sites),
            sites,
            metrics,
            readings,
        }
    }

    /// A random 10 to 20 lifetimes keeps fixed lifetimes from marching in step across plays.
    fn span(&self, stream: &mut Stream) -> Span {
        let random = self.least_warmup + stream.below(self.least_warmup as usize + 1) as u64;
        Span {
            warmup: self.case.warmup.map_or(random, |warmup| warmup.0),
            measured: self.case.duration.0,
        }
    }
}

fn outcomes(case: &Case, routes: &[Route]) -> Vec<[Outcomes; 2]> {
    let mut outcomes: Vec<[Outcomes; 2]> =
        case.players.iter().map(|_| Default::default()).collect();
    for Route { seat, kind, table } in routes {
        outcomes[*seat][*kind as usize] =
            Outcomes::new(table, &case.catalogue, &case.players[*seat]);
    }
    outcomes
}

impl Model for Farm<'_> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn sampler(&self) -> Box<dyn Sampler + '_> {
        let engine = match &self.choice {
            &Choice::Alike { death_chance } => {
                let mut alike = Alike::new(self.case, death_chance);
                alike.learn(&self.outcomes[0]);
                Running::Alike(alike)
            }
            Choice::Solo(rules) => {
                let mut solo = Solo::new(self.case, rules);
                solo.learn(&self.outcomes[0]);
                Running::Solo(solo)
            }
            Choice::Fast => Running::Fast(Fast::new(self.case)),
            Choice::Tick => Running::Tick(Tick::new(self.case)),
        };
        Box::new(Plays { farm: self, engine, counts: Counts::new(self.case) })
    }
}

enum Running<'a> {
    Alike(Alike<'a>),
    Solo(Solo<'a>),
    Fast(Fast<'a>),
    Tick(Tick<'a>),
}

struct Plays<'a> {
    farm: &'a Farm<'a>,
    engine: Running<'a>,
    counts: Counts,
}

impl Sampler for Plays<'_> {
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]) {
        let (farm, case, counts) = (self.farm, self.farm.case, &mut self.counts);
        let fresh = (!farm.is_fixed).then(|| case.sites(stream));
        let span = farm.span(stream);
        let fresh_outcomes =
            || fresh.as_ref().map(|sites| outcomes(case, &prospect::routes(case, sites)));
        match &mut self.engine {
            Running::Tick(tick) => {
                tick.play(fresh.as_ref().unwrap_or(&farm.sites), span, counts, stream)
            }
            Running::Fast(fast) => {
                fast.play(fresh_outcomes().as_ref().unwrap_or(&farm.outcomes), span, counts, stream)
            }
            Running::Alike(alike) => {
                let fresh = fresh_outcomes().inspect(|outcomes| alike.learn(&outcomes[0]));
                alike.play(&fresh.as_ref().unwrap_or(&farm.outcomes)[0], span, counts, stream);
            }
            Running::Solo(solo) => {
                let fresh = fresh_outcomes().inspect(|outcomes| solo.learn(&outcomes[0]));
                solo.play(&fresh.as_ref().unwrap_or(&farm.outcomes)[0], span, counts, stream);
            }
        }
        observations
            .iter_mut()
            .zip(&farm.readings)
            .for_each(|(observation, reading)| *observation = reading.observe(case, counts));
    }

    fn spots(&self) -> Spots {
        match &self.engine {
            _ if !self.farm.case.keeps_spots => Spots::default(),
            Running::Alike(alike) => alike.ledger.spots(&self.farm.outcomes),
            Running::Solo(solo) => solo.ledger.spots(&self.farm.outcomes),
            Running::Fast(fast) => fast.ledger.spots(&self.farm.outcomes),
            Running::Tick(tick) => tick.spots.clone(),
        }
    }
}
