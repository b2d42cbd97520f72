//! What a table's figures assume, to be said under it.

use serde::{Deserialize, Serialize};

use super::words::Words;
use crate::input::{Loader, Node, Result, same_word};

/// A scenario key with its value, both as the results spell them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    pub value: String,
}

impl Setting {
    pub fn new(key: &str, value: &str) -> Self {
        Self { key: key.to_owned(), value: value.to_owned() }
    }
}

/// A way in which the model is not the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Caveat {
    LifetimesForFights,
    NoiseTerrain,
    GeneratedMaps,
    BeforeStarts,
    NoStartBiases,
}

impl Caveat {
    fn label_key(self) -> &'static str {
        match self {
            Self::LifetimesForFights => "caveat:lifetimes",
            Self::NoiseTerrain => "caveat:noise-terrain",
            Self::GeneratedMaps => "caveat:generated-maps",
            Self::BeforeStarts => "caveat:before-starts",
            Self::NoStartBiases => "caveat:start-biases",
        }
    }
}

/// What holds in every case of a table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Assumptions {
    /// The built-in rule sets that the scenario's rule files extend.
    pub extended_rules: Vec<String>,
    pub settings: Vec<Setting>,
    pub caveats: Vec<Caveat>,
}

impl Assumptions {
    /// `more` are settings that only the finished cases show to be the same in all of them.
    pub fn sentences(
        &self,
        more: impl IntoIterator<Item = Setting>,
        metric: &str,
        words: &Words<'_>,
    ) -> Vec<String> {
        let mut sentences = Vec::new();
        if !self.extended_rules.is_empty() {
            let versions = self.extended_rules.iter().map(|rules| words.rules(rules));
            sentences.push(words.phrase("extends", &[&words.list(versions, "separator")]));
        }
        let settings: Vec<String> = (self.settings.iter().cloned().chain(more))
            .filter(|setting| setting.key != "rules")
            .map(|setting| words.setting(&setting.key, &setting.value))
            .collect();
        if !settings.is_empty() {
            sentences.push(words.phrase("assumes", &[&words.list(settings, "clause-separator")]));
        }
        sentences.extend(words.find(&format!("about:{metric}")));
        sentences.extend(self.caveats.iter().map(|caveat| words.label(caveat.label_key())));
        sentences
    }
}

/// The built-in rule set that the rule file named by `document` extends, however indirectly.
pub fn extended_rules(
    document: &Node,
    built_in: &[(&str, &str)],
    loader: &Loader<'_>,
) -> Result<Option<String>> {
    struct Extended(Option<String>);
    let known = |name: &str| built_in.iter().find(|(known, _)| same_word(known, name));
    if document.child("rules").and_then(Node::as_text).is_none_or(|name| known(name).is_some()) {
        return Ok(None);
    }
    let extended = loader.rule_set(document, built_in, |lineage| {
        let mut parents = lineage.iter().rev().filter_map(|set| set.child("extends")?.as_text());
        Ok(Extended(parents.find_map(known).map(|&(name, _)| name.to_owned())))
    })?;
    Ok(extended.0.clone())
}
