//! The words of the tables, in three languages.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Simplified,
    Traditional,
}

static LABELS: LazyLock<HashMap<String, [String; 3]>> = LazyLock::new(|| {
    let rows = csv::Reader::from_reader(&include_bytes!("data/labels.csv")[..]).into_deserialize();
    rows.map(|row| row.expect("the shipped labels are well formed")).collect()
});

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::Simplified, Self::Traditional];

    pub(super) fn code(self) -> &'static str {
        ["en", "zh-hans", "zh-hant"][self as usize]
    }

    pub(super) fn label(self, key: &str) -> &'static str {
        &LABELS[key][self as usize]
    }

    /// The label with each `{}` filled in turn.
    pub(super) fn phrase(self, key: &str, values: &[&str]) -> String {
        self.label(key)
            .split("{}")
            .zip(values.iter().chain(&[""]))
            .flat_map(|(text, value)| [text, value])
            .collect()
    }

    /// Enemies and resources have Chinese names in Simplified only, which serve both scripts.
    pub(super) fn name(self, english: &str, simplified: &str) -> String {
        if self != Self::English && !simplified.is_empty() {
            return simplified.to_owned();
        }
        let mut letters = english.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}
