//! The quantiles behind every interval, remembered because a batch asks for the same few often.

use std::cell::RefCell;
use std::collections::HashMap;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use statrs::function::gamma::gamma_lr;

use super::interval::Interval;

/// Beyond this statrs loses accuracy and then hangs; a series in 1/df is exact to nine digits there.
const MAX_STUDENT_DEGREES: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Quantile {
    Student { degrees: u64, at: u64 },
    Gamma { shape: u64, at: u64 },
}

thread_local! {
    static KNOWN: RefCell<HashMap<Quantile, f64>> = RefCell::default();
}

fn remembered(quantile: Quantile, compute: impl FnOnce() -> f64) -> f64 {
    KNOWN.with_borrow_mut(|known| *known.entry(quantile).or_insert_with(compute))
}

/// A two-sided confidence level, strictly between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Confidence(pub f64);

impl Confidence {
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
        remembered(Quantile::Student { degrees, at: self.upper().to_bits() }, || {
            StudentsT::new(0.0, 1.0, degrees as f64)
                .map_or(f64::INFINITY, |student| student.inverse_cdf(self.upper()))
        })
    }

    /// Garwood's interval for the mean of a Poisson count, which must be small.
    pub fn poisson(self, events: u64) -> Interval {
        let low = if events == 0 { 0.0 } else { gamma_quantile(events, 1.0 - self.upper()) };
        Interval { low, high: gamma_quantile(events + 1, self.upper()) }
    }

    /// Wilson's score interval for a proportion.
    pub fn wilson(self, successes: f64, trials: f64) -> Interval {
        let z = self.normal();
        let centre = (successes + z * z / 2.0) / (trials + z * z);
        let spread =
            z * (successes * (trials - successes) / trials + z * z / 4.0).sqrt() / (trials + z * z);
        Interval {
            low: if successes == 0.0 { 0.0 } else { centre - spread },
            high: if successes == trials { 1.0 } else { centre + spread },
        }
    }

    /// The level as people say it, such as `95%`.
    pub fn percent(self) -> String {
        format!("{}%", (self.0 * 1e8).round() / 1e6)
    }
}

/// By bisection, which cannot fail to end.
fn gamma_quantile(shape: u64, at: f64) -> f64 {
    remembered(Quantile::Gamma { shape, at: at.to_bits() }, || {
        let mut low = 0.0;
        let mut high = 2.0 * shape as f64 + 50.0;
        for _ in 0..60 {
            let middle = f64::midpoint(low, high);
            if gamma_lr(shape as f64, middle) < at {
                low = middle;
            } else {
                high = middle;
            }
        }
        high
    })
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
    fn count_intervals_match_the_tables() {
        for (interval, low, high) in [
            (LEVEL.poisson(0), 0.0, 3.6889),
            (LEVEL.poisson(10), 4.7954, 18.3904),
            (LEVEL.wilson(81.0, 263.0), 0.2553, 0.3662),
            (LEVEL.wilson(0.0, 20.0), 0.0, 0.1611),
        ] {
            assert!(
                (interval.low - low).abs() < 1e-4 && (interval.high - high).abs() < 1e-4,
                "{interval:?}"
            );
        }
    }
}
