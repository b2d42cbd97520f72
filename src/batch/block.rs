//! A block: the replicates that one thread plays in one go.

use std::ops::Range;

use crate::model::{Model, Sampler};
use crate::random::{self, Stream};
use crate::stats::{Observation, Recorder, Tally};

/// A model, and the seed that its replicates' streams come from.
#[derive(Clone, Copy)]
pub struct Seeded<'a> {
    pub model: &'a dyn Model,
    pub seed: u64,
}

/// The tallies of the same replicates of a case and of its baseline, if it has one.
#[derive(Clone, Default)]
pub struct Tallies {
    pub own: Tally,
    pub baseline: Tally,
}

impl Tallies {
    pub fn empty(case: Seeded<'_>, baseline: Option<Seeded<'_>>) -> Self {
        let baseline_metrics = baseline.map_or(&[][..], |baseline| baseline.model.metrics());
        Self {
            own: Tally::new(case.model.metrics(), baseline_metrics),
            baseline: Tally::new(baseline_metrics, &[]),
        }
    }

    pub fn merged(self, other: Self) -> Self {
        Self { own: self.own.merged(other.own), baseline: self.baseline.merged(other.baseline) }
    }
}

/// A sampler, and the observations of the replicates that it played last.
struct Side<'a> {
    sampler: Box<dyn Sampler + 'a>,
    seed: u64,
    metrics: usize,
    streams: Vec<Stream>,
    observations: Vec<Observation>,
}

impl<'a> Side<'a> {
    fn new(Seeded { model, seed }: Seeded<'a>) -> Self {
        let metrics = model.metrics().len();
        Self { sampler: model.sampler(), seed, metrics, streams: vec![], observations: vec![] }
    }

    fn play(&mut self, replicates: Range<u64>) {
        self.streams.clear();
        self.streams.extend(replicates.map(|replicate| random::stream(self.seed, replicate)));
        self.observations.resize(self.streams.len() * self.metrics, Observation::default());
        self.sampler.replicates(&mut self.streams, &mut self.observations);
    }

    fn observed(&self, lane: usize) -> &[Observation] {
        &self.observations[lane * self.metrics..][..self.metrics]
    }
}

/// How many replicates to hand to the samplers at once.
pub fn lanes(case: Seeded<'_>, baseline: Option<Seeded<'_>>) -> usize {
    case.model.lanes().max(baseline.map_or(1, |baseline| baseline.model.lanes()))
}

/// The baseline's replicates are played again beside each case, so that none need be stored.
pub fn play(
    case: Seeded<'_>,
    baseline: Option<Seeded<'_>>,
    replicates: Range<u64>,
    blank: Tallies,
) -> Tallies {
    let lanes = lanes(case, baseline);
    let mut own = Side::new(case);
    let mut baseline = baseline.map(Side::new);
    let mut own_tally = Recorder::new(blank.own);
    let mut baseline_tally = Recorder::new(blank.baseline);
    for first in replicates.clone().step_by(lanes) {
        let together = first..replicates.end.min(first + lanes as u64);
        own.play(together.clone());
        if let Some(baseline) = &mut baseline {
            baseline.play(together.clone());
        }
        for lane in 0..together.count() {
            let paired = baseline.as_ref().map_or(&[][..], |baseline| baseline.observed(lane));
            own_tally.add(own.observed(lane), paired);
            baseline_tally.add(paired, &[]);
        }
    }
    Tallies {
        own: Tally { spots: own.sampler.spots(), ..own_tally.finish() },
        baseline: baseline_tally.finish(),
    }
}
