//! The few cases that are played side by side.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::block::{self, Seeded, Tallies};
use super::progress::{BaselineTally, Progress};
use super::target::Target;
use crate::model::{Key, Model, Setup};
use crate::stats::Tally;

/// Long enough to hide the cost of starting a block, short enough to keep every core busy.
const BLOCK_NANOSECONDS: u64 = 16_000_000;
/// Progress is recorded after about this much work on each thread.
const STRIDE_NANOSECONDS: u64 = 250_000_000;

/// One case to play.
pub struct Job {
    pub setup: Box<dyn Setup>,
    pub seed: u64,
    pub target: Target,
    /// The rows that a reader will see first, and so needs a reason for if they are zero.
    pub shown: Vec<Key>,
}

/// Hears how a window is going. Work is counted in the nanoseconds of [`Setup::cost`].
pub trait Watcher: Sync {
    /// A precision target has asked for more.
    fn planned(&self, _work: u64) {}
    fn played(&self, _work: u64) {}
    /// Progress has been recorded, so this is a good moment for a checkpoint.
    fn recorded(&self, _window: &Window<'_>) {}
}

/// The watcher of a run that nobody follows.
pub struct Unwatched;

impl Watcher for Unwatched {}

/// The baselines of a window's cases. Paired cases all stop together, so the caller decides when.
pub struct Pairing<'a> {
    pub baselines: Vec<&'a Job>,
    /// For each case, an index into `baselines`.
    pub of_case: Vec<Option<usize>>,
}

/// Consecutive cases of a scenario, each with its progress.
pub struct Window<'a> {
    jobs: Vec<&'a Job>,
    pairing: Option<Pairing<'a>>,
    progress: Vec<Mutex<Progress>>,
}

impl<'a> Window<'a> {
    /// `start` has the replicates that each job is to play, and what it has played before.
    pub fn new(jobs: Vec<&'a Job>, pairing: Option<Pairing<'a>>, start: Vec<Progress>) -> Self {
        Self { jobs, pairing, progress: start.into_iter().map(Mutex::new).collect() }
    }

    /// The progress of each case, from which [`Self::new`] can go on.
    pub fn snapshot(&self) -> Vec<Progress> {
        (0..self.jobs.len()).map(|case| self.progress(case).clone()).collect()
    }

    fn progress(&self, case: usize) -> MutexGuard<'_, Progress> {
        self.progress[case].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays every case's replicates and, unless cases are paired, as many more as its target needs.
    pub fn play(self, watcher: &dyn Watcher) -> Vec<Progress> {
        let baselines = self.pairing.as_ref().map_or(&[][..], |pairing| &pairing.baselines);
        let models: Vec<Box<dyn Model>> =
            baselines.par_iter().map(|baseline| baseline.setup.prepare()).collect();
        (0..self.jobs.len()).into_par_iter().with_max_len(1).for_each(|case| {
            let baseline = self.pairing.as_ref().and_then(|pairing| pairing.of_case[case]);
            let baseline = baseline.map(|index| (baselines[index], &*models[index]));
            self.play_case(case, baseline, watcher);
        });
        let unlocked = self.progress.into_iter().map(Mutex::into_inner);
        unlocked.map(|progress| progress.unwrap_or_else(PoisonError::into_inner)).collect()
    }

    /// Asks for more replicates if the case's own target needs them. Returns whether any are left.
    fn plan_round(&self, case: usize, watcher: &dyn Watcher) -> bool {
        let mut progress = self.progress(case);
        // A case that has not begun and has nothing to play belongs to another shard.
        if progress.left.is_empty() && progress.has_begun() && self.pairing.is_none() {
            let job = self.jobs[case];
            let more = job.target.wanted(&progress).saturating_sub(progress.left.end);
            progress.left.end += more;
            watcher.planned(more.saturating_mul(job.setup.cost()));
        }
        !progress.left.is_empty()
    }

    fn play_case(&self, case: usize, baseline: Option<(&Job, &dyn Model)>, watcher: &dyn Watcher) {
        if !self.plan_round(case, watcher) {
            return;
        }
        let job = self.jobs[case];
        let model = job.setup.prepare();
        let own = Seeded { model: &*model, seed: job.seed };
        let own_cost = job.setup.cost();
        let cost = (own_cost + baseline.map_or(0, |(job, _)| job.setup.cost())).max(1);
        let baseline = baseline.map(|(job, model)| Seeded { model, seed: job.seed });
        if !self.progress(case).has_begun() {
            let left = self.progress(case).left.clone();
            let described = Progress { left, ..describe(job, own, baseline) };
            *self.progress(case) = described;
        }

        let empty = Tallies::empty(own, baseline);
        let lanes = block::lanes(own, baseline) as u64;
        let block = (BLOCK_NANOSECONDS / cost).max(1).next_multiple_of(lanes);
        let blocks_a_thread = (STRIDE_NANOSECONDS / block.saturating_mul(cost)).max(2);
        let stride = blocks_a_thread * rayon::current_num_threads() as u64 * block;
        while self.plan_round(case, watcher) {
            let left = self.progress(case).left.clone();
            let end = left.end.min(left.start + stride);
            let play_block = |index: usize| {
                let first = left.start + index as u64 * block;
                let replicates = first..end.min(first + block);
                let tallies = block::play(own, baseline, replicates, empty.clone());
                watcher.played(tallies.own.replicates.saturating_mul(own_cost));
                tallies
            };
            let blocks = 0..(end - left.start).div_ceil(block) as usize;
            let tallies = blocks
                .into_par_iter()
                .with_max_len(1)
                .map(play_block)
                .reduce(Tallies::default, Tallies::merged);
            let mut progress = self.progress(case);
            progress.left.start = end;
            progress.add(tallies.own, tallies.baseline);
            drop(progress);
            watcher.recorded(self);
        }
    }
}

/// What the models say of their rows before any replicate is played.
fn describe(job: &Job, own: Seeded<'_>, baseline: Option<Seeded<'_>>) -> Progress {
    let with_reason = |key: &Key| Some((key.clone(), own.model.why_never(key)?));
    Progress {
        metrics: own.model.metrics().to_vec(),
        warnings: own.model.warnings(),
        reasons: job.shown.iter().filter_map(with_reason).collect(),
        baseline: baseline.map(|baseline| BaselineTally {
            metrics: baseline.model.metrics().to_vec(),
            tally: Tally::default(),
        }),
        ..Progress::default()
    }
}

/// The replicates that paired cases should have after their next round: as many as the neediest
/// wants, or 0 if none needs more.
pub fn wanted_by_all<'a>(cases: impl Iterator<Item = (&'a Target, &'a Progress)>) -> u64 {
    cases.map(|(target, progress)| target.wanted(progress)).max().unwrap_or(0)
}
