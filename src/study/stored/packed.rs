//! The progress of several cases, with each description of a row stored once.

use std::collections::HashMap;
use std::mem;

use serde::{Deserialize, Serialize};

use crate::batch::Progress;
use crate::model::Key;
use crate::stats::Metric;

/// Neighbouring cases have nearly the same rows, whose descriptions would be most of a log.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    /// Without their exact values, which differ from case to case.
    metrics: Vec<Metric>,
    cases: Vec<PackedCase>,
}

/// An index into [`Packed::metrics`], and the exact value.
type PackedRow = (usize, Option<f64>);

#[derive(Serialize, Deserialize)]
struct PackedCase {
    rows: Vec<PackedRow>,
    baseline_rows: Vec<PackedRow>,
    /// Without its metrics or its baseline's.
    progress: Progress,
}

#[derive(Default)]
struct Dictionary {
    metrics: Vec<Metric>,
    by_key: HashMap<Key, Vec<usize>>,
}

impl Dictionary {
    fn pack(&mut self, metrics: &mut Vec<Metric>) -> Vec<PackedRow> {
        let mut rows: Vec<PackedRow> = Vec::with_capacity(metrics.len());
        for mut metric in mem::take(metrics) {
            let exact = metric.exact.take();
            // Rows mostly come in the order in which they were first seen.
            let next = rows.last().map_or(0, |(index, _)| index + 1);
            let is_next = self.metrics.get(next) == Some(&metric);
            rows.push((if is_next { next } else { self.index_of(metric) }, exact));
        }
        rows
    }

    fn index_of(&mut self, metric: Metric) -> usize {
        let namesakes = self.by_key.entry(Key::of(&metric)).or_default();
        if let Some(&index) = namesakes.iter().find(|&&index| self.metrics[index] == metric) {
            return index;
        }
        namesakes.push(self.metrics.len());
        self.metrics.push(metric);
        self.metrics.len() - 1
    }
}

impl Packed {
    pub fn new(cases: Vec<Progress>) -> Self {
        let mut dictionary = Dictionary::default();
        let pack = |mut progress: Progress| {
            let rows = dictionary.pack(&mut progress.metrics);
            let baseline = progress.baseline.as_mut();
            let baseline_rows = baseline.map(|baseline| dictionary.pack(&mut baseline.metrics));
            PackedCase { rows, baseline_rows: baseline_rows.unwrap_or_default(), progress }
        };
        let cases = cases.into_iter().map(pack).collect();
        Self { metrics: dictionary.metrics, cases }
    }

    /// `None` if a case names a row that is not there.
    pub fn unpack(self) -> Option<Vec<Progress>> {
        let describe = |rows: Vec<PackedRow>| {
            let metric = |(index, exact): PackedRow| {
                Some(Metric { exact, ..self.metrics.get(index)?.clone() })
            };
            rows.into_iter().map(metric).collect::<Option<Vec<Metric>>>()
        };
        let unpack = |PackedCase { rows, baseline_rows, mut progress }| {
            progress.metrics = describe(rows)?;
            if let Some(baseline) = &mut progress.baseline {
                baseline.metrics = describe(baseline_rows)?;
            }
            Some(progress)
        };
        self.cases.into_iter().map(unpack).collect()
    }
}
