//! Numbers with the digits that their error supports.

use std::fmt;

use crate::stats::{Estimate, Method};

/// Decimal places down to the first digit of `size`, and `extra` more.
fn places(size: f64, extra: i32) -> usize {
    (extra - libm::log10(size).floor() as i32).clamp(0, 40) as usize
}

fn fixed(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    match text.strip_prefix('-') {
        Some(digits) if digits.bytes().all(|digit| matches!(digit, b'0' | b'.')) => {
            digits.to_owned()
        }
        _ => text,
    }
}

/// At most so many significant digits, without trailing zeros.
pub fn significant(value: f64, digits: i32) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    if value.abs() < 1e-9 {
        return format!("{value:.*e}", digits as usize - 1);
    }
    let text = fixed(value, places(value.abs(), digits - 1));
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

pub fn exact(value: f64) -> String {
    significant(value, 12)
}

/// How finely an estimate and its companions are written.
#[derive(Clone, Copy)]
pub struct Digits(Option<usize>);

impl Digits {
    /// Those the error supports, and `extra` more. With no error to go by, twelve.
    pub fn of(estimate: &Estimate, extra: i32) -> Self {
        let from_interval = estimate.interval.map(|interval| {
            if interval.high.is_finite() { interval.half_width() / 2.0 } else { interval.low }
        });
        let error =
            [estimate.std_error, from_interval].into_iter().flatten().find(|&error| error > 0.0);
        Self(error.map(|error| places(error, extra)))
    }

    /// Empty for what is undefined or endless.
    pub fn write(self, value: Option<f64>) -> String {
        match (value.filter(|value| value.is_finite()), self.0) {
            (None, _) => String::new(),
            (Some(value), Some(places)) if value != 0.0 => fixed(value, places),
            (Some(value), _) => exact(value),
        }
    }
}

/// For people: `491.2 ± 3.1`, or `0.02 (0.01 to 0.05)` where the interval is lopsided.
pub fn with_interval(estimate: &Estimate, scale: f64, suffix: &str) -> String {
    let interval = estimate.interval.map(|interval| (interval.low * scale, interval.high * scale));
    let Some(mean) = estimate.mean.map(|mean| mean * scale) else {
        // A wait is the one thing that can be certain and have no value.
        let undefined = if estimate.method == Method::Certain { "never" } else { "n/a" };
        return interval.map_or_else(
            || undefined.to_owned(),
            |(low, _)| format!("over {}{suffix}", significant(low, 2)),
        );
    };
    match interval.filter(|(low, high)| low < high) {
        None => format!("{}{suffix}", significant(mean, 5)),
        Some((low, high)) if !high.is_finite() => {
            format!("{}{suffix} (over {}{suffix})", significant(mean, 3), significant(low, 2))
        }
        Some((low, high)) => {
            let half = (high - low) / 2.0;
            let write = |value: f64| {
                if value == 0.0 { "0".to_owned() } else { fixed(value, places(half, 1)) }
            };
            if estimate.method != Method::CountBased
                && (f64::midpoint(low, high) - mean).abs() < 0.1 * half
            {
                format!("{}{suffix} ± {}{suffix}", write(mean), write(half))
            } else {
                format!(
                    "{}{suffix} ({}{suffix} to {}{suffix})",
                    write(mean),
                    write(low),
                    write(high)
                )
            }
        }
    }
}

/// A number rounded to some decimal places. With -1 places it is rounded to tens.
#[derive(Clone, Copy, Debug)]
pub struct Rounded {
    /// How many of the last place's unit it is.
    units: f64,
    places: i32,
}

impl Rounded {
    /// Calculated values are off in their last bits, so this near a boundary counts as on it.
    const SLACK: f64 = 1e-9;

    /// The places at which a number has so many significant digits.
    pub fn places_for(value: f64, digits: i32) -> i32 {
        if value == 0.0 { 0 } else { digits - 1 - libm::log10(value.abs()).floor() as i32 }
    }

    /// To the nearest, with halves going away from zero.
    pub fn new(value: f64, places: i32) -> Self {
        Self::by(|units| (units + Self::SLACK.copysign(units)).round(), value, places)
    }

    pub fn up(value: f64, places: i32) -> Self {
        Self::by(|units| (units - Self::SLACK).ceil(), value, places)
    }

    pub fn down(value: f64, places: i32) -> Self {
        Self::by(|units| (units + Self::SLACK).floor(), value, places)
    }

    /// The least positive number with so many places.
    pub fn unit(places: i32) -> Self {
        Self { units: 1.0, places }
    }

    fn by(round: fn(f64) -> f64, value: f64, places: i32) -> Self {
        // Adding zero turns -0 into 0.
        Self { units: round(value * libm::exp10(places.into())) + 0.0, places }
    }

    /// Without zeros at the end of its decimals.
    pub fn trimmed(mut self) -> Self {
        while self.places > 0 && self.units % 10.0 == 0.0 {
            self = Self { units: self.units / 10.0, places: self.places - 1 };
        }
        self
    }

    pub fn value(self) -> f64 {
        let scale = libm::exp10(self.places.abs().into());
        if self.places < 0 { self.units * scale } else { self.units / scale }
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", self.places.max(0) as usize, self.value())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Interval;

    #[test]
    fn an_estimate_has_two_digits_beyond_its_error() {
        let estimate = Estimate {
            n: 64,
            mean: Some(491.23456),
            std_error: Some(1.5678),
            interval: Some(Interval::around(491.23456, 3.13)),
            method: Method::Student,
        };
        assert_eq!(Digits::of(&estimate, 2).write(estimate.mean), "491.23");
        assert_eq!(Digits::of(&estimate, 2).write(Some(-0.001)), "0.00");
        assert_eq!(with_interval(&estimate, 1.0, ""), "491.2 ± 3.1");
        assert_eq!(
            [exact(1.0 / 360.0), exact(1200.0), exact(-2.5e-30)],
            ["0.00277777777778", "1200", "-2.50000000000e-30"]
        );
    }
}
