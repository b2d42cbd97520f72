//! A rule set: all that one version of the game, or a mod, says about spawning.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{Deserializer, Error as _};

use crate::input::{Format, Loader, Node, Result, Whole, Word, words};
use crate::terraria::choice::{BuiltInChoice, CHOICE_KEYS, ChoiceTable};
use crate::terraria::conditions::{Condition, Meaning, PlayerReader, Vocabulary};
use crate::terraria::game::{Reach, Scope, Situation, Switches};
use crate::terraria::rate::{BadLuck, RateRules, Trace, rate_condition};
use crate::terraria::search::SearchRules;
use crate::terraria::terrain::TerrainRules;

/// Names and texts; the first is the default.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("1.4.4", include_str!("data/1.4.4.toml")),
    ("1.4.5", include_str!("data/1.4.5.toml")),
    ("1.3.5", include_str!("data/1.3.5.toml")),
    ("1.3.5-as-published", include_str!("data/1.3.5-as-published.toml")),
    ("old-console", include_str!("data/old-console.toml")),
];

words! {
    enum ThisGame { Terraria = "terraria" }
}

/// A rule file together with everything that it extends.
#[derive(Debug)]
pub struct Rules {
    pub version: Version,
    pub rate: RateRules,
    /// The version whose choice of NPC it starts from.
    pub built_in_choice: BuiltInChoice,
    /// That choice with the rule files' changes, if they make any.
    changed_choice: Option<Arc<ChoiceTable>>,
}

/// The keys of a rule set that merge one by one. A key that a release adds needs a default, so that
/// a printed copy of an earlier rule set still loads.
#[derive(Debug, Deserialize)]
pub struct Version {
    #[serde(rename = "format")]
    _format: Format,
    #[serde(rename = "rule_set")]
    _game: ThisGame,
    /// Said beside every result.
    pub caveat: Option<String>,
    /// The newest save format of this version of the game.
    pub world_format: Whole<0, 100_000>,
    /// What a scenario may not switch on.
    #[serde(deserialize_with = "meanings")]
    pub lacks: Vec<Meaning>,
    pub npc_limit: Whole<1, 1000>,
    #[serde(deserialize_with = "rate_condition")]
    town_rule_off: Condition,
    bad_luck: Option<BadLuck>,
    #[serde(default)]
    pub switches: Switches,
    #[serde(default)]
    pub terrain: TerrainRules,
    pub search: SearchRules,
    scope: IndexMap<Scope, Reach>,
}

fn meanings<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Meaning>, D::Error> {
    let meaning = |word: &String| Vocabulary::basic().find_for_rate(word).map(|fact| fact.meaning);
    Vec::deserialize(deserializer)?
        .iter()
        .map(meaning)
        .collect::<Result<_, _>>()
        .map_err(D::Error::custom)
}

impl Rules {
    /// The rule set that `document` names under `rules`.
    pub fn load(document: &Node, loader: &Loader<'_>) -> Result<Arc<Self>> {
        loader.rule_set(document, BUILT_IN, |lineage| Self::from_lineage(lineage, loader))
    }

    fn from_lineage(lineage: &[Arc<Node>], loader: &Loader<'_>) -> Result<Self> {
        let mut merged = Node::empty_table(&lineage[0].origin);
        for file in lineage {
            merged.overlay(file);
        }
        let read_apart =
            [&["extends", "step", "town", "built_in_choice", "measured_pools"][..], &CHOICE_KEYS]
                .concat();
        let version: Version = merged.read_beside(&read_apart)?;
        if let Some(scope) = Scope::ALL.iter().find(|scope| !version.scope.contains_key(*scope)) {
            return Err(merged.error_at("scope", format!("the ranges for `{scope}` are missing")));
        }
        let built_in_choice = built_in_choice(lineage)?;
        let mut changed_choice = None;
        for file in
            lineage.iter().filter(|file| CHOICE_KEYS.iter().any(|key| file.child(key).is_some()))
        {
            let table = changed_choice.unwrap_or_else(|| built_in_choice.table());
            changed_choice = Some(table.amend(file, loader)?);
        }
        let rate = RateRules::new(lineage, version.town_rule_off.clone(), version.bad_luck)?;
        Ok(Self { version, rate, built_in_choice, changed_choice })
    }

    pub fn choice(&self) -> Arc<ChoiceTable> {
        self.changed_choice.clone().unwrap_or_else(|| self.built_in_choice.table())
    }

    pub fn changes_choice(&self) -> bool {
        self.changed_choice.is_some()
    }

    pub fn reach(&self, scope: Scope) -> Reach {
        self.version.scope[&scope]
    }

    pub fn lacks(&self, meaning: Meaning) -> bool {
        self.version.lacks.contains(&meaning)
    }

    /// What the words about the world and the player mean for this player, under these rules.
    pub fn reader<'a>(&'a self, Situation { world, player }: Situation<'a>) -> PlayerReader<'a> {
        PlayerReader { world, player, switches: &self.version.switches }
    }

    /// The rate chain and the town rule for one player with so many slots taken.
    pub fn evaluate(&self, situation: Situation<'_>, slots: f32) -> Result<Trace<'_>> {
        self.rate.evaluate(self.reader(situation), slots)
    }
}

/// The last file to speak decides. `measured_pools` is the older way to switch names on or off.
fn built_in_choice(lineage: &[Arc<Node>]) -> Result<BuiltInChoice> {
    let mut choice = BuiltInChoice::V144;
    for file in lineage {
        choice = match (file.read_key("built_in_choice")?, file.read_key("measured_pools")?) {
            (Some(named), _) => named,
            (None, Some(false)) => BuiltInChoice::None,
            (None, Some(true)) if choice == BuiltInChoice::None => BuiltInChoice::V144,
            (None, _) => choice,
        };
    }
    Ok(choice)
}
