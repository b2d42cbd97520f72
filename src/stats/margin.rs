//! How far the truth may lie from an estimate.
//!
//! Student's margin trusts the spread that the replicates showed. That spread is too small just when
//! something rare was missed or seen less often than it comes, and it is zero if they all agreed. So
//! the margin on each side is
//!
//! ```text
//! √(student² + (unseen × step)²) + skew
//! ```
//!
//! - `unseen` is how often an event may be expected although it never came: 3.69 times, at 95%.
//! - `step` is how far one such event would move the estimate that way.
//! - `skew` widens the side of the long tail. Values that cannot fall below 0 have theirs above.
//!
//! For a Poisson count this comes close to Garwood's exact interval. The additions shrink as 1/n and
//! Student's margin as 1/√n, so with plenty of events it is Student's interval.

use super::interval::Interval;
use super::metric::{Estimator, Metric, Observation, Outliers};
use super::moments::Moments;
use super::quantile::Confidence;

/// The spread of fewer replicates than this is too unsure to be relied on by itself.
pub const FEW_REPLICATES: u64 = 20;
/// With fewer events than this, it is their number that limits the precision.
pub(super) const FEW_EVENTS: f64 = 100.0;
/// The standard deviations that a far outlier is allowed.
const FAR_OUTLIER: f64 = 3.0;

/// What one metric's sums say about its error. Everything is in amounts, summed over the replicates.
pub(super) struct Evidence<'a> {
    metric: &'a Metric,
    sums: &'a Moments,
    total: f64,
    /// The replicates that carry weight.
    replicates: u64,
    /// Of the total, as the replicates show it; 0 if there is only one.
    variance: f64,
}

/// The terms of the margin on one side of the estimate.
struct Side {
    step: f64,
    skew: f64,
}

impl<'a> Evidence<'a> {
    /// `sums` must have a base.
    pub fn new(metric: &'a Metric, sums: &'a Moments) -> Self {
        let replicates = sums.effective_replicates();
        let base = sums.base as f64;
        let variance = sums.variance(replicates).unwrap_or(0.0) * base * base;
        Self { metric, sums, total: sums.amount as f64, replicates, variance }
    }

    /// Whether the amounts count events, and too few were seen. A share counts its rarer outcome.
    pub fn has_few_events(&self) -> bool {
        self.events().is_some_and(|events| events < FEW_EVENTS)
    }

    /// Whether there are several replicates, and all gave the same value.
    pub fn is_unanimous(&self) -> bool {
        self.replicates > 1 && self.variance == 0.0
    }

    pub fn has_few_replicates(&self) -> bool {
        self.replicates < FEW_REPLICATES
    }

    /// For amount over base, before scaling. `None` for one replicate with no count to go by.
    pub fn interval(&self, confidence: Confidence) -> Option<Interval> {
        let spread = self.spread_margin(confidence)?;
        let margin = |side: Side| {
            let unseen = confidence.unseen() * side.step;
            // For a few replicates of many events, Student's large quantile is allowance enough.
            if self.has_few_replicates() && !self.has_few_events() {
                spread.max(unseen) + side.skew
            } else {
                libm::hypot(spread, unseen) + side.skew
            }
        };
        let mut low = self.total - margin(self.below());
        let mut high = self.total + margin(self.above());
        // What was seen is possible: by Markov's inequality, a total exceeds its expectation
        // 1/tail times over with a chance of `tail` at most.
        if self.metric.has_floor() {
            low = low.max(confidence.tail() * self.total);
        }
        if let Some(headroom) = self.headroom() {
            high = high.min(self.total + (1.0 - confidence.tail()) * headroom);
        }
        if self.is_small_count() {
            // Its lower tail is short, and is better fitted on the log scale.
            let bunch = self.declared_step().max(self.variance / self.total);
            let log_margin = margin(Side { step: bunch, ..self.below() }) / self.total;
            low = low.max(self.total * libm::exp(-log_margin));
        }
        let base = self.sums.base as f64;
        Some(Interval { low: low / base, high: high / base })
    }

    /// The most that one unseen event would move amount over base, in either direction.
    pub fn step(&self) -> f64 {
        self.below().step.max(self.above().step) / self.sums.base as f64
    }

    /// Student's margin, or Poisson's if that applies and is wider.
    fn spread_margin(&self, confidence: Confidence) -> Option<f64> {
        let student = (self.replicates > 1)
            .then(|| confidence.student(self.replicates - 1) * self.variance.sqrt());
        match self.poisson_variance() {
            Some(variance) => {
                Some(student.unwrap_or(0.0).max(confidence.normal() * variance.sqrt()))
            }
            None => student,
        }
    }

    /// The variance if bunches came independently, where a few replicates may well show less.
    fn poisson_variance(&self) -> Option<f64> {
        let amount = self.events()? * self.metric.estimator.event_size()?;
        let is_in_doubt = self.has_few_events() || self.is_unanimous();
        (self.has_few_replicates() && is_in_doubt).then(|| amount * self.declared_step())
    }

    fn is_small_count(&self) -> bool {
        let event_size = self.metric.estimator.event_size();
        self.total > 0.0 && event_size.is_some_and(|size| self.total < FEW_EVENTS * size)
    }

    fn events(&self) -> Option<f64> {
        let events = self.total / self.metric.estimator.event_size()?;
        match self.metric.estimator {
            Estimator::Share => Some(events.min(self.sums.base as f64 - events)),
            _ => Some(events),
        }
    }

    /// How far the total lies below the largest that it could be.
    fn headroom(&self) -> Option<f64> {
        let largest = self.metric.ceiling? / self.metric.scale * self.sums.base as f64;
        Some((largest - self.total).max(0.0))
    }

    fn above(&self) -> Side {
        let is_never_negative =
            self.metric.has_floor() || self.sums.extremes().is_some_and(|seen| seen.low >= 0.0);
        self.side(self.headroom(), is_never_negative.then_some(self.total), self.lean())
    }

    fn below(&self) -> Side {
        self.side(self.metric.has_floor().then_some(self.total), self.headroom(), -self.lean())
    }

    /// `ahead` and `behind` are the distances to the bounds on this side and on the other.
    fn side(&self, ahead: Option<f64>, behind: Option<f64>, lean: f64) -> Side {
        // For events that come in bunches, variance over total is the size of a bunch.
        let variance = self.variance.max(self.poisson_variance().unwrap_or(0.0));
        let skew = behind.filter(|&room| room > 0.0).map_or(0.0, |room| variance / room);
        let step = self.declared_step().max(skew).max(lean).max(self.outlier_step());
        let skew = skew.max(lean / 2.0);
        match ahead {
            // No replicate can pass the bound.
            Some(room) => Side { step: step.min(room / self.replicates as f64), skew },
            None => Side { step, skew },
        }
    }

    /// How far a replicate unlike any that was seen may lie, before the bounds cut it.
    fn outlier_step(&self) -> f64 {
        let sd = (self.variance / self.replicates as f64).sqrt();
        match self.metric.outliers {
            Some(Outliers::Anywhere) => f64::INFINITY,
            Some(Outliers::Far) => FAR_OUTLIER * sd,
            // Nothing is known of the tails of such a value, and some are long.
            None if self.metric.estimator.is_fixed_point() => sd,
            None => 0.0,
        }
    }

    /// How much further the greatest replicate lies from the mean than the least. This finds the
    /// size of a rare jump from a usual value, such as 5 on most maps and 9 on one. Among a few
    /// replicates it is only noise.
    fn lean(&self) -> f64 {
        match self.sums.extremes() {
            Some(seen) if self.sums.has_unit_bases() && !self.has_few_replicates() => {
                seen.low + seen.high - 2.0 * self.total / self.sums.base as f64
            }
            _ => 0.0,
        }
    }

    /// The amount of one event, or of one bunch of them, as far as the metric tells.
    fn declared_step(&self) -> f64 {
        let one = if self.metric.estimator.is_fixed_point() { Observation::ONE } else { 1.0 };
        match (self.metric.estimator.event_size(), self.metric.bunch) {
            (Some(event_size), bunch) => event_size * bunch.unwrap_or(1.0).max(1.0),
            (None, Some(bunch)) if bunch > 0.0 => bunch * one,
            (None, _) if !self.is_unanimous() => 0.0,
            // With nothing else to go by, another replicate may be 0 or twice as large. From 0, and
            // in a share, it may move by 1.
            (None, _) if self.total == 0.0 || self.metric.estimator == Estimator::MeanShare => {
                one * self.sums.base as f64 / self.replicates as f64
            }
            (None, _) => self.total.abs() / self.replicates as f64,
        }
    }
}
