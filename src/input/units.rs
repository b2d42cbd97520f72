//! Values that check their own range or unit as they are read.

use std::fmt;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::scalar;
use super::word::ascii_form;

/// Makes a type with `FromStr` and `Display` a value in files and in the schema.
macro_rules! text_value {
    ($name:ident) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": ["string", "number"] })
            }
        }
    };
}
pub(crate) use text_value;

/// Declares a number type with an inclusive range, which `$read` reads as the wider type `$wide`.
macro_rules! bounded {
    ($(#[$meta:meta])* $name:ident($inner:ty), $wide:ty = $read:expr, $schema_type:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize)]
        pub struct $name<const MIN: i32, const MAX: i32>(pub $inner);

        impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for $name<MIN, MAX> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let number = $read(deserializer)?;
                if (<$wide>::from(MIN)..=<$wide>::from(MAX)).contains(&number) {
                    Ok(Self(number as $inner))
                } else if MIN == MAX {
                    Err(D::Error::custom(format!("this version of spawnstat knows only {MIN}, not {number}")))
                } else {
                    Err(D::Error::custom(format!("{number:?} is out of range: it must be from {MIN} to {MAX}")))
                }
            }
        }

        #[cfg(test)]
        impl<const MIN: i32, const MAX: i32> schemars::JsonSchema for $name<MIN, MAX> {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                format!("{} from {MIN} to {MAX}", $schema_type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": $schema_type, "minimum": MIN, "maximum": MAX })
            }
        }
    };
}

bounded!(
    /// A whole number from `MIN` to `MAX`.
    Whole(i32), i128 = i128::deserialize, "integer"
);
bounded!(
    /// A number from `MIN` to `MAX`.
    Real(f64), f64 = f64::deserialize, "number"
);
bounded!(
    /// A number of percent from `MIN` to `MAX`. Both `25` and `"25%"` are 25.
    Percent(f64), f64 = |deserializer| in_percent(deserializer, scalar::real), "number"
);
bounded!(
    /// A whole number of percent from `MIN` to `MAX`. Both `25` and `"25%"` are 25.
    WholePercent(i32), i128 = |deserializer| in_percent(deserializer, scalar::whole), "integer"
);

fn in_percent<'de, T, D: Deserializer<'de>>(
    deserializer: D,
    parse: fn(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    let text = String::deserialize(deserializer)?;
    parse(scalar::without_percent_sign(&text)).map_err(D::Error::custom)
}

/// A span of game time, at 60 ticks a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u64);

impl Ticks {
    pub const SECOND: Self = Self(60);
    pub const MINUTE: Self = Self(60 * 60);
    pub const HOUR: Self = Self(60 * 60 * 60);
    const LONGEST: Self = Self(100_000 * Self::HOUR.0);
}

impl FromStr for Ticks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim_end_matches(char::is_alphabetic);
        let advice = || {
            format!(
                "expected a time with its unit, such as \"90s\", \"10m\", \"1h\" or \"600 ticks\", found `{text}`"
            )
        };
        let amount = scalar::real(number)
            .map_err(|cause| if number.contains(',') { cause } else { advice() })?;
        let unit = match text[number.len()..].to_lowercase().as_str() {
            "t" | "tick" | "ticks" => Self(1),
            "s" | "sec" | "secs" | "second" | "seconds" | "秒" => Self::SECOND,
            "m" | "min" | "mins" | "minute" | "minutes" | "分钟" | "分鐘" => Self::MINUTE,
            "h" | "hr" | "hrs" | "hour" | "hours" | "小时" | "小時" => Self::HOUR,
            "" if amount == 0.0 => Self(1),
            _ => return Err(advice()),
        };
        if unit == Self(1) {
            // Ticks are whole, so a point before three digits may well group them.
            scalar::real_count(number)?;
        }
        let ticks = amount * unit.0 as f64;
        if !(0.0..=Self::LONGEST.0 as f64).contains(&ticks) {
            return Err(format!(
                "`{text}` is out of range: it must be from 0s to {}",
                Self::LONGEST
            ));
        }
        Ok(Self(ticks.round() as u64))
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ticks if ticks > 0 && ticks % Self::HOUR.0 == 0 => {
                write!(f, "{}h", ticks / Self::HOUR.0)
            }
            ticks if ticks % Self::SECOND.0 == 0 => write!(f, "{}s", ticks / Self::SECOND.0),
            ticks => write!(f, "{ticks} ticks"),
        }
    }
}
text_value!(Ticks);

/// A number from 0 to 1, written `0.002`, `0.2%`, `1/500` or `1 in 500`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction {
    numerator: f64,
    denominator: f64,
}

impl Fraction {
    pub const fn new(value: f64) -> Self {
        Self { numerator: value, denominator: 1.0 }
    }

    pub fn value(self) -> f64 {
        self.numerator / self.denominator
    }
}

impl FromStr for Fraction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain: String = text.chars().map(|c| ascii_form(c).to_ascii_lowercase()).collect();
        let fraction = match plain.split_once('/').or_else(|| plain.split_once(" in ")) {
            Some((above, below)) => Self {
                numerator: scalar::real_count(above)?,
                denominator: scalar::real_count(below)?,
            },
            None => Self::new(scalar::real(text)?),
        };
        if (0.0..=1.0).contains(&fraction.value()) {
            Ok(fraction)
        } else {
            Err(format!(
                "`{text}` is out of range: it must be from 0 to 1, such as 0.05, \"5%\" or \"1/20\""
            ))
        }
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numerator)?;
        if self.denominator == 1.0 { Ok(()) } else { write!(f, "/{}", self.denominator) }
    }
}
text_value!(Fraction);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_unit() {
        for (text, ticks) in
            [("1h", 216_000), ("90s", 5400), ("216000 ticks", 216_000), ("1,5 Min", 5400), ("0", 0)]
        {
            assert_eq!(text.parse(), Ok(Ticks(ticks)), "{text}");
        }
        for text in ["10", "-1s", "1e30h", "h", "1 fortnight"] {
            assert!(text.parse::<Ticks>().is_err(), "{text}");
        }
    }

    #[test]
    fn fractions_have_four_spellings() {
        for text in ["0.002", "0.2%", "1/500", "1 in 500"] {
            assert_eq!(text.parse::<Fraction>().map(Fraction::value), Ok(0.002), "{text}");
        }
        assert!("0/0".parse::<Fraction>().is_err());
        assert!("5".parse::<Fraction>().is_err());
    }
}
