//! A grid file's `[defaults]`: the keys that a save would have supplied for the place.

use std::borrow::Cow;

use serde::Serialize;

use super::player::effective_player;
use super::settings::{PlayerSettings, WorldSettings};
use super::world::effective_world;
use crate::input::{Loader, Node, Real, Result, Value, same_word};
use crate::terraria::case::Case;
use crate::terraria::game::Difficulty;
use crate::terraria::rule_set::BUILT_IN;
use crate::terraria::terrain::Grid;

const TABLES: [&str; 3] = ["rules", "world", "player"];

/// A key of the defaults, and the scenario's keys that say the same in another way.
const SAID_ANOTHER_WAY: [(&str, &str, &[&str]); 5] = [
    ("player", "x", &["compass"]),
    ("player", "y", &["depth", "layer"]),
    ("world", "clock", &["time"]),
    ("world", "time", &["clock"]),
    ("world", "journey_rate", &["difficulty"]),
];

/// The state of a case and of its first player, as TOML.
pub fn grid_defaults(case: &Case) -> String {
    #[derive(Serialize)]
    struct Defaults<'a> {
        rules: Option<&'a str>,
        world: WorldSettings,
        player: PlayerSettings,
    }
    let player = &case.players[0];
    let mut world = effective_world(&WorldSettings::default(), &case.world);
    // Left out while true, so that `skeletron-alive` in a scenario's progress still works.
    world.skeletron_defeated.take_if(|is_defeated| *is_defeated);
    if case.world.difficulty == Difficulty::Journey {
        world.journey_rate = case.world.journey_rate.to_string().parse().ok().map(Real);
    }
    let stance =
        PlayerSettings { idle: player.idle, half_block: player.half_block, ..Default::default() };
    let defaults = Defaults {
        rules: BUILT_IN.iter().map(|&(name, _)| name).find(|&name| name == case.rules_name),
        world,
        player: effective_player(&stance, player),
    };
    toml::to_string(&defaults).expect("settings are plain data")
}

/// The scenario laid over the defaults of the grid that it names, if that has any.
pub fn with_grid_defaults<'a>(document: &'a Node, loader: &Loader<'_>) -> Result<Cow<'a, Node>> {
    if document.get("terrain.grid").is_none() || document.get("terrain.world").is_some() {
        return Ok(Cow::Borrowed(document));
    }
    let grid = loader.open_text(document, "terrain.grid", Grid::parse)?;
    let Some(defaults) = &grid.defaults else { return Ok(Cow::Borrowed(document)) };
    let mut merged = document.clone();
    for entry in defaults.entries() {
        let Some(table) = TABLES.into_iter().find(|table| same_word(table, &entry.key)) else {
            let cause = "a grid's defaults may give only `rules`, `world` and `player`";
            return Err(entry.origin.error(cause).under(&entry.key));
        };
        // The grid is drawn round the first of several players.
        let is_list = matches!(document.child(table), Some(Node { value: Value::List(_), .. }));
        let key = if is_list { format!("{table}.1") } else { table.to_owned() };
        let mut node = entry.node.clone();
        if let Some(written) = document.get(&key) {
            for (_, default, others) in SAID_ANOTHER_WAY.iter().filter(|way| way.0 == table) {
                if others.iter().any(|other| written.child(other).is_some()) {
                    node.remove(default);
                }
            }
            node.overlay(written);
        }
        merged.set(&key, &entry.origin, &node)?;
    }
    Ok(Cow::Owned(merged))
}
