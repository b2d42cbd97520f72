//! The languages of tables, and files of labels in all of them.

use std::collections::HashMap;

use crate::input::{embedded_csv, words};

words! {
    /// The language of a table's words.
    pub enum Language {
        English = "en" | "english",
        Simplified = "zh-hans" | "zh-cn" | "简体" | "简体中文",
        Traditional = "zh-hant" | "zh-tw" | "zh-hk" | "繁體" | "繁體中文",
    }
}

/// One label in each language.
#[derive(Debug, serde::Deserialize)]
pub struct Label {
    key: String,
    en: String,
    #[serde(rename = "zh-hans")]
    simplified: String,
    #[serde(rename = "zh-hant")]
    traditional: String,
}

impl Label {
    pub fn text(&self, language: Language) -> &str {
        match language {
            Language::English => &self.en,
            Language::Simplified => &self.simplified,
            Language::Traditional => &self.traditional,
        }
    }
}

/// Labels by their keys.
pub struct Labels(HashMap<String, Label>);

impl Labels {
    /// Reads shipped files with the columns `key`, `en`, `zh-hans` and `zh-hant`.
    pub fn embedded(files: &[&'static str]) -> Self {
        let labels = files.iter().flat_map(|file| embedded_csv::<Label>(file));
        Self(labels.map(|label| (label.key.clone(), label)).collect())
    }

    pub fn get(&self, key: &str) -> Option<&Label> {
        self.0.get(key)
    }

    pub fn all(&self) -> impl Iterator<Item = &Label> {
        self.0.values()
    }
}
