//! What a step does to the rate or the cap, with the game's float widths and truncation.

use std::fmt;
use std::str::FromStr;

use crate::input::text_value;
use crate::terraria::game::World;

/// What a step does to the rate or to the cap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Change {
    /// `-`
    #[default]
    Keep,
    /// `0.7d` or `0.7`: a 64-bit product, so 360 gives 251.
    Double(f64),
    /// `0.7s`: a 32-bit product, so 360 gives 252.
    Single(f64),
    /// `=540`
    Set(u32),
    AtLeast(u32),
    AtMost(u32),
    /// `plus 1`
    Plus(u32),
    /// `base`: back to the value of the step `base`.
    Base,
    /// `at least 0.1 x base`
    AtLeastOfBase(f64),
    /// `at most 3 x base`
    AtMostOfBase(f64),
    /// Scales with the snowfall.
    Snow,
    /// Scales with the Journey slider.
    Journey,
    /// `crowd 0.3`: base × (2 + 0.3 × players).
    Crowd {
        per_player: f64,
        base: u32,
    },
}

impl Change {
    /// The same change with the rule set's base rate or cap filled in.
    pub fn with_base(self, base: u32) -> Self {
        let times_base = |factor: f64| (f64::from(base) * factor) as u32;
        match self {
            Self::Base => Self::Set(base),
            Self::AtLeastOfBase(factor) => Self::AtLeast(times_base(factor)),
            Self::AtMostOfBase(factor) => Self::AtMost(times_base(factor)),
            Self::Crowd { per_player, .. } => Self::Crowd { per_player, base },
            _ => self,
        }
    }

    /// Whether it gives 0 whatever it is applied to.
    pub fn is_zero(self) -> bool {
        matches!(self, Self::Set(0) | Self::AtMost(0)) || self.nominal() == 0.0
    }

    pub fn rate(self, rate: u32, world: &World) -> u32 {
        match self {
            Self::Snow => (rate as f32 * ((1.0 - world.cloud_alpha) + 1.0) / 2.0) as u32,
            Self::Journey => (rate as f32 / world.journey_rate) as u32,
            _ => self.cap(rate, world),
        }
    }

    pub fn cap(self, cap: u32, world: &World) -> u32 {
        match self {
            Self::Keep => cap,
            Self::Base | Self::AtLeastOfBase(_) | Self::AtMostOfBase(_) => {
                unreachable!("the base is filled in as a rule set loads")
            }
            Self::Plus(more) => cap.saturating_add(more),
            Self::Double(factor) => (f64::from(cap) * factor) as u32,
            Self::Single(factor) => (cap as f32 * factor as f32) as u32,
            Self::Set(value) => value,
            Self::AtLeast(least) => cap.max(least),
            Self::AtMost(most) => cap.min(most),
            Self::Snow => (cap as f32 + cap as f32 * world.cloud_alpha) as u32,
            Self::Journey => (cap as f32 * world.journey_rate) as u32,
            Self::Crowd { per_player, base } => {
                (f64::from(base) * (2.0 + per_player * world.players as f64)) as u32
            }
        }
    }

    /// The factor as people quote it, before truncation; 1 for a change that is no factor.
    pub fn nominal(self) -> f64 {
        match self {
            Self::Double(factor) | Self::Single(factor) => factor,
            _ => 1.0,
        }
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Self::AtLeast(_) | Self::AtMost(_))
    }
}

impl FromStr for Change {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let factor =
            |number: &str| number.trim().parse().ok().filter(|factor| (0.0..=1e6).contains(factor));
        let whole = |prefix: &str| text.strip_prefix(prefix)?.trim().parse().ok();
        let of_base = |prefix: &str| {
            factor(
                text.strip_prefix(prefix)?
                    .strip_suffix("base")?
                    .trim_end()
                    .strip_suffix(['x', '*', '×'])?,
            )
        };
        let crowd = |per_player| Self::Crowd { per_player, base: 0 };
        let change = match text.as_str() {
            "-" => Some(Self::Keep),
            "base" => Some(Self::Base),
            "snow" => Some(Self::Snow),
            "journey" => Some(Self::Journey),
            _ => (whole("=").map(Self::Set))
                .or_else(|| whole("at least").map(Self::AtLeast))
                .or_else(|| whole("at most").map(Self::AtMost))
                .or_else(|| text.strip_prefix("crowd").and_then(factor).map(crowd))
                .or_else(|| of_base("at least").map(Self::AtLeastOfBase))
                .or_else(|| of_base("at most").map(Self::AtMostOfBase))
                .or_else(|| whole("plus").map(Self::Plus))
                .or_else(|| text.strip_suffix('s').and_then(factor).map(Self::Single))
                .or_else(|| factor(text.strip_suffix('d').unwrap_or(&text)).map(Self::Double)),
        };
        change.ok_or_else(|| {
            format!("expected a factor from 0 to a million (0.5, \"0.7s\", \"0.7d\"), \"=600\", \"at least 60\", \"at most 15\", \"at most 3 x base\", \"base\", \"plus 1\", \"crowd 0.3\", \"snow\", \"journey\" or \"-\", found `{text}`")
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keep => f.write_str("-"),
            Self::Double(factor) => write!(f, "x {factor}"),
            Self::Single(factor) => write!(f, "x {factor} (32-bit)"),
            Self::Set(value) => write!(f, "= {value}"),
            Self::AtLeast(least) => write!(f, "at least {least}"),
            Self::AtMost(most) => write!(f, "at most {most}"),
            Self::Snow => f.write_str("snow"),
            Self::Journey => f.write_str("journey"),
            Self::Crowd { per_player, base } => write!(f, "{base} x (2 + {per_player} x players)"),
            Self::Plus(more) => write!(f, "+ {more}"),
            Self::Base => f.write_str("base"),
            Self::AtLeastOfBase(factor) => write!(f, "at least {factor} x base"),
            Self::AtMostOfBase(factor) => write!(f, "at most {factor} x base"),
        }
    }
}
text_value!(Change);
