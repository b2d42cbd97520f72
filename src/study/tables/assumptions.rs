//! Which of a scenario's settings its tables state as their assumptions.

use indexmap::IndexSet;

use super::source::TableSource;
use crate::input::{self, Node, Result, key_parts, same_word};
use crate::study::game::Game;
use crate::tables::{Assumptions, Caveat, Setting, extended_rules, without_numbers};

/// Keys that say how the run is made or shown, not what is simulated.
const UNSTATED: &[&str] = &[
    "game",
    "format",
    "title",
    "rules",
    "seed",
    "cases",
    "baseline",
    "run",
    "table",
    "sweep",
    "encoding",
    "drop",
    "terrain.legend",
];

/// Keys that hold too much for one line, which only says that they are used.
const SUMMARISED: &[&str] = &["pool", "choice", "words", "terrain.edit"];

/// Keys that are stated even at their defaults, each with the keys that take its place or decide
/// its default. Where one of those is in play the default may differ from case to case.
#[rustfmt::skip]
const STATED_DEFAULTS: &[(&str, &[&str])] = &[
    ("world.difficulty", &["terrain.world"]),
    ("world.hardmode", &["terrain.world"]),
    ("world.time", &["world.as_saved", "world.clock"]),
    ("player.biomes", &["terrain.world"]),
    ("player.layer", &["terrain.world", "player.y", "player.depth"]),
    ("terrain.preset", &["terrain.world", "terrain.grid"]),
    ("enemies.lifetime", &["enemies.held_slots"]),
    ("map.type", &["map.file"]),
    ("map.size", &["map.file", "map.width", "map.height"]),
    ("map.abundance", &[]),
];

pub fn assumptions(source: &TableSource<'_>) -> Result<Assumptions> {
    let mut written = IndexSet::new();
    written_keys(source.document, "", &mut written);
    let varied: Vec<String> = source.varied_keys.iter().map(|key| without_numbers(key)).collect();
    let is_varied = |key: &str| varied.iter().any(|other| overlap(other, &without_numbers(key)));
    let is_in_play = |key: &str| {
        is_varied(key) || written.iter().any(|other| overlap(&without_numbers(other), key))
    };
    let defaults = STATED_DEFAULTS
        .iter()
        .filter(|(key, others)| !is_in_play(key) && !others.iter().any(|other| is_in_play(other)))
        .map(|&(key, _)| key);

    let mut settings = Vec::new();
    if let Some(players) = source.settings["player"].as_array().filter(|all| all.len() > 1) {
        settings.push(Setting::new("players", &players.len().to_string()));
    }
    for key in defaults.chain(written.iter().map(String::as_str)).filter(|key| !is_varied(key)) {
        let Some(Setting { key, value }) = source.setting(key) else { continue };
        let value = match (key.as_str(), value.as_str()) {
            (key, _) if SUMMARISED.contains(&key) => "custom".to_owned(),
            ("terrain.preset", "") => "flat".to_owned(),
            ("player.layer", "") => "surface".to_owned(),
            _ => value,
        };
        settings.push(Setting { key, value });
    }
    // A wait is for so many of an item, which nothing else in a table says.
    for drop in source.settings["drop"].as_array().into_iter().flatten() {
        if let (Some(item), Some(count @ 2..)) =
            (drop["item"].as_str().or(drop["name"].as_str()), drop["count"].as_u64())
        {
            settings.push(Setting::new(&format!("drop.\"{item}\".count"), &count.to_string()));
        }
    }
    let extended = extended_rules(source.document, source.game.rule_sets(), source.loader)?;
    Ok(Assumptions {
        extended_rules: extended.filter(|_| !is_varied("rules")).into_iter().collect(),
        caveats: caveats(source, is_varied),
        settings,
    })
}

fn caveats(source: &TableSource<'_>, is_varied: impl Fn(&str) -> bool) -> Vec<Caveat> {
    let value = |key: &str| source.setting(key).map(|setting| setting.value).unwrap_or_default();
    let places_starts = value("map.place_starts") == "true";
    let caveats = match source.game {
        Game::Terraria => vec![
            (Caveat::LifetimesForFights, value("enemies.held_slots").is_empty()),
            (
                Caveat::NoiseTerrain,
                is_varied("terrain.preset")
                    || !matches!(value("terrain.preset").as_str(), "" | "flat"),
            ),
        ],
        Game::Civ6 => vec![
            (Caveat::GeneratedMaps, value("map.file").is_empty()),
            (Caveat::BeforeStarts, !places_starts && !is_varied("map.place_starts")),
            (Caveat::NoStartBiases, places_starts || is_varied("map.place_starts")),
        ],
    };
    caveats.into_iter().filter(|&(_, applies)| applies).map(|(caveat, _)| caveat).collect()
}

/// Adds the dotted key of every value that the scenario gives below `key`.
fn written_keys(node: &Node, key: &str, keys: &mut IndexSet<String>) {
    let is_among = |keys: &[&str]| keys.iter().any(|other| same_word(other, key));
    let below = |part: &str| match (key, part.contains('.')) {
        ("", _) => part.to_owned(),
        (_, true) => format!("{key}.\"{part}\""),
        (_, false) => format!("{key}.{part}"),
    };
    match &node.value {
        _ if is_among(UNSTATED) => {}
        _ if is_among(SUMMARISED) => _ = keys.insert(key.to_owned()),
        input::Value::Table(entries) => {
            for entry in entries {
                written_keys(&entry.node, &below(&entry.key), keys);
            }
        }
        input::Value::List(items) if items.iter().any(|item| !item.entries().is_empty()) => {
            for (number, item) in (1..).zip(items) {
                let key = if items.len() > 1 { below(&number.to_string()) } else { key.to_owned() };
                written_keys(item, &key, keys);
            }
        }
        _ => _ = keys.insert(key.to_owned()),
    }
}

/// Whether one key is the other or lies below it.
fn overlap(one: &str, other: &str) -> bool {
    key_parts(one).zip(key_parts(other)).all(|(one, other)| same_word(one, other))
}
