//! One estimate, as the Rust API gives it.

use crate::stats::{Estimate, Metric};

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

impl<'a> Row<'a> {
    pub(crate) fn new(case: &'a str, metric: &'a Metric, estimate: &Estimate) -> Self {
        Self {
            case,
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
}
