//! Enemies that have drops but that no row of the choice table gives.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::input::{embedded_csv, same_word};
use crate::terraria::names::{Name, Named};

/// How such an enemy comes to be.
#[derive(Debug, Deserialize)]
pub struct OtherOrigin {
    pub enemy: String,
    /// The NPC that spawns naturally and is this enemy in another guise.
    pub spawns_as: Option<String>,
    /// What follows its name in a sentence, such as "is fished up during a Blood Moon".
    pub origin: String,
}

static ORIGINS: LazyLock<Vec<OtherOrigin>> =
    LazyLock::new(|| embedded_csv(include_str!("data/other-origins.csv")).collect());

impl OtherOrigin {
    pub fn all() -> &'static [Self] {
        &ORIGINS
    }

    /// By the enemy's name in English or either Chinese script.
    pub fn lookup(name: &str) -> Option<&'static Self> {
        let translations = Name::matching(Named::Npc, name);
        ORIGINS.iter().find(|origin| {
            same_word(&origin.enemy, name)
                || translations.iter().any(|known| known.english == origin.enemy)
        })
    }
}
