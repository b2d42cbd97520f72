//! Slots, lifetimes, and the readings of the game's Compass and Depth Meter.

use std::fmt;
use std::str::FromStr;

use super::vocabulary::Layer;
use crate::input::{Ticks, ascii_form, fold, text_value};

/// NPC slots in hundredths, so that a total does not depend on the order of arrivals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slots(pub u32);

impl Slots {
    pub const ONE: Self = Self(100);

    pub fn nearest(slots: f64) -> Self {
        Self((slots * 100.0).round() as u32)
    }

    /// As the game holds it.
    pub fn to_f32(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

/// How long an NPC stays, on average.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    Lasts(Ticks),
    Never,
}

impl Lifetime {
    pub const DEFAULT: Self = Self::Lasts(Ticks(10 * Ticks::SECOND.0));
    pub const INSTANT: Self = Self::Lasts(Ticks(0));
    const LONGEST: Ticks = Ticks(100 * Ticks::HOUR.0);

    /// The ticks it is exposed to death, the tick of its birth included.
    pub fn ticks(self) -> Option<u64> {
        match self {
            Self::Lasts(ticks) => Some(ticks.0.max(1)),
            Self::Never => None,
        }
    }

    /// The chance of dying in any one tick, if it is memoryless.
    pub fn death_chance(self) -> f64 {
        self.ticks().map_or(0.0, |ticks| 1.0 / ticks as f64)
    }
}

impl FromStr for Lifetime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if fold(text) == "never" {
            return Ok(Self::Never);
        }
        match text.parse().map_err(|cause| format!("{cause}; \"never\" is a lifetime too"))? {
            ticks if ticks > Self::LONGEST => Err(format!(
                "`{text}` is out of range: it must be at most {}, or \"never\"",
                Self::LONGEST
            )),
            ticks => Ok(Self::Lasts(ticks)),
        }
    }
}

impl fmt::Display for Lifetime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lasts(ticks) => ticks.fmt(f),
            Self::Never => f.write_str("never"),
        }
    }
}
text_value!(Lifetime);

/// Signed feet from a reading such as `1,234' West` or `西120英尺`. A bare number keeps its own sign.
/// The word for zero may be followed by a direction, as in `Level Surface`.
fn feet(text: &str, negative: &[&str], positive: &[&str], zero: &[&str]) -> Option<i32> {
    /// The Simplified Chinese text of 1.4.4 has 的 where English has the sign for feet.
    const UNITS: [&str; 5] = ["feet", "ft", "英尺", "呎", "的"];
    let text: String = text.chars().map(ascii_form).collect();
    let mut word = fold(&text.replace(|c: char| !c.is_alphabetic(), ""));
    for unit in UNITS {
        word = word.replace(unit, "");
    }
    let digits =
        text.replace(|c: char| c.is_alphabetic() || matches!(c, ' ' | ',' | '\'' | '′'), "");

    if let Some(rest) = zero.iter().find_map(|zero| word.strip_prefix(zero)) {
        let is_known = rest.is_empty() || negative.contains(&rest) || positive.contains(&rest);
        return (is_known && matches!(digits.as_str(), "" | "0")).then_some(0);
    }
    let feet = digits.parse::<i32>().ok().filter(|feet| feet.unsigned_abs() < 100_000)?;
    match word.as_str() {
        "" => Some(feet),
        word if feet >= 0 && negative.contains(&word) => Some(-feet),
        word if feet >= 0 && positive.contains(&word) => Some(feet),
        _ => None,
    }
}

/// Feet east of the world's centre, at two feet a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compass(i32);

impl Compass {
    /// The game reads it at the middle of the hitbox, one column to the right of its corner.
    pub fn column(self, world_width: i32) -> i32 {
        (world_width + self.0).div_euclid(2) - 1
    }

    pub fn at(column: i32, world_width: i32) -> Self {
        Self(2 * (column + 1) - world_width)
    }

    /// In the game's own words.
    pub fn as_shown(self) -> String {
        if self.0 == 0 { "Center".to_owned() } else { self.to_string() }
    }
}

impl FromStr for Compass {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let feet = feet(
            text,
            &["west", "w", "西", "以西"],
            &["east", "e", "东", "東", "以东", "以東"],
            &["center", "centre", "中心"],
        );
        feet.map(Self).ok_or_else(|| {
            format!(
                "expected a Compass reading such as \"1234' West\" or \"Center\", found `{text}`"
            )
        })
    }
}

impl fmt::Display for Compass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}' {}", self.0.abs(), if self.0 < 0 { "West" } else { "East" })
    }
}
text_value!(Compass);

/// Feet below the surface line, at two feet a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth(i32);

impl Depth {
    /// The game reads it at the feet, three rows below the hitbox's corner.
    pub fn row(self, surface: f64) -> i32 {
        (surface + f64::from(self.0) / 2.0).floor() as i32 - 3
    }

    pub fn at(row: i32, surface: f64) -> Self {
        Self((2.0 * (f64::from(row + 3) - surface)) as i32)
    }

    /// In the game's own words, which name the layer.
    pub fn as_shown(self, layer: Layer) -> String {
        let layer = match layer {
            Layer::Space => "Space",
            Layer::Surface => "Surface",
            Layer::Underground => "Underground",
            Layer::Cavern => "Caverns",
            Layer::Underworld => "Underworld",
        };
        if self.0 == 0 { format!("Level {layer}") } else { format!("{}' {layer}", self.0.abs()) }
    }
}

impl FromStr for Depth {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let above = ["above", "surface", "space", "地表", "太空", "空間"];
        let below = [
            "below",
            "underground",
            "cavern",
            "caverns",
            "underworld",
            "地下",
            "地底",
            "地下世界",
            "洞穴",
            "地狱",
            "地獄",
        ];
        let feet = feet(text, &above, &below, &["level", "级别", "水平面", "關卡地圖"]);
        feet.map(Self).ok_or_else(|| format!("expected a Depth Meter reading such as \"700' Caverns\" or \"80' Surface\", found `{text}`"))
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}' {}", self.0.abs(), if self.0 < 0 { "Above" } else { "Below" })
    }
}
text_value!(Depth);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn instruments_give_the_hitbox_corner() {
        for (text, column) in
            [("1,084' West", 1557), ("200 ft east", 2199), ("Center", 2099), ("-1084", 1557)]
        {
            assert_eq!(
                text.parse::<Compass>().map(|compass| compass.column(4200)),
                Ok(column),
                "{text}"
            );
        }
        for (text, row) in [("730' Caverns", 699), ("80' Surface", 294), ("Level", 334)] {
            assert_eq!(text.parse::<Depth>().map(|depth| depth.row(337.0)), Ok(row), "{text}");
        }
        assert!("100' North".parse::<Compass>().is_err());
    }
}
