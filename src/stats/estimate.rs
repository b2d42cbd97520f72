//! From sums to a value with its confidence interval.

use serde::{Deserialize, Serialize};

use super::interval::Interval;
use super::metric::{Estimator, Metric};
use super::moments::Moments;
use super::quantile::Confidence;

/// With fewer events than this, Student's interval is too narrow.
const FEW_EVENTS: f64 = 100.0;

/// How an interval was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Student,
    Wilson,
    /// Too few events for Student's interval alone.
    CountBased,
    Certain,
}

/// Whatever is undefined is `None`. A wait for something never seen has an infinite `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub n: u64,
    pub mean: Option<f64>,
    pub std_error: Option<f64>,
    pub interval: Option<Interval>,
    pub method: Method,
}

impl Estimate {
    pub fn new(metric: &Metric, sums: &Moments, replicates: u64, confidence: Confidence) -> Self {
        let n = match metric.estimator {
            Estimator::Mean | Estimator::MeanShare => sums.base as u64,
            _ => replicates,
        };
        let Some(ratio) = sums.ratio() else {
            return Self {
                n,
                mean: None,
                std_error: None,
                interval: None,
                method: Method::Student,
            };
        };
        let mean = ratio * metric.scale;
        let std_error = sums.variance(n).map(|variance| variance.sqrt() * metric.scale);
        let student =
            std_error.map(|error| Interval::around(mean, error * confidence.student(n - 1)));
        let (interval, method) = if metric.certain {
            (Some(Interval::around(mean, 0.0)), Method::Certain)
        } else if metric.estimator == Estimator::Proportion {
            (Some(confidence.wilson(sums.amount as f64, sums.base as f64)), Method::Wilson)
        } else if let Some(counted) = count_based(metric, sums, confidence) {
            // Events that come in bunches spread more than their count says; Student's sees that.
            (Some(counted.covering(student)), Method::CountBased)
        } else {
            (student, Method::Student)
        };
        let floor = if metric.estimator == Estimator::Ratio { f64::NEG_INFINITY } else { 0.0 };
        let ceiling = metric.ceiling.unwrap_or(f64::INFINITY);
        let interval = interval.map(|Interval { low, high }| Interval {
            low: low.max(floor),
            high: high.min(ceiling),
        });
        let estimate = Self { n, mean: Some(mean), std_error, interval, method };
        match metric.estimator {
            // Events at a steady rate come within -ln(1 - chance) / rate with that chance.
            Estimator::Wait { chance } => estimate.reciprocal(-libm::log1p(-chance)),
            _ => estimate,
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
        match self.method {
            Method::Certain => Some(0.0),
            Method::CountBased => None,
            Method::Wilson if self.mean? * (self.n as f64) < FEW_EVENTS => None,
            Method::Student | Method::Wilson => {
                Some(self.interval?.half_width() / self.mean?.abs())
                    .filter(|share| share.is_finite())
            }
        }
    }
}

/// The interval from the number of events, when they are few.
fn count_based(metric: &Metric, sums: &Moments, confidence: Confidence) -> Option<Interval> {
    let (amount, base) = (sums.amount as f64, sums.base as f64);
    let counted = |event_size: f64| {
        let events = amount / event_size;
        (events < FEW_EVENTS).then(|| {
            let (low, high) = (
                confidence.poisson(events as u64).low,
                confidence.poisson(events.ceil() as u64).high,
            );
            Interval { low, high }.times(event_size * metric.scale / base)
        })
    };
    match metric.estimator {
        Estimator::Count { event_size } => counted(event_size),
        Estimator::Wait { .. } => counted(1.0),
        Estimator::Share if amount.min(base - amount) < FEW_EVENTS => {
            // Wilson's lower end is too high for a handful of events, on either side.
            let (rarer, other_way) =
                if amount <= base - amount { (amount, false) } else { (base - amount, true) };
            let Interval { low, high } = confidence.poisson(rarer as u64).times(1.0 / base);
            Some(if other_way {
                Interval { low: 1.0 - high, high: 1.0 - low }
            } else {
                Interval { low, high }
            })
        }
        // A share that never left 0 or 1 can differ at most as often as maps unlike these turn up.
        Estimator::MeanShare if amount == 0.0 || amount * metric.scale == base => {
            Some(confidence.wilson(amount * metric.scale, base))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Observation;

    fn estimate(metric: &Metric, readings: &[(i64, u64)]) -> Estimate {
        let mut sums = Moments::default();
        readings.iter().for_each(|&(amount, base)| sums.add(Observation::ratio(amount, base)));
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
