//! Differences and ratios between two cases whose replicates share random numbers.

use super::estimate::{Estimate, Method};
use super::interval::Interval;
use super::metric::{Estimator, Metric};
use super::moments::{Cross, Moments, denoise};
use super::quantile::Confidence;

/// A case against the baseline, for one metric.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub difference: Estimate,
    pub ratio: Estimate,
}

impl Comparison {
    /// `identical` says that the two cases have the same settings, so that no doubt remains.
    pub fn new(
        sides: [(&Metric, &Moments); 2],
        cross: &Cross,
        n: u64,
        confidence: Confidence,
        identical: bool,
    ) -> Option<Self> {
        let [case, baseline] =
            sides.map(|(metric, sums)| Estimate::new(metric, sums, n, confidence));
        let (x, y) = (case.mean?, baseline.mean?);
        // The slope of each reported value in its raw ratio, which for a wait is a reciprocal.
        let slope = |(metric, sums): (&Metric, &Moments), mean: f64| match metric.estimator {
            Estimator::Wait { .. } => -mean * sums.base as f64 / sums.amount as f64,
            _ => metric.scale,
        };
        let [(_, one), (_, other)] = sides;
        let (dx, dy) = (slope(sides[0], x), slope(sides[1], y));
        let spread = one.variance(n).zip(other.variance(n)).zip(cross.covariance(one, other, n));
        // The error of x - weight * y.
        let error = |weight: f64| {
            spread.map(|((vx, vy), covariance)| {
                let own = dx * dx * vx + weight * weight * dy * dy * vy;
                denoise(own - 2.0 * weight * dx * dy * covariance, own).max(0.0).sqrt()
            })
        };
        let is_rare = |side: &Estimate| {
            side.method == Method::CountBased
                || (side.method == Method::Wilson && matches!(side.mean, Some(0.0 | 1.0)))
        };
        let rare = !identical && (is_rare(&case) || is_rare(&baseline));
        let method = if rare { Method::CountBased } else { Method::Student };
        let paired = |mean: f64, std_error: Option<f64>| {
            std_error.map(|error| Interval::around(mean, error * confidence.student(n - 1)))
        };
        let own_intervals = case.interval.zip(baseline.interval);

        let std_error = error(1.0);
        let interval = if rare {
            own_intervals.map(|(a, b)| combined(x, a, y, b))
        } else {
            paired(x - y, std_error)
        };
        let difference = Estimate { n, mean: Some(x - y), std_error, interval, method };

        let mean = (y != 0.0).then(|| x / y);
        let std_error = mean.and_then(error).map(|error| error / y.abs());
        let interval = mean.and_then(|mean| match (rare, paired(mean, std_error)) {
            (true, _) => {
                own_intervals.map(|(a, b)| Interval { low: a.low / b.high, high: a.high / b.low })
            }
            (false, Some(around)) if x >= 0.0 && y > 0.0 => {
                Some(Interval { low: around.low.max(0.0), ..around })
            }
            (false, around) => around,
        });
        Some(Self { difference, ratio: Estimate { n, mean, std_error, interval, method } })
    }
}

/// Newcombe's interval for `x - y` from each side's own, taking no credit for the pairing.
fn combined(x: f64, around_x: Interval, y: f64, around_y: Interval) -> Interval {
    Interval {
        low: x - y - libm::hypot(x - around_x.low, around_y.high - y),
        high: x - y + libm::hypot(around_x.high - x, y - around_y.low),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Observation;

    #[test]
    fn pairing_removes_the_noise_two_cases_share() {
        let (mut case, mut baseline, mut cross) =
            (Moments::default(), Moments::default(), Cross::default());
        for (x, y) in [(111, 100), (209, 200), (412, 400), (308, 300)] {
            let (x, y) = (Observation::count(x), Observation::count(y));
            case.add(x);
            baseline.add(y);
            cross.add(x, y);
        }
        let metric = Metric::count("m", "s", "u");
        let compared = Comparison::new(
            [(&metric, &case), (&metric, &baseline)],
            &cross,
            4,
            Confidence(0.95),
            false,
        )
        .unwrap();
        // The differences are 11, 9, 12 and 8, whose variance is 10/3.
        assert_eq!(compared.difference.mean, Some(10.0));
        assert!((compared.difference.std_error.unwrap() - (10.0_f64 / 12.0).sqrt()).abs() < 1e-9);
        assert_eq!(compared.ratio.mean, Some(1.04));
    }
}
