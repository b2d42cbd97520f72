//! What is measured, and what one replicate says about it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A metric's name, subject or unit.
pub type Name = Cow<'static, str>;

/// One replicate's reading. Every estimate is the sum of `amount` over the sum of `base`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Observation {
    pub amount: i64,
    pub base: i64,
}

impl Observation {
    /// The amount that stands for 1 in a fixed-point reading.
    pub const ONE: f64 = (1_u64 << 30) as f64;

    /// A number of events.
    pub fn count(count: u64) -> Self {
        Self::ratio(count as i64, 1)
    }

    /// An amount that `base` events add up to.
    pub fn ratio(amount: i64, base: u64) -> Self {
        Self { amount, base: base as i64 }
    }

    /// A value that is not negative, in fixed point.
    pub fn real(value: f64) -> Self {
        Self::ratio((value * Self::ONE + 0.5) as i64, 1)
    }

    /// `part / whole` in fixed point; with nothing to divide by, the replicate is left out.
    pub fn fraction(part: u32, whole: u32) -> Self {
        if whole == 0 { Self::default() } else { Self::real(f64::from(part) / f64::from(whole)) }
    }
}

/// How observations become an interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Estimator {
    /// A mean of amounts made of events, each adding about `event_size`.
    Count { event_size: f64 },
    /// A mean of fixed-point values, over the replicates that have one.
    Mean,
    /// The same for values from 0 to 1.
    MeanShare,
    /// Some of a play's events among all of them.
    Share,
    /// An amount per event within a play.
    Ratio,
    /// Yes or no, once per replicate.
    Proportion,
    /// The time within which an event comes with this chance, from a count of such events.
    Wait {
        chance: f64,
        /// What one such event adds to the count.
        #[serde(default = "one")]
        event_size: f64,
    },
}

fn one() -> f64 {
    1.0
}

impl Estimator {
    /// Whether amounts are in fixed point, and a replicate may have none.
    pub(super) fn is_fixed_point(self) -> bool {
        matches!(self, Self::Mean | Self::MeanShare)
    }

    /// The amount of one event, if the amounts count events.
    pub(super) fn event_size(self) -> Option<f64> {
        match self {
            Self::Count { event_size } | Self::Wait { event_size, .. } => Some(event_size),
            Self::Share | Self::Proportion => Some(1.0),
            Self::Mean | Self::MeanShare | Self::Ratio => None,
        }
    }
}

/// How far a rare replicate may lie from the others, when chance decides something for the whole of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outliers {
    /// Several standard deviations, however many events it holds.
    Far,
    /// Anywhere from 0 to the ceiling, which the metric must have.
    Anywhere,
}

/// One row of the results: what it measures, and what is known of it before any replicate is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    pub name: Name,
    pub subject: Name,
    pub unit: Name,
    pub estimator: Estimator,
    /// Turns amounts into `unit`; for a wait, into events per `unit`.
    pub scale: f64,
    /// The value by calculation.
    pub exact: Option<f64>,
    /// No replicate can differ from another, so there is no doubt to report.
    pub certain: bool,
    /// The least value that a ratio can have. Its interval is cut there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub least: Option<f64>,
    /// The largest value there can be.
    pub ceiling: Option<f64>,
    /// Error that the model's measured inputs bring, as a share of the value.
    pub input_error: Option<f64>,
    /// The game's own figure, where the model only stands in for the game.
    pub reference: Option<f64>,
    /// Whether to keep how often each count came up.
    pub has_histogram: bool,
    /// How many events can come at once, where they come in bunches. See [`Self::in_bunches_of`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bunch: Option<f64>,
    /// `None` where replicates differ only by the luck of their events.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outliers: Option<Outliers>,
}

impl Metric {
    pub fn new(
        name: &'static str,
        subject: impl Into<Name>,
        unit: &'static str,
        estimator: Estimator,
    ) -> Self {
        let is_share =
            matches!(estimator, Estimator::MeanShare | Estimator::Share | Estimator::Proportion);
        Self {
            name: name.into(),
            subject: subject.into(),
            unit: unit.into(),
            estimator,
            scale: if estimator.is_fixed_point() { 1.0 / Observation::ONE } else { 1.0 },
            exact: None,
            certain: false,
            least: None,
            ceiling: is_share.then_some(1.0),
            input_error: None,
            reference: None,
            has_histogram: false,
            bunch: None,
            outliers: None,
        }
    }

    /// A mean number of single events.
    pub fn count(name: &'static str, subject: impl Into<Name>, unit: &'static str) -> Self {
        Self::new(name, subject, unit, Estimator::Count { event_size: 1.0 })
    }

    /// Says how far one rare turn of chance can move a replicate: by a whole group of NPCs, or by all
    /// the tiles of a luxury. The interval allows for such bunches even if none was seen.
    ///
    /// `size` is a number of events for a count, a wait or a share, and is in the observation's own
    /// unit for a mean or a ratio. A typical large bunch will do; it need not be the largest.
    pub fn in_bunches_of(self, size: f64) -> Self {
        Self { bunch: Some(size), ..self }
    }

    /// Multiplies the reported values by `factor`.
    pub fn scaled(self, factor: f64) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    pub fn never_under(self, least: f64) -> Self {
        Self { least: Some(least), ..self }
    }

    pub fn with_exact(self, exact: Option<f64>) -> Self {
        Self { exact, ..self }
    }

    /// Only for what the rules settle, never for what replicates happened to show.
    pub fn certain_if(self, certain: bool) -> Self {
        Self { certain: self.certain || certain, ..self }
    }

    /// Whether the value can never be below 0. A ratio can, unless its ceiling shows it to be a share.
    pub(super) fn has_floor(&self) -> bool {
        self.estimator != Estimator::Ratio || self.ceiling.is_some()
    }

    pub fn is(&self, name: &str, subject: &str) -> bool {
        self.name == name && self.subject == subject
    }
}
