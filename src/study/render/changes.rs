//! The rows that moved most against their error, over all the cases of a scenario.

use std::cmp::Ordering;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::words;
use crate::model::{Key, Presentation};
use crate::output::chart::Point;
use crate::stats::{Confidence, Estimate, Interval, Metric};
use crate::study::results::{CaseDetail, CaseResults};

/// The chance of naming any change at all when nothing has moved.
const FALSE_ALARMS: f64 = 0.01;

/// One row of one case against the same row of another.
pub struct Change {
    pub key: Key,
    pub case_id: String,
    pub from: String,
    pub to: String,
    pub difference: String,
    /// The difference, for a chart.
    pub point: Point,
    /// The size of the difference in standard errors.
    errors: f64,
}

impl Change {
    /// Changes that have no error are ranked by their size.
    fn weight(&self) -> (f64, f64) {
        (self.errors, self.point.value.abs())
    }
}

/// Keeps the largest change of each row. Without a baseline, cases are held against the first.
#[derive(Default)]
pub struct Changes {
    first_rows: Option<Vec<(Metric, Estimate)>>,
    largest: IndexMap<Key, Change>,
    comparisons: usize,
}

/// A row as a case and its baseline have it. A side that lacks the row has none of what it counts.
struct Pair<'a> {
    metric: &'a Metric,
    own: Option<&'a Estimate>,
    baseline: Option<&'a Estimate>,
    paired_difference: Option<Estimate>,
}

impl Pair<'_> {
    fn difference(&self) -> Option<Estimate> {
        if self.paired_difference.is_some() {
            return self.paired_difference;
        }
        let mean = |side: Option<&Estimate>| side.map_or(Some(0.0), |side| side.mean);
        let half_width = |side: Option<&Estimate>| {
            side.map_or(Some(0.0), |side| Some(side.interval?.half_width()))
        };
        let difference = mean(self.own)? - mean(self.baseline)?;
        let half_width = libm::hypot(half_width(self.own)?, half_width(self.baseline)?);
        let interval = Some(Interval::around(difference, half_width));
        Some(Estimate { mean: Some(difference), interval, ..*self.own.or(self.baseline)? })
    }
}

/// How far a difference lies from zero, in standard errors as its interval implies them.
fn errors(difference: &Estimate, confidence: Confidence) -> Option<f64> {
    let mean = difference.mean.filter(|&mean| mean != 0.0)?;
    let Interval { low, high } = difference.interval?;
    let towards_zero = if mean > 0.0 { mean - low } else { high - mean };
    let errors = mean.abs() / towards_zero.max(0.0) * confidence.normal();
    Some(errors).filter(|errors| !errors.is_nan())
}

impl Changes {
    pub fn add(&mut self, case: &CaseDetail, is_paired: bool, game: &dyn Presentation) {
        if is_paired {
            if case.results.outline.baseline.is_some() {
                self.compare(&case.results, &case.baseline_rows, game);
            }
        } else if let Some(first) = self.first_rows.take() {
            self.compare(&case.results, &first, game);
            self.first_rows = Some(first);
        } else {
            self.first_rows = Some(case.results.rows.clone());
        }
    }

    fn compare(
        &mut self,
        case: &CaseResults,
        baseline: &[(Metric, Estimate)],
        game: &dyn Presentation,
    ) {
        let paired: HashMap<usize, Estimate> = (case.comparisons.iter())
            .map(|compared| (compared.row, compared.comparison.difference))
            .collect();
        let mut pairs = IndexMap::<(&str, &str), Pair<'_>>::new();
        for (row, (metric, own)) in case.rows.iter().enumerate() {
            if game.may_lead_comparison(metric) {
                let paired_difference = paired.get(&row).copied();
                let pair = Pair { metric, own: Some(own), baseline: None, paired_difference };
                pairs.insert((&metric.name, &metric.subject), pair);
            }
        }
        for (metric, estimate) in baseline {
            if game.may_lead_comparison(metric) {
                let alone = Pair { metric, own: None, baseline: None, paired_difference: None };
                let pair = pairs.entry((&metric.name, &metric.subject)).or_insert(alone);
                pair.baseline = Some(estimate);
            }
        }
        self.comparisons += pairs.len();
        for pair in pairs.values() {
            self.keep_if_largest(case, pair);
        }
    }

    fn keep_if_largest(&mut self, case: &CaseResults, pair: &Pair<'_>) {
        let Some(difference) = pair.difference() else { return };
        let Some(errors) = errors(&difference, case.outline.target.confidence) else { return };
        let key = Key::of(pair.metric);
        let Some(point) = words::point(&difference, None) else { return };
        let size = point.value.abs();
        if self.largest.get(&key).is_some_and(|largest| largest.weight() >= (errors, size)) {
            return;
        }
        let side = |side: Option<&Estimate>| {
            side.map_or_else(|| "none".to_owned(), |side| words::value((pair.metric, side)))
        };
        let change = Change {
            key: key.clone(),
            case_id: case.outline.id.clone(),
            from: side(pair.baseline),
            to: side(pair.own),
            difference: words::difference(pair.metric, &difference),
            point,
            errors,
        };
        self.largest.insert(key, change);
    }

    /// The changes that chance cannot explain, allowing for how many were looked at; largest first.
    pub fn beyond_noise(&self) -> Vec<&Change> {
        let least = Confidence(1.0 - FALSE_ALARMS / self.comparisons.max(1) as f64).normal();
        let mut changes: Vec<&Change> =
            self.largest.values().filter(|change| change.errors > least).collect();
        changes.sort_by(|a, b| b.weight().partial_cmp(&a.weight()).unwrap_or(Ordering::Equal));
        changes
    }
}
