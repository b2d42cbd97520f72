//! One case's estimates.

use super::warnings;
use crate::batch::{BaselineTally, Progress};
use crate::model::{Key, Presentation, Raster};
use crate::stats::{Comparison, Confidence, Estimate, Metric, Tally};
use crate::study::outline::{CaseOutline, CaseRecord};

/// A case's estimates, without the tallies that they came from.
pub struct CaseResults {
    pub outline: CaseOutline,
    pub replicates: u64,
    /// In the order of `summary.csv`.
    pub rows: Vec<(Metric, Estimate)>,
    /// For the rows that its baseline has too, in their order.
    pub comparisons: Vec<Compared>,
    pub warnings: Vec<String>,
}

/// One row against the same row of the baseline.
#[derive(Clone, Copy)]
pub struct Compared {
    /// An index into [`CaseResults::rows`].
    pub row: usize,
    pub baseline: Estimate,
    pub comparison: Comparison,
}

/// All that is known of a played case. A run holds only a few of these at a time.
pub struct CaseDetail {
    pub results: CaseResults,
    pub tally: Tally,
    /// Half the headline's interval as a share of its mean, if a precision target can count on it.
    pub precision_reached: Option<f64>,
    /// Why rows must be zero or "never".
    pub reasons: Vec<(Key, String)>,
    /// All the rows of its baseline.
    pub baseline_rows: Vec<(Metric, Estimate)>,
    pub picture: Option<Raster>,
}

impl CaseDetail {
    pub fn new(
        CaseRecord { outline, progress, picture }: CaseRecord,
        words: &dyn Presentation,
    ) -> Self {
        let confidence = outline.target.confidence;
        let estimates = estimate_all(&progress.metrics, &progress.tally, confidence);
        let mut of_tallies = warnings::of_tallies(&outline.target, &progress, &estimates);
        let rows = progress.metrics.iter().zip(&estimates);
        of_tallies.extend(rows.filter_map(|(row, estimate)| words.warning(row, estimate)));
        let precision_reached = outline.target.precision_reached(&progress);
        let Progress { metrics, warnings, reasons, tally, baseline, .. } = progress;
        let baseline = baseline.unwrap_or_default();
        let theirs = estimate_all(&baseline.metrics, &baseline.tally, confidence);
        let results = CaseResults {
            replicates: tally.replicates,
            comparisons: compare(&outline, &metrics, &tally, &baseline, &theirs),
            rows: metrics.into_iter().zip(estimates).collect(),
            warnings: [outline.context.warnings.clone(), warnings, of_tallies].concat(),
            outline,
        };
        let baseline_rows = baseline.metrics.into_iter().zip(theirs).collect();
        Self { results, tally, precision_reached, reasons, baseline_rows, picture }
    }
}

/// An estimate for each of the metrics.
pub fn estimate_all(metrics: &[Metric], tally: &Tally, confidence: Confidence) -> Vec<Estimate> {
    let rows = metrics.iter().zip(&tally.moments);
    rows.map(|(metric, sums)| Estimate::new(metric, sums, tally.replicates, confidence)).collect()
}

fn compare(
    outline: &CaseOutline,
    metrics: &[Metric],
    tally: &Tally,
    baseline: &BaselineTally,
    baseline_estimates: &[Estimate],
) -> Vec<Compared> {
    let is_identical = outline.baseline.as_ref().is_some_and(|baseline| baseline.is_identical);
    let compared = tally.pairs.iter().filter_map(|&(row, twin, ref cross)| {
        let sides = [
            (&metrics[row], &tally.moments[row]),
            (&baseline.metrics[twin], &baseline.tally.moments[twin]),
        ];
        let confidence = outline.target.confidence;
        let comparison = Comparison::new(sides, cross, tally.replicates, confidence, is_identical)?;
        Some(Compared { row, baseline: baseline_estimates[twin], comparison })
    });
    compared.collect()
}

impl CaseResults {
    pub fn get(&self, key: &Key) -> Option<(&Metric, &Estimate)> {
        let (metric, estimate) = self.rows.iter().find(|(metric, _)| key.names(metric))?;
        Some((metric, estimate))
    }

    pub fn comparison(&self, key: &Key) -> Option<Comparison> {
        let is_it = |compared: &&Compared| key.names(&self.rows[compared.row].0);
        self.comparisons.iter().find(is_it).map(|compared| compared.comparison)
    }

    /// A copy with only some rows and no warnings, small enough to keep many of.
    pub fn keeping(&self, is_kept: impl Fn(&Metric) -> bool) -> Self {
        let kept: Vec<usize> =
            (0..self.rows.len()).filter(|&row| is_kept(&self.rows[row].0)).collect();
        let renumber = |compared: &Compared| {
            Some(Compared { row: kept.binary_search(&compared.row).ok()?, ..*compared })
        };
        let mut comparisons: Vec<Compared> = self.comparisons.iter().filter_map(renumber).collect();
        comparisons.shrink_to_fit();
        Self {
            outline: self.outline.clone(),
            replicates: self.replicates,
            rows: kept.iter().map(|&row| self.rows[row].clone()).collect(),
            comparisons,
            warnings: Vec::new(),
        }
    }
}
