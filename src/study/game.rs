//! The two games.

use std::path::Path;

use crate::input::{Node, Result, first_bytes, has_extension, unknown, words};
use crate::model::Presentation;
use crate::{civ6, terraria};

words! {
    pub enum Game {
        Terraria = "terraria" | "泰拉瑞亚" | "泰拉瑞亞",
        Civ6 = "civ6" | "civilization-vi" | "文明6",
    }
}

impl Game {
    /// Its own top-level keys.
    pub(super) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Terraria => terraria::Settings::KEYS,
            Self::Civ6 => civ6::Settings::KEYS,
        }
    }

    pub(crate) fn rule_sets(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Terraria => terraria::BUILT_IN,
            Self::Civ6 => civ6::BUILT_IN,
        }
    }

    pub(super) fn presentation(self) -> &'static dyn Presentation {
        match self {
            Self::Terraria => &terraria::RowWords,
            Self::Civ6 => &civ6::RowWords,
        }
    }

    /// The game that this file is a world or a map of, told by its content or else by its name.
    pub(super) fn that_saved(path: &Path) -> Option<Self> {
        let start = first_bytes::<12>(path).unwrap_or_default();
        if terraria::SavedWorld::is_marked(&start) {
            Some(Self::Terraria)
        } else if start.starts_with(b"SQLite") || has_extension(path, "Civ6Map") {
            Some(Self::Civ6)
        } else {
            has_extension(path, "wld").then_some(Self::Terraria)
        }
    }

    /// The key that names a world or a map.
    pub(super) fn file_key(self) -> &'static str {
        match self {
            Self::Terraria => "terrain.world",
            Self::Civ6 => "map.file",
        }
    }

    pub(super) fn of(scenario: &Node) -> Result<Self> {
        if let Some(game) = scenario.read_key("game")? {
            return Ok(game);
        }
        let is_like_game =
            |key: &str| strsim::damerau_levenshtein(&key.to_lowercase(), "game") <= 1;
        Err(match scenario.entries().iter().find(|entry| is_like_game(&entry.key)) {
            Some(entry) => {
                entry.origin.error(unknown("key", &entry.key, ["game"])).under(&entry.key)
            }
            None if is_rule_file(scenario) => scenario
                .origin
                .error("this is a rule file, not a scenario; name it in a scenario's `rules`"),
            None => scenario
                .error_at("game", "this key is missing; it must be \"terraria\" or \"civ6\""),
        })
    }
}

/// Whether a TOML file holds rules, and so is no scenario.
pub fn is_rule_file(document: &Node) -> bool {
    document.child("game").is_none()
        && ["extends", "rule_set"].iter().any(|key| document.child(key).is_some())
}
