//! The items that NPCs drop, by name.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::input::{embedded_csv, same_word, unknown};
use crate::terraria::names::{Name, Named};

/// An item of the drop table.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Item {
    /// In English, as of 1.4.4.
    #[serde(rename = "item")]
    pub name: String,
    name_zh: String,
    /// The names that 1.4.5 gave it, separated by `;`.
    renamed: String,
}

static ITEMS: LazyLock<Vec<Item>> =
    LazyLock::new(|| embedded_csv(include_str!("data/items.csv")).collect());

impl Item {
    fn spellings(&self) -> impl Iterator<Item = &str> {
        let renamed = self.renamed.split(';').map(str::trim).filter(|name| !name.is_empty());
        [self.name.as_str(), &self.name_zh].into_iter().chain(renamed)
    }

    /// The item that `text` names in English or either Chinese script, in either version.
    pub fn lookup(text: &str) -> Option<&'static Self> {
        let spelled = |text: &str| {
            ITEMS.iter().find(|item| item.spellings().any(|name| same_word(name, text)))
        };
        spelled(text).or_else(|| spelled(&Name::matching(Named::Item, text).first()?.english))
    }

    /// Every name that [`Self::lookup`] knows.
    pub fn all_spellings() -> impl Iterator<Item = &'static str> {
        ITEMS.iter().flat_map(|item| {
            let traditional = Name::of(Named::Item, &item.name).map(|name| &*name.traditional);
            item.spellings().chain(traditional)
        })
    }

    /// The same as [`Self::lookup`], or a complaint that suggests the nearest name.
    pub fn find(text: &str) -> Result<&'static Self, String> {
        Self::lookup(text).ok_or_else(|| {
            let complaint = unknown("item", text, Self::all_spellings());
            format!("{complaint} (the table has what enemies drop, but not coins, banners or what summoned bosses drop)")
        })
    }
}
