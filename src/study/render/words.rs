//! Estimates as people read them, in text and in charts.

use crate::output::chart::Point;
use crate::output::number;
use crate::stats::{Estimate, Metric};

/// The factor and the suffix that a row is shown with: a share is a percentage.
fn scale(metric: &Metric) -> (f64, &'static str) {
    if metric.ceiling == Some(1.0) { (100.0, "%") } else { (1.0, "") }
}

/// An estimate with its interval.
pub fn value((metric, estimate): (&Metric, &Estimate)) -> String {
    let (factor, suffix) = scale(metric);
    number::with_interval(estimate, factor, suffix)
}

/// A difference with its sign and its interval.
pub fn difference(metric: &Metric, estimate: &Estimate) -> String {
    let sign = if estimate.mean.is_some_and(|mean| mean > 0.0) { "+" } else { "" };
    format!("{sign}{}", value((metric, estimate)))
}

/// A row's value by calculation, in the same terms as [`value`].
pub fn exact(metric: &Metric) -> Option<String> {
    let (factor, suffix) = scale(metric);
    Some(format!("{}{suffix}", number::significant(metric.exact? * factor, 6)))
}

/// `None` for what is undefined. An endless interval is drawn no further than the value.
pub fn point(estimate: &Estimate, exact: Option<f64>) -> Option<Point> {
    let value = estimate.mean?;
    let low = estimate.interval.map_or(value, |interval| interval.low);
    let high = estimate.interval.map(|interval| interval.high).filter(|high| high.is_finite());
    Some(Point { value, low, high: high.unwrap_or(value), exact })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
