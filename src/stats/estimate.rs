//! From sums to a value with its confidence interval.

use super::interval::Interval;
use super::margin::{Evidence, FEW_EVENTS, FEW_REPLICATES};
use super::metric::{Estimator, Metric};
use super::moments::Moments;
use super::quantile::Confidence;

/// What an interval rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The spread between replicates.
    Student,
    /// A number of yeses and noes.
    Wilson,
    /// So few events that their number sets the width.
    CountBased,
    /// Every replicate agreed, so the width only allows for what was not seen.
    Unanimous,
    /// The rules, which leave no doubt.
    Certain,
}

/// A value with its error. Whatever is undefined is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The replicates behind it.
    pub n: u64,
    pub mean: Option<f64>,
    pub std_error: Option<f64>,
    /// For a wait for something never seen, `high` is infinite.
    pub interval: Option<Interval>,
    pub method: Method,
}

impl Estimate {
    /// The estimate of `metric` from its `sums` over so many `replicates`.
    pub fn new(metric: &Metric, sums: &Moments, replicates: u64, confidence: Confidence) -> Self {
        let n = if metric.estimator.is_fixed_point() { sums.base as u64 } else { replicates };
        let Some(ratio) = sums.ratio() else {
            return Self {
                n,
                mean: None,
                std_error: None,
                interval: None,
                method: Method::Student,
            };
        };
        let evidence = Evidence::new(metric, sums);
        let method = method(metric, &evidence);
        let interval = match method {
            Method::Certain => Some(Interval::around(ratio, 0.0)),
            Method::Wilson => Some(confidence.wilson(sums.amount as f64, sums.base as f64)),
            Method::Student | Method::CountBased | Method::Unanimous => {
                evidence.interval(confidence)
            }
        };
        let least = metric.least.unwrap_or(f64::NEG_INFINITY);
        let cut = |interval: Interval| Interval { low: interval.low.max(least), ..interval };
        let estimate = Self {
            n,
            mean: Some(ratio * metric.scale),
            std_error: sums.variance(n).map(|variance| variance.sqrt() * metric.scale),
            interval: interval.map(|interval| cut(interval.times(metric.scale))),
            method,
        };
        match metric.estimator {
            // Events at a steady rate come within -ln(1 - chance) / rate with that chance.
            Estimator::Wait { chance, .. } => estimate.reciprocal(-libm::log1p(-chance)),
            _ => estimate.without_rounding(metric),
        }
    }

    /// Tallies round what is not a whole number, which would leave a certain row's exact value just
    /// outside its interval. A real difference stays to be seen.
    fn without_rounding(self, metric: &Metric) -> Self {
        const ROUNDING: f64 = 1e-6;
        // Amounts that are not scaled are whole, and so nearer the truth than any calculation.
        let is_rounded = metric.certain && metric.scale != 1.0;
        match metric.exact.zip(self.mean) {
            Some((exact, mean)) if is_rounded && (mean - exact).abs() <= ROUNDING => Self {
                mean: Some(exact),
                std_error: self.std_error.map(|_| 0.0),
                interval: Some(Interval::around(exact, 0.0)),
                ..self
            },
            _ => self,
        }
    }

    /// `numerator` divided by this estimate of a rate.
    pub fn reciprocal(self, numerator: f64) -> Self {
        let wait = |rate: f64| numerator / rate;
        let rate = self.mean.filter(|&rate| wait(rate).is_finite());
        Self {
            mean: rate.map(wait),
            std_error: rate.zip(self.std_error).map(|(rate, error)| wait(rate) * error / rate),
            interval: self
                .interval
                .filter(|rates| wait(rates.high).is_finite())
                .map(|rates| Interval { low: wait(rates.high), high: wait(rates.low) }),
            ..self
        }
    }

    /// The spread between replicates.
    pub fn sd(&self) -> Option<f64> {
        self.std_error.map(|error| error * (self.n as f64).sqrt())
    }

    /// Half the interval as a share of the mean; `None` while too little was seen to say.
    pub fn relative_precision(&self) -> Option<f64> {
        let is_enough = match self.method {
            Method::Certain => return Some(0.0),
            Method::CountBased | Method::Unanimous => false,
            Method::Wilson => self.mean? * (self.n as f64) >= FEW_EVENTS && self.mean? < 1.0,
            Method::Student => self.n >= FEW_REPLICATES,
        };
        let share = self.interval?.half_width() / self.mean?.abs();
        (is_enough && share.is_finite()).then_some(share)
    }
}

fn method(metric: &Metric, evidence: &Evidence<'_>) -> Method {
    if metric.certain {
        Method::Certain
    } else if metric.estimator == Estimator::Proportion {
        Method::Wilson
    } else if evidence.has_few_events() {
        Method::CountBased
    } else if evidence.is_unanimous() {
        Method::Unanimous
    } else {
        Method::Student
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Observation;

    fn estimate(metric: &Metric, readings: &[(i64, u64)]) -> Estimate {
        let mut sums = Moments::default();
        for &(amount, base) in readings {
            sums.add(Observation::ratio(amount, base));
        }
        Estimate::new(metric, &sums, readings.len() as u64, Confidence(0.95))
    }

    fn assert_close(value: Option<f64>, expected: f64) {
        assert!(
            value.is_some_and(|value| (value - expected).abs() < 1e-4),
            "{value:?} is not {expected}"
        );
    }

    #[test]
    fn a_mean_keeps_its_spread_beside_a_huge_offset() {
        let readings = [1, 2, 3, 4, 5].map(|step| (4_000_000_000_000_000 + step, 1));
        assert_close(estimate(&Metric::count("m", "s", "u"), &readings).sd(), 2.5_f64.sqrt());
    }

    #[test]
    fn the_ratio_estimator_matches_a_hand_calculation() {
        // The ratio is 2; residuals are 1, -2 and 1; the mean base is 10.
        let result =
            estimate(&Metric::new("m", "s", "u", Estimator::Ratio), &[(11, 5), (18, 10), (31, 15)]);
        assert_close(result.mean, 2.0);
        assert_close(result.std_error, (6.0_f64 / 2.0 / 3.0).sqrt() / 10.0);
    }

    #[test]
    fn an_unseen_event_is_not_ruled_out_unless_it_is_impossible() {
        let metric = Metric::count("m", "s", "u");
        let unseen = estimate(&metric, &[(0, 1); 10]);
        assert_close(unseen.interval.map(|interval| interval.high), 0.36889);
        assert_eq!(unseen.relative_precision(), None);
        assert_eq!(
            estimate(&metric.certain_if(true), &[(0, 1); 10]).interval,
            Some(Interval { low: 0.0, high: 0.0 })
        );
    }

    #[test]
    fn nothing_to_divide_by_is_undefined() {
        assert_eq!(
            estimate(&Metric::new("m", "s", "u", Estimator::Share), &[(0, 0); 3]).mean,
            None
        );
        assert_eq!(estimate(&Metric::count("m", "s", "u"), &[(500, 1)]).interval, None);
    }
}
