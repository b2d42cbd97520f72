//! Blocks of replicates on rayon, shards, and the precision target.
//!
//! A replicate's stream depends on its seed and index alone and tallies are integers, so how the
//! work is cut up never shows in the results.

mod shard;
mod target;

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
pub use shard::Shard;
pub use target::Target;

use crate::model::{Model, Setup};
use crate::stats::{Metric, Observation, Tally};

/// Long enough to hide the cost of starting a block, short enough to keep every core busy.
const BLOCK_NANOSECONDS: u64 = 4_000_000;
/// Progress is recorded after about this much work on each thread.
const STRIDE_NANOSECONDS: u64 = 250_000_000;

pub struct Job {
    pub setup: Box<dyn Setup>,
    pub seed: u64,
    pub target: Target,
}

/// How far one case has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The replicates still to play in this round.
    pub left: Range<u64>,
    /// Empty until the case has begun.
    pub metrics: Vec<Metric>,
    pub warnings: Vec<String>,
    pub tally: Tally,
}

/// Work is counted in the nanoseconds of [`Setup::cost`].
pub trait Watcher: Sync {
    fn planned(&self, _work: u64) {}
    fn played(&self, _work: u64) {}
    /// Progress has been recorded, so this is a good moment for a checkpoint.
    fn recorded(&self, _batch: &Batch<'_>) {}
}

pub struct Unwatched;

impl Watcher for Unwatched {}

pub struct Batch<'a> {
    jobs: &'a [Job],
    /// The case that every other is paired with.
    baseline: Option<usize>,
    progress: Vec<Mutex<Progress>>,
}

impl<'a> Batch<'a> {
    pub fn new(jobs: &'a [Job], baseline: Option<usize>, shard: Shard) -> Self {
        let common = baseline.and_then(|_| jobs.iter().map(|job| job.target.replicates).max());
        let start = |(index, job): (usize, &Job)| {
            let replicates = common.unwrap_or(job.target.replicates);
            let left = if job.target.precision.is_some() {
                shard.whole_case(index, replicates)
            } else {
                shard.share_of(replicates)
            };
            Mutex::new(Progress { left, ..Progress::default() })
        };
        Self { jobs, baseline, progress: jobs.iter().enumerate().map(start).collect() }
    }

    /// Continues from a [`Self::snapshot`] of the same jobs.
    pub fn resume(&mut self, snapshot: Vec<Progress>) {
        self.progress = snapshot.into_iter().map(Mutex::new).collect();
    }

    pub fn snapshot(&self) -> Vec<Progress> {
        (0..self.jobs.len()).map(|case| self.progress(case).clone()).collect()
    }

    fn progress(&self, case: usize) -> MutexGuard<'_, Progress> {
        self.progress[case].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cost(&self, case: usize) -> u64 {
        self.jobs[case].setup.cost()
            + self.paired_with(case).map_or(0, |baseline| baseline.setup.cost())
    }

    fn paired_with(&self, case: usize) -> Option<&'a Job> {
        self.baseline.filter(|&baseline| baseline != case).map(|baseline| &self.jobs[baseline])
    }

    pub fn work_left(&self) -> u64 {
        let work = |case: usize| {
            let left = self.progress(case).left.clone();
            (left.end - left.start).saturating_mul(self.cost(case))
        };
        (0..self.jobs.len()).map(work).fold(0, u64::saturating_add)
    }

    /// Plays round after round until every case is precise enough or at its cap. The work of the
    /// first round is for the caller to announce.
    pub fn run(self, watcher: &dyn Watcher) -> Vec<Progress> {
        let baseline = self.baseline.map(|baseline| self.jobs[baseline].setup.prepare());
        loop {
            (0..self.jobs.len())
                .into_par_iter()
                .with_max_len(16)
                .for_each(|case| self.play_round(case, baseline.as_deref(), watcher));
            if !self.plan_round() {
                return self
                    .progress
                    .into_iter()
                    .map(|progress| progress.into_inner().unwrap_or_else(PoisonError::into_inner))
                    .collect();
            }
            watcher.planned(self.work_left());
        }
    }

    /// Returns whether there is more to do. Paired cases all go as far as the neediest.
    fn plan_round(&self) -> bool {
        let wanted: Vec<u64> = self
            .jobs
            .iter()
            .enumerate()
            .map(|(case, job)| job.target.wanted(&self.progress(case)))
            .collect();
        let common = self.baseline.and_then(|_| wanted.iter().copied().max());
        let extend = |(case, &wanted): (usize, &u64)| {
            let left = &mut self.progress(case).left;
            left.end = left.end.max(common.unwrap_or(wanted));
            !left.is_empty()
        };
        wanted.iter().enumerate().map(extend).filter(|&more| more).count() > 0
    }

    fn play_round(&self, case: usize, baseline: Option<&dyn Model>, watcher: &dyn Watcher) {
        let mut left = self.progress(case).left.clone();
        if left.is_empty() {
            return;
        }
        let (job, cost) = (&self.jobs[case], self.cost(case).max(1));
        let model = job.setup.prepare();
        let twin = baseline
            .zip(self.paired_with(case))
            .map(|(model, job)| Seeded { model, seed: job.seed });
        let blank = Tally::new(model.metrics(), twin.map_or(&[], |twin| twin.model.metrics()));
        let block = (BLOCK_NANOSECONDS / cost).max(1);
        let stride = (STRIDE_NANOSECONDS / (block * cost)).max(2)
            * rayon::current_num_threads() as u64
            * block;
        while !left.is_empty() {
            let end = left.end.min(left.start + stride);
            let play = |index: u64| {
                let replicates =
                    left.start + index * block..end.min(left.start + (index + 1) * block);
                let tally = play_block(
                    Seeded { model: &*model, seed: job.seed },
                    twin,
                    replicates,
                    blank.clone(),
                );
                watcher.played(tally.replicates * cost);
                tally
            };
            let blocks = (end - left.start).div_ceil(block) as usize;
            let tally = (0..blocks)
                .into_par_iter()
                .with_max_len(1)
                .map(|index| play(index as u64))
                .reduce(Tally::default, Tally::merged);
            left.start = end;
            let mut progress = self.progress(case);
            if progress.metrics.is_empty() {
                (progress.metrics, progress.warnings) =
                    (model.metrics().to_vec(), model.warnings());
            }
            (progress.left, progress.tally) =
                (left.clone(), std::mem::take(&mut progress.tally).merged(tally));
            drop(progress);
            watcher.recorded(self);
        }
    }
}

#[derive(Clone, Copy)]
struct Seeded<'a> {
    model: &'a dyn Model,
    seed: u64,
}

/// The baseline's replicates are played again beside each case, so that none need be stored.
fn play_block(
    case: Seeded<'_>,
    baseline: Option<Seeded<'_>>,
    replicates: Range<u64>,
    mut tally: Tally,
) -> Tally {
    let mut samplers: Vec<_> = [Some(case), baseline]
        .into_iter()
        .flatten()
        .map(|side| (side.model.sampler(), side.seed))
        .collect();
    let mut observations = [Some(case), baseline].map(|side| {
        vec![Observation::default(); side.map_or(0, |side| side.model.metrics().len())]
    });
    for replicate in replicates {
        for ((sampler, seed), observations) in samplers.iter_mut().zip(&mut observations) {
            sampler.replicate(&mut crate::random::stream(*seed, replicate), observations);
        }
        tally.add(&observations[0], &observations[1]);
    }
    Tally { spots: samplers[0].0.spots(), ..tally }
}
