//! The game's own Chinese names for its NPCs and items.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::input::{embedded_csv, fold};

/// What a name is the name of. An NPC and an item may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Named {
    Npc,
    Item,
}

/// One NPC's or item's name in each script, as the text of Terraria 1.4.5.6 gives it.
#[derive(Debug, Deserialize)]
pub struct Name {
    kind: Named,
    pub english: String,
    #[serde(rename = "zh_hans")]
    pub simplified: String,
    #[serde(rename = "zh_hant")]
    pub traditional: String,
}

static NAMES: LazyLock<Vec<Name>> =
    LazyLock::new(|| embedded_csv(include_str!("data/names.csv")).collect());

static BY_SPELLING: LazyLock<HashMap<(Named, String), Vec<&Name>>> = LazyLock::new(|| {
    let mut index = HashMap::<_, Vec<&Name>>::new();
    for name in NAMES.iter() {
        let mut spellings = vec![&name.english, &name.simplified, &name.traditional];
        spellings.dedup();
        for spelling in spellings {
            index.entry((name.kind, fold(spelling))).or_default().push(name);
        }
    }
    index
});

impl Name {
    /// Everything that `text` names in any script, whatever its letter case and separators. The
    /// game gives a few NPCs the same Chinese name, so there may be more than one.
    pub fn matching(kind: Named, text: &str) -> &'static [&'static Self] {
        BY_SPELLING.get(&(kind, fold(text))).map_or(&[], Vec::as_slice)
    }

    /// The entry with exactly this English name.
    pub fn of(kind: Named, english: &str) -> Option<&'static Self> {
        Self::matching(kind, english).iter().copied().find(|name| name.english == english)
    }
}
