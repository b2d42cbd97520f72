//! Whether two runs' figures differ by more than chance explains.
//!
//! It is Welch's t test with Bonferroni's allowance for the number of figures. A side's error is its
//! standard error or, if that is more, what its interval implies in the direction of the other side:
//! for rare or bunched events only the interval knows how little was seen.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::factorial::ln_binomial;

use super::summary::{Figure, Figures};
use crate::model::Key;
use crate::stats::Confidence;

/// The chance that any figure at all is said to have moved when only the seed has changed.
pub const FALSE_ALARMS: f64 = 0.001;
/// Values that differ by less than this share are the same but for rounding.
const ROUNDING: f64 = 1e-7;
/// Beyond this Student's t is as good as normal, and statrs loses accuracy.
const MOST_DEGREES: f64 = 10_000.0;

/// How one figure came out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    WithinNoise,
    /// Its values by calculation differ, and those have no noise.
    ExactMoved,
    Moved,
    /// The values differ, but with one replicate nothing says by how much they might.
    Unknown,
}

/// A figure, with what its case and its file say of it.
pub struct Side<'a> {
    pub figure: &'a Figure,
    pub case: &'a Figures,
    pub confidence: Confidence,
}

impl Side<'_> {
    /// The independent observations behind it. Terraria's mean distances and tries are averages
    /// over spawns, of which short plays have fewer than there are replicates.
    fn observations(&self) -> u64 {
        let replicates = self.figure.estimate.n;
        let spawns = || {
            let rate = self.case.get(&Key::new("spawns_per_hour", "all"))?.estimate;
            let (mean, error) = rate.mean.zip(rate.std_error)?;
            (error > 0.0).then(|| (mean / error).powi(2).round() as u64)
        };
        let is_over_spawns = matches!(self.figure.unit.as_str(), "tiles" | "tries");
        is_over_spawns.then(spawns).flatten().map_or(replicates, |spawns| spawns.min(replicates))
    }

    /// Its standard error on the side that faces `other`.
    fn error_towards(&self, mean: f64, other: f64) -> Option<f64> {
        let estimate = &self.figure.estimate;
        let degrees = estimate.n.checked_sub(1).filter(|&degrees| degrees > 0)?;
        let reach = estimate.interval.map_or(0.0, |interval| {
            if other > mean { interval.high - mean } else { mean - interval.low }
        });
        Some(estimate.std_error?.max(reach / self.confidence.student(degrees)))
    }

    /// Its replicates all agreed, and not on the value by calculation.
    fn may_agree_by_luck(&self) -> bool {
        let Figure { estimate, exact, .. } = self.figure;
        let is_exact = exact.zip(estimate.mean).is_some_and(|(exact, mean)| !differ(exact, mean));
        estimate.std_error == Some(0.0) && !is_exact
    }
}

fn differ(old: f64, new: f64) -> bool {
    (new - old).abs() > ROUNDING * old.abs().max(new.abs()) + f64::EPSILON
}

/// The test for each of so many figures.
pub struct Test {
    /// The chance of a false alarm that one figure is allowed.
    level: f64,
    /// No difference of fewer standard errors can pass, whatever the sample.
    least_errors: f64,
}

impl Test {
    pub fn new(figures: usize) -> Self {
        let level = FALSE_ALARMS / figures.max(1) as f64;
        Self { level, least_errors: Confidence(1.0 - level).normal() }
    }

    pub fn judge(&self, old: &Side<'_>, new: &Side<'_>) -> Verdict {
        if old.figure.exact.zip(new.figure.exact).is_some_and(|(old, new)| differ(old, new)) {
            return Verdict::ExactMoved;
        }
        // A figure is undefined when nothing was seen of another, which is judged in its own row.
        let means = old.figure.estimate.mean.zip(new.figure.estimate.mean);
        let Some((x, y)) = means.filter(|&(x, y)| differ(x, y)) else {
            return Verdict::WithinNoise;
        };
        let Some(errors) = old.error_towards(x, y).zip(new.error_towards(y, x)) else {
            return Verdict::Unknown;
        };
        // The error of measured pools cancels if both sides drew from them.
        let pools = old.figure.pool_error.xor(new.figure.pool_error).unwrap_or(0.0);
        let t = (y - x).abs() / errors.0.hypot(errors.1).hypot(pools);
        if t > self.least_errors && chance(t, errors, old, new) < self.level {
            Verdict::Moved
        } else {
            Verdict::WithinNoise
        }
    }
}

/// The chance of a difference of `t` standard errors or more if both sides measure the same thing.
fn chance(t: f64, errors: (f64, f64), old: &Side<'_>, new: &Side<'_>) -> f64 {
    let (n, m) = (old.observations(), new.observations());
    if n.min(m) < 2 {
        return 1.0;
    }
    let (v, w) = (errors.0.powi(2), errors.1.powi(2));
    let degrees = (v + w).powi(2) / (v * v / (n - 1) as f64 + w * w / (m - 1) as f64);
    let student = StudentsT::new(0.0, 1.0, degrees.min(MOST_DEGREES));
    let welch = student.ok().filter(|_| t.is_finite()).map_or(0.0, |student| 2.0 * student.sf(t));
    if old.may_agree_by_luck() || new.may_agree_by_luck() {
        // Dealt at random, all the low replicates fall to one side this often.
        welch.max(2.0 * (-ln_binomial(n.saturating_add(m), n)).exp())
    } else {
        welch
    }
}
