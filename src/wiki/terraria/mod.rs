//! Terraria's built-in tables. All are exact: none plays the simulation.
//!
//! `rates` reads the rate chain. The tables of which NPC spawns are drawn from [`scene::Scene`]s:
//! each of the `places` in each of the `circumstances`, whose odds a [`Version`] works out.

mod circumstances;
mod npcs;
mod places;
mod rates;
mod scene;
mod shares;
mod slots;
mod version;
mod versions;

pub use rates::TABLES as RATE_TABLES;
pub use version::Version;

use super::draft::Draft;
use crate::input::{Result, Word};
use crate::tables::{Words, slug};
use circumstances::Factor;
use places::BIOMES;
use scene::MOONS;

/// The tables that compare two versions.
pub const COMPARISONS: [&str; 2] = ["version-rates", "version-enemies"];
/// Starts the name of one NPC's table.
const NPC_PREFIX: &str = "npc-";
/// Starts the name of one biome's table.
const BIOME_PREFIX: &str = "enemies-";

/// The names of a page's tables, in order.
pub fn table_names() -> Vec<String> {
    let first = RATE_TABLES.into_iter().chain(["slots", "enemies"]).map(str::to_owned);
    let biomes = BIOMES.iter().map(|place| format!("{BIOME_PREFIX}{}", place.name));
    let last = ["critters", "critters-in-town"].into_iter().chain(MOONS.map(Word::name));
    first.chain(biomes).chain(last.chain(["luck"]).map(str::to_owned)).collect()
}

/// The name of the table of the NPC that `text` names in any script, or why there is none.
pub fn npc_table_name(text: &str, version: &Version) -> Result<String, String> {
    let name = slug(&english_name(text, version)?).unwrap_or_default();
    Ok(format!("{NPC_PREFIX}{name}"))
}

fn english_name(text: &str, version: &Version) -> Result<String, String> {
    let choice = version.rules.choice();
    let npcs = &choice.npcs;
    Ok(npcs.enemy_of(npcs.find(text)?).name.to_string())
}

/// Nothing if there is no such table, or none in this version.
pub fn table<'a>(name: &str, version: &Version, words: Words<'a>) -> Result<Option<Draft<'a>>> {
    if RATE_TABLES.contains(&name) || !version.names_npcs() {
        return rates::table(name, version, words);
    }
    let biome = BIOMES.iter().find(|place| name.strip_prefix(BIOME_PREFIX) == Some(place.name));
    let moon = MOONS.into_iter().find(|moon| moon.name() == name);
    let npc = name.strip_prefix(NPC_PREFIX).and_then(|npc| english_name(npc, version).ok());
    let draft = if let Some(&place) = biome {
        shares::biome(name, place, version, words)?
    } else if let Some(moon) = moon {
        shares::moon(moon, version, words)?
    } else if let Some(npc) = npc {
        npcs::whereabouts(name, &npc, version, words)?
    } else {
        match name {
            "slots" => slots::slots(version, words),
            "enemies" => shares::overview(version, words)?,
            "critters" => shares::critters(name, &[], version, words)?,
            "critters-in-town" => shares::critters(name, &[Factor::Town], version, words)?,
            "luck" => npcs::luck(version, words)?,
            _ => return Ok(None),
        }
    };
    Ok(Some(draft).filter(Draft::has_rows))
}

/// One of the [`COMPARISONS`] of an older version and a newer one.
pub fn comparison<'a>(
    name: &str,
    versions: [&Version; 2],
    words: Words<'a>,
) -> Result<Option<Draft<'a>>> {
    match name {
        "version-rates" => versions::rate_differences(versions, words).map(Some),
        "version-enemies" => npcs::differences(versions, words).map(Some),
        _ => Ok(None),
    }
}
