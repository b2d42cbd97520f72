//! A Terraria case ready to play.

use crate::model::{Model, Sampler};
use crate::random::{Draw, Stream};
use crate::stats::{Metric, Observation, Spots};
use crate::terraria::case::Case;
use crate::terraria::engine::{Alike, Counts, Fast, Outcomes, Solo, SoloRules, Span, Tick};
use crate::terraria::exact::{AttemptOdds, PossibleSpawns, WARMUP_LIFETIMES, routes};
use crate::terraria::game::{Engine, Lifetime};
use crate::terraria::report::{Measure, Rows, late_warnings};
use crate::terraria::search::SearchArea;

pub struct SpawnModel<'a> {
    case: &'a Case,
    /// Whether every replicate plays on `sites` and `outcomes`, or draws its own terrain.
    is_fixed: bool,
    areas: Vec<[SearchArea<'a>; 2]>,
    outcomes: Vec<[Outcomes; 2]>,
    choice: LoopKind,
    /// In ticks, unless the case gives its own.
    least_warmup: u64,
    metrics: Vec<Metric>,
    measures: Vec<Measure>,
    warnings: Vec<String>,
}

/// The loop that plays a case: for `fast`, the quickest that can.
enum LoopKind {
    Alike { death_chance: f64 },
    Solo(SoloRules),
    Fast,
    Tick,
}

impl LoopKind {
    fn new(case: &Case, possible_spawns: &PossibleSpawns<'_>) -> Self {
        let is_solo = case.players.len() == 1 && case.held_slots.is_none();
        let lifetime = possible_spawns.common_lifetime().filter(|_| is_solo);
        let (most_alive, room) = (possible_spawns.most_alive(), u64::from(case.room));
        match (case.engine, lifetime.map(Lifetime::death_chance)) {
            (Engine::Tick, _) => Self::Tick,
            (Engine::Fast, None) => Self::Fast,
            (Engine::Fast, Some(death_chance))
                if possible_spawns.are_alike() && most_alive < room =>
            {
                Self::Alike { death_chance }
            }
            (Engine::Fast, Some(death_chance)) => {
                Self::Solo(SoloRules::new(case, death_chance, most_alive.min(room) as u32))
            }
        }
    }
}

impl<'a> SpawnModel<'a> {
    pub fn new(case: &'a Case) -> Self {
        let areas = case.areas(&mut crate::random::stream(0, 0));
        let possible_spawns = PossibleSpawns::new(case, &areas);
        let Rows { metrics, measures, .. } = Rows::new(case, &possible_spawns);
        Self {
            case,
            choice: LoopKind::new(case, &possible_spawns),
            is_fixed: possible_spawns.is_fixed(),
            outcomes: outcomes(case, &possible_spawns.routes),
            least_warmup: WARMUP_LIFETIMES * possible_spawns.settling_lifetime(),
            warnings: late_warnings(case, &possible_spawns, &areas),
            areas,
            metrics,
            measures,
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

fn outcomes(case: &Case, routes: &[AttemptOdds]) -> Vec<[Outcomes; 2]> {
    let mut outcomes: Vec<[Outcomes; 2]> =
        case.players.iter().map(|_| Default::default()).collect();
    for AttemptOdds { player_index, kind, table } in routes {
        outcomes[*player_index][*kind as usize] =
            Outcomes::new(table, &case.catalogue, &case.players[*player_index]);
    }
    outcomes
}

impl Model for SpawnModel<'_> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn sampler(&self) -> Box<dyn Sampler + '_> {
        let engine = match &self.choice {
            &LoopKind::Alike { death_chance } => {
                let mut alike = Alike::new(self.case, death_chance);
                alike.learn(&self.outcomes[0]);
                Loop::Alike(alike)
            }
            LoopKind::Solo(rules) => {
                let mut solo = Solo::new(self.case, rules);
                solo.learn(&self.outcomes[0]);
                Loop::Solo(solo)
            }
            LoopKind::Fast => Loop::Fast(Fast::new(self.case)),
            LoopKind::Tick => Loop::Tick(Tick::new(self.case)),
        };
        Box::new(Plays { model: self, engine, counts: Counts::new(self.case) })
    }
}

enum Loop<'a> {
    Alike(Alike<'a>),
    Solo(Solo<'a>),
    Fast(Fast<'a>),
    Tick(Tick<'a>),
}

struct Plays<'a> {
    model: &'a SpawnModel<'a>,
    engine: Loop<'a>,
    counts: Counts,
}

impl Sampler for Plays<'_> {
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]) {
        let (model, case, counts) = (self.model, self.model.case, &mut self.counts);
        let fresh = (!model.is_fixed).then(|| case.areas(stream));
        let span = model.span(stream);
        let fresh_outcomes = || fresh.as_ref().map(|areas| outcomes(case, &routes(case, areas)));
        match &mut self.engine {
            Loop::Tick(tick) => {
                tick.play(fresh.as_ref().unwrap_or(&model.areas), span, counts, stream)
            }
            Loop::Fast(fast) => fast.play(
                fresh_outcomes().as_ref().unwrap_or(&model.outcomes),
                span,
                counts,
                stream,
            ),
            Loop::Alike(alike) => {
                let fresh = fresh_outcomes().inspect(|outcomes| alike.learn(&outcomes[0]));
                alike.play(&fresh.as_ref().unwrap_or(&model.outcomes)[0], span, counts, stream);
            }
            Loop::Solo(solo) => {
                let fresh = fresh_outcomes().inspect(|outcomes| solo.learn(&outcomes[0]));
                solo.play(&fresh.as_ref().unwrap_or(&model.outcomes)[0], span, counts, stream);
            }
        }
        observations
            .iter_mut()
            .zip(&model.measures)
            .for_each(|(observation, measure)| *observation = measure.observe(case, counts));
    }

    fn spots(&self) -> Spots {
        match &self.engine {
            _ if !self.model.case.keeps_spots => Spots::default(),
            Loop::Alike(alike) => alike.outcome_counts.spots(&self.model.outcomes),
            Loop::Solo(solo) => solo.outcome_counts.spots(&self.model.outcomes),
            Loop::Fast(fast) => fast.outcome_counts.spots(&self.model.outcomes),
            Loop::Tick(tick) => tick.spots.clone(),
        }
    }
}
