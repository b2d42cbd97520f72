//! One figure of a table, and the digits that it may be printed with.

use serde::{Deserialize, Serialize};

use super::settings::Style;
use super::words::Words;
use crate::output::Cell;
use crate::output::number::{Rounded, significant};
use crate::stats::{Estimate, Estimator, Method, Metric};

/// The significant digits of a figure when the editor asks for no number of places.
const USUAL_DIGITS: i32 = 3;

/// What is known of one metric in one case, in the metric's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// The rules do not let it happen.
    Impossible,
    /// It is undefined or not modelled.
    Unknown,
    Exact(f64),
    Sampled(Estimate),
}

impl Figure {
    /// The exact value wherever there is one, so that the figure does not change with the seed.
    pub fn of(metric: &Metric, estimate: &Estimate) -> Self {
        let certain = estimate.mean.filter(|_| estimate.method == Method::Certain);
        match metric.exact.or(certain) {
            // A ratio, such as a mean offset, is the one kind of metric for which 0 is not "never".
            Some(0.0) if metric.estimator != Estimator::Ratio => Self::Impossible,
            Some(value) if value.is_finite() => Self::Exact(value),
            Some(_) => Self::Impossible,
            None if estimate.mean.or(estimate.interval.map(|range| range.low)).is_some() => {
                Self::Sampled(*estimate)
            }
            None if metric.certain => Self::Impossible,
            None => Self::Unknown,
        }
    }

    /// The number to sort and filter by. A wait for something never seen counts as its lower bound.
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Impossible => Some(0.0),
            Self::Unknown => None,
            Self::Exact(value) => Some(value),
            Self::Sampled(estimate) => estimate.mean.or(estimate.interval.map(|range| range.low)),
        }
    }
}

/// How a table prints its figures.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NumberFormat {
    pub style: Style,
    /// Decimal places. Without them a figure has three significant digits.
    pub places: Option<i32>,
}

impl NumberFormat {
    pub const PLAIN: Self = Self { style: Style::Plain, places: None };
    pub const PERCENT: Self = Self { style: Style::Percent, places: None };

    pub fn cell(self, figure: Figure, words: &Words<'_>) -> Cell {
        let printed = match figure {
            Figure::Impossible => return Cell::figure(words.label("impossible"), 0.0),
            Figure::Unknown => None,
            Figure::Exact(value) => Some(self.exact(self.convert(value))),
            Figure::Sampled(estimate) => self.sampled(self.convert_estimate(estimate)),
        };
        let Some(Printed { relation, number }) = printed else {
            return words.label("n/a").into();
        };
        let text = match (self.style, relation) {
            (Style::Plain, _) => format!("{}{number}", relation.sign()),
            (Style::Percent, _) => format!("{}{number}%", relation.sign()),
            // A larger N is a smaller chance.
            (Style::OneIn, _) => {
                let chance = words.phrase("one-in", &[&number.to_string()]);
                format!("{}{chance}", relation.reversed().sign())
            }
        };
        if relation == Relation::About { Cell::figure(text, number.value()) } else { text.into() }
    }

    fn convert(self, value: f64) -> f64 {
        match self.style {
            Style::Plain => value,
            Style::Percent => 100.0 * value,
            Style::OneIn if value == 0.0 => 0.0,
            Style::OneIn => value.recip(),
        }
    }

    fn convert_estimate(self, mut estimate: Estimate) -> Estimate {
        if self.style == Style::OneIn {
            return estimate.reciprocal(1.0);
        }
        estimate.mean = estimate.mean.map(|mean| self.convert(mean));
        estimate.std_error = estimate.std_error.map(|error| self.convert(error));
        if let Some(interval) = &mut estimate.interval {
            interval.low = self.convert(interval.low);
            interval.high = self.convert(interval.high);
        }
        estimate
    }

    /// The places wanted for a number, were all its digits known.
    fn wanted_places(self, value: f64) -> i32 {
        self.places.unwrap_or_else(|| Rounded::places_for(value, USUAL_DIGITS).max(0))
    }

    fn exact(self, value: f64) -> Printed {
        let places = self.wanted_places(value);
        let number = Rounded::new(value, places);
        if number.value() == 0.0 && value > 0.0 {
            return Printed { relation: Relation::Below, number: Rounded::unit(places) };
        }
        let number = if self.places.is_none() { number.trimmed() } else { number };
        Printed { relation: Relation::About, number }
    }

    /// A digit is noise if its unit is smaller than the standard error.
    fn sampled(self, estimate: Estimate) -> Option<Printed> {
        let bound = |relation: Relation, value: f64, round: fn(f64, i32) -> Rounded| {
            let places = Rounded::places_for(value, 1).min(self.places.unwrap_or(i32::MAX));
            Some(Printed { relation, number: round(value, places) })
        };
        let (mean, interval) = match (estimate.mean, estimate.interval) {
            (Some(mean), Some(interval)) if interval.high.is_finite() => (mean, interval),
            (_, Some(interval)) => return bound(Relation::Above, interval.low, Rounded::down),
            (mean, None) => return bound(Relation::About, mean?, Rounded::new),
        };
        // An interval from few events is wider than the spread of the replicates suggests.
        let error = estimate.std_error.unwrap_or(0.0).max(interval.half_width() / 2.0);
        let mut supported = if error > 0.0 { -libm::log10(error).ceil() as i32 } else { i32::MAX };
        // 5 ± 2 is not 0: a figure that is clearly not zero keeps its first digit.
        if mean.abs() >= 2.0 * error {
            supported = supported.max(Rounded::places_for(mean, 1));
        }
        let wanted = self.wanted_places(if mean == 0.0 { interval.high } else { mean });
        let mut number = Rounded::new(mean, supported.min(wanted));
        if number.value() == 0.0 && interval.low >= 0.0 && interval.high > 0.0 {
            return bound(Relation::Below, interval.high, Rounded::up);
        }
        // 14 ± 2 is not 10: a second digit is no noise if the first alone misses the interval.
        let is_one_digit = supported == Rounded::places_for(mean, 1);
        let is_outside = !(interval.low..=interval.high).contains(&number.value());
        if is_one_digit && is_outside && supported < wanted {
            number = Rounded::new(mean, supported + 1);
        }
        Some(Printed { relation: Relation::About, number })
    }
}

struct Printed {
    relation: Relation,
    number: Rounded,
}

/// How the true value stands to the number printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    About,
    Below,
    Above,
}

impl Relation {
    fn sign(self) -> &'static str {
        match self {
            Self::About => "",
            Self::Below => "<",
            Self::Above => ">",
        }
    }

    fn reversed(self) -> Self {
        match self {
            Self::About => Self::About,
            Self::Below => Self::Above,
            Self::Above => Self::Below,
        }
    }
}

/// The size and the worst error of a table's sampled figures, for the line under it.
#[derive(Default)]
pub struct Sample {
    /// The fewest and the most replicates behind a figure.
    replicates: Option<(u64, u64)>,
    /// The farthest that an interval reaches from its figure, in the metric's unit.
    worst_error: Option<f64>,
    /// The same, as a share of the figure.
    worst_share: f64,
}

impl Sample {
    pub fn add(&mut self, figure: Figure) {
        let Figure::Sampled(estimate) = figure else { return };
        let (fewest, most) = self.replicates.unwrap_or((estimate.n, estimate.n));
        self.replicates = Some((fewest.min(estimate.n), most.max(estimate.n)));
        let (Some(mean), Some(interval)) = (estimate.mean, estimate.interval) else { return };
        let error = (mean - interval.low).max(interval.high - mean);
        if error.is_finite() {
            self.worst_error = Some(self.worst_error.unwrap_or(0.0).max(error));
            if mean != 0.0 {
                self.worst_share = self.worst_share.max(error / mean.abs());
            }
        }
    }

    /// Nothing if every figure is exact. `hours` is the length of a play, where time passes, and
    /// `confidence` the intervals' level as text.
    pub fn remark(
        &self,
        style: Style,
        hours: Option<f64>,
        confidence: &str,
        words: &Words<'_>,
    ) -> Option<String> {
        let (fewest, most) = self.replicates?;
        let count = if fewest == most { most.to_string() } else { format!("{fewest}–{most}") };
        let size = match hours {
            Some(hours) => words.phrase("plays", &[&count, &words.duration(3600.0 * hours)]),
            None => words.phrase("maps", &[&count]),
        };
        let Some(error) = self.worst_error else {
            return Some(words.phrase("sample-without-error", &[&size]));
        };
        let error = match style {
            Style::Plain => significant(error, 2),
            Style::Percent => words.phrase("points", &[&significant(100.0 * error, 2)]),
            Style::OneIn => words.phrase("of-figure", &[&significant(100.0 * self.worst_share, 2)]),
        };
        Some(words.phrase("sample", &[&size, &error, confidence]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Interval;
    use crate::tables::Language;

    fn sampled(mean: f64, error: f64) -> Figure {
        Figure::Sampled(Estimate {
            n: 400,
            mean: Some(mean),
            std_error: Some(error),
            interval: Some(Interval {
                low: (mean - 2.0 * error).max(0.0),
                high: mean + 2.0 * error,
            }),
            method: Method::Student,
        })
    }

    #[test]
    fn a_figure_has_the_digits_that_are_known() {
        use Style::{OneIn, Percent, Plain};
        let examples = [
            (sampled(16.775, 0.045), Plain, None, "16.8"),
            (sampled(16.775, 0.045), Plain, Some(3), "16.8"),
            (sampled(16.775, 0.045), Plain, Some(0), "17"),
            (sampled(1234.0, 11.0), Plain, None, "1200"),
            (sampled(14.0, 1.1), Plain, None, "14"),
            (sampled(4.9, 1.1), Plain, None, "5"),
            (sampled(0.728, 0.022), Percent, Some(1), "70%"),
            (sampled(0.673, 0.0052), Percent, None, "67%"),
            (sampled(0.0002, 0.0002), Percent, None, "<0.06%"),
            (sampled(0.0, 0.0), Plain, None, "0"),
            (sampled(1.0 / 363.0, 0.00002), OneIn, None, "1 in 360"),
            (Figure::Exact(0.0625), Percent, Some(1), "6.3%"),
            (Figure::Exact(0.05), Percent, Some(1), "5.0%"),
            (Figure::Exact(0.05), Percent, None, "5%"),
            (Figure::Exact(0.000_012_34), Percent, None, "0.00123%"),
            (Figure::Exact(0.000_012_34), Percent, Some(1), "<0.1%"),
            (Figure::Exact(1.0 / 12_345.0), OneIn, None, "1 in 12345"),
            (Figure::Exact(-0.04), Plain, Some(1), "0.0"),
            (Figure::Impossible, OneIn, None, "—"),
        ];
        let words = Words::new(Language::English);
        for (figure, style, places, expected) in examples {
            let printed = NumberFormat { style, places }.cell(figure, &words).text();
            assert_eq!(printed, expected, "{figure:?} with {places:?} places");
        }
    }
}
