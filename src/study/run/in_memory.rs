//! Playing without writing anything.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::window::{self, Round};
use crate::batch::{Job, Progress, Shard, Target, Unwatched, Window};
use crate::model::Setup;
use crate::stats::{Confidence, Estimate, Metric};
use crate::study::load::Scenario;
use crate::study::outline::CaseRecord;
use crate::study::results::{self, CaseDetail, CaseResults, Remarks, Results};
use crate::study::stored::window_size;
use crate::study::tables::ScenarioTables;

impl Scenario {
    /// Simulates every case on the current rayon pool and writes nothing. The results depend on the
    /// scenario alone, not on the number of threads.
    pub fn run(&self) -> Results {
        let mut cases = Vec::new();
        self.play(|case| cases.push(case));
        Results { cases }
    }

    /// Plays every case for the scenario's own tables alone, and also returns its warnings.
    pub(crate) fn play_for_tables(&self) -> (ScenarioTables<'_>, Vec<String>) {
        let mut tables = ScenarioTables::new(&self.tables, &self.outline.columns);
        let mut warnings = Remarks::default();
        self.play(|case| {
            tables.add(&case);
            warnings.add(&case.outline.id, &case.warnings);
        });
        (tables, warnings.sentences())
    }

    /// Hands `sink` each case's results in order. Only paired cases with a precision target, which
    /// must all stop together, are held back until the end.
    fn play(&self, mut sink: impl FnMut(CaseResults)) {
        let cases = self.open();
        let count = self.outline.case_count;
        let common_replicates = self.common_replicates();
        let mut round = Round { shard: Shard::WHOLE, common_replicates, has_pictures: false };
        let may_go_on = common_replicates.is_some() && self.totals.has_precision;
        let words = self.outline.game.presentation();
        let mut emit = |records: Vec<CaseRecord>| {
            let results =
                records.into_par_iter().map(|record| CaseDetail::new(record, words).results);
            for case in results.collect::<Vec<_>>() {
                sink(case);
            }
        };
        let mut earlier = BTreeMap::<usize, Progress>::new();
        loop {
            let mut held = Vec::new();
            for first in (0..count).step_by(window_size()) {
                let indices = first..count.min(first + window_size());
                let records = window::play(
                    &cases,
                    indices,
                    round,
                    |index| earlier.remove(&index),
                    &Unwatched,
                )
                .expect("every case was built once before, from the same files");
                if may_go_on { held.extend(records) } else { emit(records) }
            }
            let Some(next) = round.next(window::wanted(&held)) else { return emit(held) };
            round = next;
            earlier = held.into_iter().map(|record| record.progress).enumerate().collect();
        }
    }
}

/// The rows of one case that comes from no scenario, with 95% intervals.
pub fn estimate(setup: Box<dyn Setup>, seed: u64, replicates: u64) -> Vec<(Metric, Estimate)> {
    let confidence = Confidence(0.95);
    let headline = setup.context().headline;
    let target =
        Target { replicates, precision: None, max_replicates: replicates, confidence, headline };
    let job = Job { setup, seed, target, shown: Vec::new() };
    let start = Progress { left: 0..replicates, ..Progress::default() };
    let Progress { metrics, tally, .. } =
        Window::new(vec![&job], None, vec![start]).play(&Unwatched).remove(0);
    let estimates = results::estimate_all(&metrics, &tally, confidence);
    metrics.into_iter().zip(estimates).collect()
}
