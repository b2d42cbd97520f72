//! Differences and ratios between two cases whose replicates share random numbers.

use super::estimate::{Estimate, Method};
use super::interval::Interval;
use super::margin::Evidence;
use super::metric::{Estimator, Metric};
use super::moments::{Cross, Moments, denoise};
use super::quantile::Confidence;

/// A case against the baseline, for one metric.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The case less the baseline.
    pub difference: Estimate,
    /// The case over the baseline.
    pub ratio: Estimate,
}

impl Comparison {
    /// `sides` are the case and the baseline, over the same `n` replicates. `identical` says that
    /// they have the same settings, so that no doubt remains. `None` if either has no value.
    pub fn new(
        sides: [(&Metric, &Moments); 2],
        cross: &Cross,
        n: u64,
        confidence: Confidence,
        identical: bool,
    ) -> Option<Self> {
        let [case, baseline] = sides.map(|(metric, sums)| Side::new(metric, sums, n, confidence));
        let case = case?;
        let baseline = baseline?;
        let covariance = cross.covariance(case.sums, baseline.sums, n);
        let pairs = Pairs {
            covariance: covariance.map(|covariance| case.slope * baseline.slope * covariance),
            is_certain: identical
                || (case.method == Method::Certain && baseline.method == Method::Certain),
            case,
            baseline,
            n,
            confidence,
        };
        Some(Self { difference: pairs.difference(), ratio: pairs.ratio() })
    }
}

/// One of the two cases. Its figures are in the metric's unit.
struct Side<'a> {
    sums: &'a Moments,
    mean: f64,
    interval: Option<Interval>,
    method: Method,
    /// Of `mean` in amount over base.
    slope: f64,
    /// Of `mean`.
    variance: Option<f64>,
    /// How far one unseen event would move `mean`.
    step: f64,
    /// Too little was seen for the pairs' spread to be relied on.
    is_too_sparse: bool,
}

impl<'a> Side<'a> {
    fn new(metric: &Metric, sums: &'a Moments, n: u64, confidence: Confidence) -> Option<Self> {
        let Estimate { mean, interval, method, .. } = Estimate::new(metric, sums, n, confidence);
        let mean = mean?;
        let is_wait = matches!(metric.estimator, Estimator::Wait { .. });
        // A wait is the reciprocal of what is summed.
        let slope = if is_wait { -mean / sums.ratio()? } else { metric.scale };
        let evidence = Evidence::new(metric, sums);
        let is_too_sparse = if evidence.has_few_replicates() {
            // A mean that only some replicates have is not well paired.
            evidence.has_few_events() || sums.effective_replicates() < n / 2
        } else {
            is_wait && evidence.has_few_events()
        };
        Some(Self {
            sums,
            mean,
            interval,
            method,
            slope,
            variance: sums.variance(n).map(|variance| slope * slope * variance),
            step: if metric.certain { 0.0 } else { slope.abs() * evidence.step() },
            is_too_sparse: is_too_sparse && !metric.certain,
        })
    }

    /// Whether its interval reaches so near to 0 that a ratio is far from linear in it.
    fn is_vague(&self) -> bool {
        self.interval.is_some_and(|interval| interval.half_width() > 0.5 * self.mean.abs())
    }
}

struct Pairs<'a> {
    case: Side<'a>,
    baseline: Side<'a>,
    /// Between the two means.
    covariance: Option<f64>,
    is_certain: bool,
    n: u64,
    confidence: Confidence,
}

impl Pairs<'_> {
    /// The standard error of `case - weight * baseline`.
    fn std_error(&self, weight: f64) -> Option<f64> {
        let unpaired = self.case.variance? + weight * weight * self.baseline.variance?;
        Some(denoise(unpaired - 2.0 * weight * self.covariance?, unpaired).max(0.0).sqrt())
    }

    /// The margin of the same: Student's, with the allowance for the unseen that `margin.rs` explains.
    fn margin(&self, weight: f64) -> Option<f64> {
        let std_error = self.std_error(weight)?;
        let mut step = self.case.step.max(weight.abs() * self.baseline.step);
        if std_error == 0.0 {
            // In an unseen pair the two may part ways, and differ as two replicates do.
            step = step.max((2.0 * self.case.variance? / self.n as f64).sqrt());
        }
        let student = self.confidence.student(self.n - 1) * std_error;
        Some(libm::hypot(student, self.confidence.unseen() * step))
    }

    fn is_too_sparse(&self) -> bool {
        self.case.is_too_sparse || self.baseline.is_too_sparse
    }

    fn estimate(&self, mean: f64, std_error: Option<f64>, interval: Option<Interval>) -> Estimate {
        let mut estimate =
            Estimate { n: self.n, mean: Some(mean), std_error, interval, method: Method::Student };
        if self.is_certain {
            estimate.method = Method::Certain;
            estimate.interval = Some(Interval::around(mean, 0.0));
        } else if self.case.method == Method::CountBased
            || self.baseline.method == Method::CountBased
        {
            estimate.method = Method::CountBased;
        } else if std_error == Some(0.0) {
            estimate.method = Method::Unanimous;
        }
        estimate
    }

    fn difference(&self) -> Estimate {
        let Self { case, baseline, .. } = self;
        let mean = case.mean - baseline.mean;
        let has_certain_side = case.method == Method::Certain || baseline.method == Method::Certain;
        let interval = if self.is_too_sparse() || has_certain_side {
            unpaired_difference(case, baseline)
        } else {
            self.margin(1.0).map(|margin| Interval::around(mean, margin))
        };
        self.estimate(mean, self.std_error(1.0), interval)
    }

    fn ratio(&self) -> Estimate {
        let Self { case, baseline, .. } = self;
        if baseline.mean == 0.0 {
            let method = Method::Student;
            return Estimate { n: self.n, mean: None, std_error: None, interval: None, method };
        }
        let mean = case.mean / baseline.mean;
        let per_baseline = |error: f64| error / baseline.mean.abs();
        let interval =
            if self.is_too_sparse() || case.is_vague() || baseline.is_vague() || mean == 0.0 {
                unpaired_ratio(case, baseline)
            } else {
                // A ratio is more nearly normal on the log scale.
                self.margin(mean).map(|margin| {
                    let factor = libm::exp(per_baseline(margin) / mean.abs());
                    Interval::between(mean / factor, mean * factor)
                })
            };
        self.estimate(mean, self.std_error(mean).map(per_baseline), interval)
    }
}

/// Newcombe's interval, from each side's own. It takes no credit for the pairing.
fn unpaired_difference(case: &Side<'_>, baseline: &Side<'_>) -> Option<Interval> {
    let of_case = case.interval?;
    let of_baseline = baseline.interval?;
    let mean = case.mean - baseline.mean;
    Some(Interval {
        low: mean - libm::hypot(case.mean - of_case.low, of_baseline.high - baseline.mean),
        high: mean + libm::hypot(of_case.high - case.mean, baseline.mean - of_baseline.low),
    })
}

/// Every ratio that the sides' own intervals allow; `None` if the baseline may be of either sign.
fn unpaired_ratio(case: &Side<'_>, baseline: &Side<'_>) -> Option<Interval> {
    let above = case.interval?;
    let below = baseline.interval?;
    if below.low < 0.0 && below.high > 0.0 {
        return None;
    }
    let over_low = Interval::between(above.low / below.low, above.high / below.low);
    let over_high = Interval::between(above.low / below.high, above.high / below.high);
    Some(Interval { low: over_low.low.min(over_high.low), high: over_low.high.max(over_high.high) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Observation;

    #[test]
    fn pairing_removes_the_noise_two_cases_share() {
        let mut case = Moments::default();
        let mut baseline = Moments::default();
        let mut cross = Cross::default();
        for (x, y) in [(111, 100), (209, 200), (412, 400), (308, 300)] {
            let [x, y] = [x, y].map(Observation::count);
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
