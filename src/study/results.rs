//! A finished scenario's estimates.

use indexmap::IndexSet;
use rayon::prelude::*;

use super::record::{self, CaseOutline, Record};
use crate::model::Key;
use crate::stats::{Comparison, Estimate, Method, Metric};

/// The estimates of every case of a scenario.
pub struct Results {
    pub(crate) record: Record,
    /// By case, then in the order of its metrics.
    estimates: Vec<Vec<Estimate>>,
}

/// One estimate: a row of `summary.csv`, before rounding. Whatever is undefined is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The case's id.
    pub case: &'a str,
    /// What is measured, such as `spawns_per_hour`.
    pub metric: &'a str,
    /// Of what, such as `hostile` or `horses`.
    pub subject: &'a str,
    /// The unit of the values below.
    pub unit: &'a str,
    /// The replicates behind the estimate.
    pub n: u64,
    /// The estimate.
    pub mean: Option<f64>,
    /// The spread between replicates.
    pub sd: Option<f64>,
    /// The standard error of `mean`.
    pub std_error: Option<f64>,
    /// The lower end of the confidence interval.
    pub ci_low: Option<f64>,
    /// The upper end of the confidence interval.
    pub ci_high: Option<f64>,
    /// The value by calculation.
    pub exact: Option<f64>,
    /// The standard error that Terraria's measured enemy pools add.
    pub pool_error: Option<f64>,
}

impl Results {
    pub(crate) fn new(record: Record) -> Self {
        let estimate = |(case, progress): (&CaseOutline, &crate::batch::Progress)| {
            let sums = progress.metrics.iter().zip(&progress.tally.moments);
            sums.map(|(metric, sums)| {
                Estimate::new(metric, sums, progress.tally.replicates, case.target.confidence)
            })
            .collect()
        };
        Self {
            estimates: record
                .outline
                .cases
                .par_iter()
                .zip(&record.progress)
                .map(estimate)
                .collect(),
            record,
        }
    }

    /// Every estimate, case by case.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.estimates.len()).flat_map(move |case| {
            self.of_case(case).map(move |(metric, estimate)| self.row(case, metric, estimate))
        })
    }

    /// One estimate, by the exact spelling of its case, metric and subject.
    pub fn find(&self, case: &str, metric: &str, subject: &str) -> Option<Row<'_>> {
        let case = self.record.outline.cases.iter().position(|known| known.id == case)?;
        self.get(case, &Key::new(metric, subject))
            .map(|(metric, estimate)| self.row(case, metric, estimate))
    }

    /// What a reader should know before trusting the estimates, in sentences whose wording may change.
    pub fn warnings(&self) -> Vec<String> {
        let by_case: Vec<Vec<String>> =
            (0..self.estimates.len()).into_par_iter().map(|case| self.warnings_of(case)).collect();
        record::collate(
            &self.record.outline.cases,
            by_case
                .iter()
                .enumerate()
                .flat_map(|(case, warnings)| warnings.iter().map(move |warning| (case, warning))),
        )
    }

    pub(crate) fn row<'a>(
        &'a self,
        case: usize,
        metric: &'a Metric,
        estimate: &Estimate,
    ) -> Row<'a> {
        Row {
            case: &self.record.outline.cases[case].id,
            metric: &metric.name,
            subject: &metric.subject,
            unit: &metric.unit,
            n: estimate.n,
            mean: estimate.mean,
            sd: estimate.sd(),
            std_error: estimate.std_error,
            ci_low: estimate.interval.map(|interval| interval.low),
            ci_high: estimate
                .interval
                .map(|interval| interval.high)
                .filter(|high| high.is_finite()),
            exact: metric.exact,
            pool_error: metric.input_error.zip(estimate.mean).map(|(share, mean)| share * mean),
        }
    }

    pub(crate) fn of_case(&self, case: usize) -> impl Iterator<Item = (&Metric, &Estimate)> {
        self.record.progress[case].metrics.iter().zip(&self.estimates[case])
    }

    pub(crate) fn get(&self, case: usize, key: &Key) -> Option<(&Metric, &Estimate)> {
        self.of_case(case).find(|(metric, _)| metric.is(&key.metric, &key.subject))
    }

    /// The rows to show first that some case has.
    pub(crate) fn lead(&self) -> Vec<&Key> {
        let keys = self
            .record
            .outline
            .cases
            .iter()
            .enumerate()
            .flat_map(|(index, case)| case.context.lead.iter().map(move |key| (index, key)));
        let mut lead: Vec<&Key> = Vec::new();
        for (case, key) in keys {
            if !lead.contains(&key) && self.get(case, key).is_some() {
                lead.push(key);
            }
        }
        lead
    }

    /// The case against the baseline, for each metric they share: its index in each, and the outcome.
    pub(crate) fn comparisons(
        &self,
        case: usize,
    ) -> impl Iterator<Item = (usize, usize, Comparison)> {
        let Record { outline, progress, .. } = &self.record;
        let (own, baseline) = (&progress[case], outline.baseline.unwrap_or(case));
        let identical = outline.cases[case].signature == outline.cases[baseline].signature;
        own.tally.pairs.iter().filter_map(move |&(index, twin, ref cross)| {
            let sides = [(own, index), (&progress[baseline], twin)]
                .map(|(side, index)| (&side.metrics[index], &side.tally.moments[index]));
            Some((
                index,
                twin,
                Comparison::new(
                    sides,
                    cross,
                    own.tally.replicates,
                    outline.cases[case].target.confidence,
                    identical,
                )?,
            ))
        })
    }

    pub(crate) fn comparison(&self, case: usize, key: &Key) -> Option<Comparison> {
        let is_it =
            |index: usize| self.record.progress[case].metrics[index].is(&key.metric, &key.subject);
        self.comparisons(case).find(|&(index, ..)| is_it(index)).map(|(.., comparison)| comparison)
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let cases = &self.record.outline.cases;
        record::collate(
            cases,
            cases
                .iter()
                .enumerate()
                .flat_map(|(index, case)| case.context.notes.iter().map(move |note| (index, note))),
        )
    }

    /// The different values that cases have for something, as a short list.
    pub(crate) fn distinct<'a, T: AsRef<str> + 'a>(
        &'a self,
        value: impl Fn(&'a CaseOutline) -> T,
    ) -> String {
        const MOST: usize = 6;
        let values: IndexSet<String> =
            self.record.outline.cases.iter().map(|case| value(case).as_ref().to_owned()).collect();
        values
            .iter()
            .map(String::as_str)
            .take(MOST)
            .chain((values.len() > MOST).then_some("and others"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// What "±" means and what the figures assume.
    pub(crate) fn legend(&self) -> String {
        let (level, assumes) = (
            self.distinct(|case| case.target.confidence.percent()),
            self.distinct(|case| &case.context.assumes),
        );
        format!("± and ranges are {level} confidence intervals; {assumes}.")
    }

    pub(crate) fn warnings_of(&self, case: usize) -> Vec<String> {
        let (CaseOutline { target, context, .. }, progress) =
            (&self.record.outline.cases[case], &self.record.progress[case]);
        let mut warnings = [&context.warnings[..], &progress.warnings].concat();
        let headline = self.get(case, &target.headline);
        if let Some(precision) = target.precision.filter(|&wanted| {
            target.precision_reached(progress).is_none_or(|reached| reached > wanted)
        }) {
            let few = headline.is_none_or(|(_, estimate)| {
                estimate.method == Method::CountBased || estimate.relative_precision().is_none()
            });
            warnings.push(format!(
                "The precision of {}% was not reached: `run.max_replicates` ({}) ended the run{}. Raise it for a tighter interval.",
                crate::output::number::significant(100.0 * precision, 6),
                target.max_replicates,
                if few { " with too few events seen" } else { "" },
            ));
        }
        if progress.tally.replicates == 1 {
            warnings.push(
                "One replicate has no spread, so most intervals are empty; raise `run.replicates`."
                    .to_owned(),
            );
        }
        if let Some((headline, estimate)) = headline {
            // A headline such as `hostile` has no pool error of its own; the rows it sums do.
            let pool_error = |(metric, estimate)| self.row(case, metric, estimate).pool_error;
            let parts = || {
                self.of_case(case)
                    .filter(|(metric, _)| metric.name == headline.name)
                    .filter_map(pool_error)
                    .reduce(f64::max)
            };
            if pool_error((headline, estimate))
                .or_else(parts)
                .zip(estimate.std_error)
                .is_some_and(|(pools, own)| pools > own && own > 0.0)
            {
                warnings.push("The enemy pools' own sampling error (`pool_error`) exceeds the headline's `std_error`: more replicates will not make enemy figures much surer.".to_owned());
            }
        }
        warnings
    }
}
