//! A Terraria case ready to play.

use crate::model::{Key, Model, Sampler};
use crate::random::{Draw, Stream, stream};
use crate::stats::{Metric, Observation, Spots};
use crate::terraria::case::Case;
use crate::terraria::choice::Choosers;
use crate::terraria::engine::{Counts, EventQueue, OutcomeTables, Span, Tick, outcome_tables};
use crate::terraria::exact::{AttemptOdds, PossibleSpawns, SteadyState, WARMUP_LIFETIMES};
use crate::terraria::game::Engine;
use crate::terraria::report::{Measure, Rows, late_warnings, why_never};
use crate::terraria::spawner::Spawner;

/// A case with its exact odds and its rows worked out.
pub struct SpawnModel<'a> {
    case: &'a Case,
    /// On generated terrain these are of one sample, and each replicate makes its own.
    spawners: Vec<Spawner<'a>>,
    possible: PossibleSpawns<'a>,
    metrics: Vec<Metric>,
    measures: Vec<Measure>,
}

impl<'a> SpawnModel<'a> {
    pub fn new(case: &'a Case) -> Self {
        let spawners = Spawner::all(case, &mut stream(0, 0));
        let possible = PossibleSpawns::new(case, &spawners);
        let steady = SteadyState::new(&possible, &spawners);
        let Rows { metrics, measures, .. } = Rows::new(&possible, &steady, &spawners);
        Self { case, spawners, possible, metrics, measures }
    }

    /// A random 10 to 20 lifetimes keeps fixed lifetimes from marching in step across plays.
    fn span(&self, least_warmup: u64, stream: &mut Stream) -> Span {
        let random = least_warmup + stream.below(least_warmup as usize + 1) as u64;
        Span {
            warmup: self.case.warmup.map_or(random, |warmup| warmup.0),
            measured: self.case.duration.0,
        }
    }
}

impl Model for SpawnModel<'_> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn warnings(&self) -> Vec<String> {
        late_warnings(&self.possible, &self.spawners).iter().map(ToString::to_string).collect()
    }

    fn why_never(&self, key: &Key) -> Option<String> {
        let row = self.metrics.iter().position(|metric| metric.is(&key.metric, &key.subject))?;
        let is_never = self.metrics[row].certain && self.measures[row].is_zero_when_certain();
        is_never.then(|| why_never(key, &self.possible, &self.spawners)).flatten()
    }

    fn sampler(&self) -> Box<dyn Sampler + '_> {
        let case = self.case;
        // Slime rain's roll changes with every hundredth of a slot, which leaves few ticks to jump over.
        let chosen = if case.engine == Engine::Tick || !self.possible.slime_rain.is_empty() {
            Loop::Tick(Tick::new(case))
        } else {
            Loop::EventQueue(
                EventQueue::new(case),
                outcome_tables(&self.possible.attempts, &case.players),
            )
        };
        let least_warmup = WARMUP_LIFETIMES * self.possible.settling_lifetime();
        Box::new(Plays {
            model: self,
            chosen,
            least_warmup,
            choosers: Choosers::default(),
            counts: Counts::new(case),
        })
    }
}

enum Loop<'a> {
    EventQueue(EventQueue<'a>, OutcomeTables<'a>),
    Tick(Tick<'a>),
}

struct Plays<'a> {
    model: &'a SpawnModel<'a>,
    chosen: Loop<'a>,
    /// In ticks, unless the case gives its own.
    least_warmup: u64,
    /// Walks of the choice table hold from one generated terrain to the next.
    choosers: Choosers,
    counts: Counts,
}

impl Sampler for Plays<'_> {
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]) {
        let Self { model, counts, .. } = self;
        let case = model.case;
        let fresh = (!case.has_fixed_terrain()).then(|| Spawner::all(case, stream));
        let attempts =
            fresh.as_ref().map(|spawners| AttemptOdds::all(spawners, &mut self.choosers));
        let reachable = attempts
            .as_ref()
            .zip(fresh.as_ref())
            .map(|(attempts, spawners)| Measure::reachable(attempts, spawners));
        let span = model.span(self.least_warmup, stream);
        match (&mut self.chosen, &attempts) {
            (Loop::Tick(tick), _) => {
                tick.play(fresh.as_ref().unwrap_or(&model.spawners), span, counts, stream)
            }
            (Loop::EventQueue(queue, tables), None) => queue.play(tables, span, counts, stream),
            (Loop::EventQueue(queue, _), Some(attempts)) => {
                queue.play(&mut outcome_tables(attempts, &case.players), span, counts, stream);
            }
        }
        for (observation, measure) in observations.iter_mut().zip(&model.measures) {
            let on_this_terrain =
                reachable.as_ref().filter(|_| matches!(measure, Measure::Reachable(_)));
            *observation = on_this_terrain.unwrap_or(measure).observe(case, counts);
        }
    }

    fn spots(&self) -> Spots {
        let mut spots = Spots::default();
        match &self.chosen {
            _ if !self.model.case.keeps_spots => {}
            Loop::EventQueue(_, tables) => {
                for outcomes in tables.iter().flatten().flatten() {
                    outcomes.add_spots_to(&mut spots);
                }
            }
            Loop::Tick(tick) => spots = tick.spots.clone(),
        }
        spots
    }
}
