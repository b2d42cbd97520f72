//! Terraria's built-in tables. All are exact: none plays the simulation.

mod rates;
mod slots;
mod version;

pub use version::Version;

use super::draft::Draft;
use crate::input::Result;
use crate::tables::Words;
use crate::terraria::{Biome, BuiltInChoice, Layer, Meaning};

/// The tables of rates, caps and ranges, which are the ones with published figures.
pub const RATE_TABLES: [&str; 10] = [
    "pre-hardmode",
    "hardmode",
    "occupancy",
    "items",
    "space-candles",
    "scopes",
    "within-a-second",
    "town",
    "town-underworld",
    "town-graveyard",
];

/// The names of a page's tables, in order.
pub fn table_names() -> Vec<String> {
    RATE_TABLES.into_iter().chain(["slots"]).map(str::to_owned).collect()
}

/// Nothing if there is no such table, or none in this version.
pub fn table<'a>(name: &str, version: &Version, words: Words<'a>) -> Result<Option<Draft<'a>>> {
    Ok(Some(match name {
        "pre-hardmode" => rates::natural(version, false, words)?,
        "hardmode" => rates::natural(version, true, words)?,
        "occupancy" => rates::occupancy(version, words),
        "items" => rates::items(version, words)?,
        "space-candles" => rates::space_candles(version, words)?,
        "scopes" => rates::scopes(version, words),
        "within-a-second" => rates::within_a_second(version, words)?,
        "town" => rates::town(name, Layer::Surface, None, version, words)?,
        "town-underworld" => rates::town(name, Layer::Underworld, None, version, words)?,
        "town-graveyard" if !version.lacks(Meaning::Biome(Biome::Graveyard)) => {
            rates::town(name, Layer::Surface, Some(Biome::Graveyard), version, words)?
        }
        "slots" if version.rules.built_in_choice != BuiltInChoice::None => {
            slots::slots(version, words)
        }
        _ => return Ok(None),
    }))
}
