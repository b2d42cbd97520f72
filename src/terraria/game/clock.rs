//! The time of day, as the game's watches show it.

use std::fmt;
use std::str::FromStr;

use super::vocabulary::Time;
use crate::input::{fold, text_value};

/// Minutes since midnight. One of them passes in 60 ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock(u16);

impl Clock {
    pub const DAWN: Self = Self::at(4, 30);
    pub const DUSK: Self = Self::at(19, 30);

    pub const fn at(hour: u16, minute: u16) -> Self {
        Self(60 * hour + minute)
    }

    /// The hour that stands for a whole day or night.
    pub fn typical_of(time: Time) -> Self {
        match time {
            Time::Day => Self::at(12, 0),
            Time::Night => Self::at(21, 45),
        }
    }

    /// A save counts the ticks since the last dawn or dusk.
    pub fn from_saved(is_day: bool, ticks: f64) -> Self {
        let (start, minutes) = if is_day { (Self::DAWN, 15 * 60) } else { (Self::DUSK, 9 * 60) };
        Self((start.0 + ((ticks / 60.0) as u16).min(minutes - 1)) % (24 * 60))
    }

    pub fn time(self) -> Time {
        if (Self::DAWN..Self::DUSK).contains(&self) { Time::Day } else { Time::Night }
    }

    fn parse(text: &str) -> Option<Self> {
        let text = fold(text);
        let (digits, half_day) = match (text.strip_suffix("am"), text.strip_suffix("pm")) {
            (Some(digits), _) => (digits, Some(0)),
            (_, Some(digits)) => (digits, Some(12)),
            _ => (text.as_str(), None),
        };
        let parts: Vec<u16> =
            digits.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        // A spreadsheet adds the seconds.
        let (&[hour, minute @ ..60] | &[hour, minute @ ..60, ..60]) = parts.as_slice() else {
            return None;
        };
        match (hour, half_day) {
            (..24, None) => Some(Self::at(hour, minute)),
            (1..=12, Some(offset)) => Some(Self::at(hour % 12 + offset, minute)),
            _ => None,
        }
    }
}

impl FromStr for Clock {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text).ok_or_else(|| {
            format!("expected a time of day such as \"21:45\" or \"9:45 PM\", found `{text}`")
        })
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}
text_value!(Clock);
