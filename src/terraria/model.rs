//! A Terraria case ready to play.

use std::slice;

use crate::model::{Key, Model, Sampler};
use crate::random::{Draw, Stream, stream};
use crate::stats::{Metric, Observation, Spots};
use crate::terraria::case::Case;
use crate::terraria::choice::Choosers;
use crate::terraria::engine::{EventQueue, Landed, Lanes, Loop, Outcomes, Play, Span, Tick};
use crate::terraria::exact::{
    AttemptOdds, PossibleSpawns, SteadyState, WARMUP_LIFETIMES, slime_rain_odds,
};
use crate::terraria::report::{Measure, Rows, late_warnings, why_never};
use crate::terraria::spawner::Spawner;

/// A case with its exact odds and its rows worked out.
pub struct SpawnModel<'a> {
    case: &'a Case,
    /// On generated terrain these three are of one sample, and each replicate makes its own.
    spawners: Vec<Spawner<'a>>,
    possible: PossibleSpawns<'a>,
    outcomes: Outcomes<'a>,
    chosen: Loop,
    /// In ticks, unless the case gives its own.
    least_warmup: u64,
    metrics: Vec<Metric>,
    measures: Vec<Measure>,
}

impl<'a> SpawnModel<'a> {
    pub fn new(case: &'a Case) -> Self {
        let spawners = Spawner::all(case, &mut stream(0, 0));
        let possible = PossibleSpawns::new(case, &spawners);
        let steady = SteadyState::new(&possible, &spawners);
        let Rows { metrics, measures, .. } = Rows::new(&possible, &steady, &spawners);
        let outcomes = Outcomes::new(case, &possible.attempts, &possible.slime_rain);
        let chosen = Loop::for_case(&possible, &outcomes);
        let least_warmup = WARMUP_LIFETIMES * possible.settling_lifetime();
        Self { case, spawners, possible, outcomes, chosen, least_warmup, metrics, measures }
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

    fn lanes(&self) -> usize {
        match &self.chosen {
            Loop::Lanes(lanes) => lanes.width(),
            Loop::EventQueue | Loop::Tick => 1,
        }
    }

    fn sampler(&self) -> Box<dyn Sampler + '_> {
        Box::new(Plays {
            model: self,
            plays: Vec::new(),
            landed: Landed::default(),
            tick: Tick::new(self.case),
            choosers: Choosers::default(),
        })
    }
}

/// One thread's working memory.
struct Plays<'a> {
    model: &'a SpawnModel<'a>,
    /// One for each replicate that is played at once.
    plays: Vec<Play>,
    landed: Landed,
    tick: Tick<'a>,
    /// Walks of the choice table hold from one generated terrain to the next.
    choosers: Choosers,
}

impl Plays<'_> {
    fn play_in_lanes(
        &mut self,
        lanes: &Lanes,
        streams: &mut [Stream],
        observations: &mut [Observation],
    ) {
        let model = self.model;
        self.plays.resize_with(streams.len(), || Play::new(model.case));
        let spans: Vec<Span> = streams.iter_mut().map(|stream| model.span(stream)).collect();
        lanes.play(&model.outcomes, &spans, &mut self.plays, streams);
        let observations = observations.chunks_mut(model.measures.len());
        for ((play, stream), observations) in self.plays.iter_mut().zip(streams).zip(observations) {
            model.outcomes.finish(play, &mut self.landed, stream);
            for (observation, measure) in observations.iter_mut().zip(&model.measures) {
                *observation = measure.observe(model.case, &play.counts);
            }
        }
    }

    /// By `tick` or the event queue, on a terrain of its own if the case's is generated.
    fn play_alone(&mut self, stream: &mut Stream, observations: &mut [Observation]) {
        let Self { model, choosers, .. } = self;
        let case = model.case;
        self.plays.resize_with(1, || Play::new(case));
        let play = &mut self.plays[0];
        let fresh = (!case.has_fixed_terrain()).then(|| Spawner::all(case, stream));
        let spawners = fresh.as_ref().unwrap_or(&model.spawners);
        let attempts = fresh.as_ref().map(|spawners| AttemptOdds::all(spawners, choosers));
        let span = model.span(stream);
        if let Loop::Tick = model.chosen {
            self.tick.play(spawners, span, &mut play.counts, stream);
        } else {
            let fresh_outcomes = attempts.as_ref().map(|attempts| {
                Outcomes::new(case, attempts, &slime_rain_odds(spawners, choosers))
            });
            let outcomes = fresh_outcomes.as_ref().unwrap_or(&model.outcomes);
            EventQueue::play(outcomes, spawners, span, play, stream);
            outcomes.finish(play, &mut self.landed, stream);
        }
        let reachable = attempts.map(|attempts| Measure::reachable(&attempts, spawners));
        for (observation, measure) in observations.iter_mut().zip(&model.measures) {
            let on_this_terrain =
                reachable.as_ref().filter(|_| matches!(measure, Measure::Reachable(_)));
            *observation = on_this_terrain.unwrap_or(measure).observe(case, &play.counts);
        }
    }
}

impl Sampler for Plays<'_> {
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]) {
        self.replicates(slice::from_mut(stream), observations);
    }

    fn replicates(&mut self, streams: &mut [Stream], observations: &mut [Observation]) {
        let model = self.model;
        if let Loop::Lanes(lanes) = &model.chosen {
            return self.play_in_lanes(lanes, streams, observations);
        }
        let observations = observations.chunks_mut(model.measures.len());
        for (stream, observations) in streams.iter_mut().zip(observations) {
            self.play_alone(stream, observations);
        }
    }

    fn spots(&self) -> Spots {
        match self.model.chosen {
            _ if !self.model.case.keeps_spots => Spots::default(),
            Loop::Tick => self.tick.spots.clone(),
            Loop::Lanes(_) | Loop::EventQueue => self.model.outcomes.spots(&self.landed),
        }
    }
}

#[cfg(test)]
mod tests;
