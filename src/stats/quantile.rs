//! The quantiles behind every interval, remembered because a batch asks for the same few often.

use std::cell::RefCell;
use std::collections::HashMap;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::interval::Interval;

/// Beyond this statrs loses accuracy and then hangs; a series in 1/df is exact to nine digits there.
const MAX_STUDENT_DEGREES: u64 = 10_000;

thread_local! {
    /// Student's quantiles, by degrees of freedom and the bits of the level.
    static KNOWN: RefCell<HashMap<(u64, u64), f64>> = RefCell::default();
}

/// A two-sided confidence level, strictly between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Confidence(pub f64);

impl Confidence {
    /// The chance of missing on one side: 2.5% at 95%.
    pub(super) fn tail(self) -> f64 {
        (1.0 - self.0) / 2.0
    }

    fn upper(self) -> f64 {
        0.5 + self.0 / 2.0
    }

    /// The normal quantile: 1.96 at 95%.
    pub fn normal(self) -> f64 {
        Normal::standard().inverse_cdf(self.upper())
    }

    /// Student's quantile for so many degrees of freedom.
    pub fn student(self, degrees: u64) -> f64 {
        if degrees > MAX_STUDENT_DEGREES {
            let z = self.normal();
            return z + (z * z * z + z) / (4.0 * degrees as f64);
        }
        let compute = || {
            StudentsT::new(0.0, 1.0, degrees as f64)
                .map_or(f64::INFINITY, |student| student.inverse_cdf(self.upper()))
        };
        KNOWN.with_borrow_mut(|known| {
            *known.entry((degrees, self.0.to_bits())).or_insert_with(compute)
        })
    }

    /// How often an event may be expected, at most, although it never came: 3.69 times at 95%.
    pub(super) fn unseen(self) -> f64 {
        -libm::log(self.tail())
    }

    /// Wilson's score interval for a proportion, with the continuity correction. Without that it
    /// covers as little as 84% of the time near 0 and 1.
    pub fn wilson(self, successes: f64, trials: f64) -> Interval {
        let z = self.normal();
        let bound = |successes: f64, side: f64| {
            let spread = z * (successes * (trials - successes) / trials + z * z / 4.0).sqrt();
            (successes + z * z / 2.0 + side * spread) / (trials + z * z)
        };
        Interval {
            low: if successes == 0.0 { 0.0 } else { bound(successes - 0.5, -1.0) },
            high: if successes == trials { 1.0 } else { bound(successes + 0.5, 1.0) },
        }
    }

    /// The level as people say it, such as `95%`.
    pub fn percent(self) -> String {
        format!("{}%", (self.0 * 1e8).round() / 1e6)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: Confidence = Confidence(0.95);

    #[test]
    fn student_quantiles_match_the_tables_at_every_size() {
        for (degrees, quantile) in [
            (1, 12.706_205),
            (4, 2.776_445),
            (63, 1.998_341),
            (100_000, 1.959_988),
            (10_000_000, 1.959_964),
            (1_000_000_000, 1.959_964),
        ] {
            assert!(
                (LEVEL.student(degrees) - quantile).abs() < 1e-5,
                "{degrees}: {}",
                LEVEL.student(degrees)
            );
        }
    }

    #[test]
    fn proportions_match_the_tables() {
        for (interval, low, high) in [
            (LEVEL.wilson(81.0, 263.0), 0.2535, 0.3682),
            (LEVEL.wilson(0.0, 20.0), 0.0, 0.2005),
            (LEVEL.wilson(1.0, 29.0), 0.0018, 0.1963),
        ] {
            assert!(
                (interval.low - low).abs() < 1e-4 && (interval.high - high).abs() < 1e-4,
                "{interval:?}"
            );
        }
    }
}
