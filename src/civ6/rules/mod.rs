//! Civilization VI's rules as data: constants and resources, in layers that change each other.

mod constants;

use std::sync::Arc;

pub use constants::Constants;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::vocabulary::{Class, Feature, Terrain};
use crate::input::{
    Format, Loader, MAX_TEXT_BYTES, Node, Origin, Real, Result, Table, fold, is_note, naming_rules,
    same_word, unknown, words,
};

/// Names and texts; the first is the default.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("gathering-storm", include_str!("../data/gathering-storm.toml")),
    ("base-game", include_str!("../data/base-game.toml")),
    ("gathering-storm-as-published", include_str!("../data/gathering-storm-as-published.toml")),
];

/// A tile's eligibility is one bit for each resource.
pub const MAX_RESOURCES: usize = 128;

words! {
    enum ThisGame { Civ6 = "civ6" }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct Resource {
    pub class: Class,
    /// Its weight on land; 0 keeps it out of the land phase.
    #[serde(default)]
    pub frequency: Real<0, 1_000_000>,
    /// Its weight at sea; 0 keeps it out of the sea phase.
    #[serde(default)]
    pub sea_frequency: Real<0, 1_000_000>,
    /// For tiles without a feature.
    #[serde(default)]
    pub valid_terrains: Vec<Terrain>,
    #[serde(default)]
    pub valid_features: Vec<Feature>,
    #[serde(default = "yes")]
    pub lake_eligible: bool,
    #[serde(default)]
    pub adjacent_to_land: bool,
    /// Present only with `map.dlc`.
    #[serde(default)]
    pub later_dlc: bool,
    #[serde(default = "yes")]
    pub enabled: bool,
    #[serde(default)]
    pub name_zh: String,
    /// Rivers are not modelled, so only false is accepted.
    #[serde(default, deserialize_with = "river_flag")]
    no_river: bool,
    /// Rivers are not modelled, so only false is accepted.
    #[serde(default, deserialize_with = "river_flag")]
    requires_river: bool,
}

fn yes() -> bool {
    true
}

fn river_flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    if bool::deserialize(deserializer)? {
        Err(D::Error::custom("rivers are not modelled, so this flag must be false"))
    } else {
        Ok(false)
    }
}

#[derive(Debug, Deserialize)]
pub struct RuleSet {
    #[serde(rename = "format")]
    _format: Format,
    #[serde(rename = "rule_set")]
    _game: ThisGame,
    pub caveat: Option<String>,
    pub constants: Constants,
    pub resources: IndexMap<String, Resource>,
}

/// A rule set, and the tree it was read from for a scenario to change.
pub struct Rules {
    pub set: RuleSet,
    tree: Node,
}

impl Rules {
    /// The rule set that `document` names under `rules`.
    pub fn load(document: &Node, loader: &Loader<'_>) -> Result<Arc<Self>> {
        loader.rule_set(document, BUILT_IN, |lineage| {
            let mut tree = Node::empty_table(&lineage[0].origin);
            for file in lineage {
                lay_over(&mut tree, file, loader)?;
            }
            tree.remove("resource_table");
            let set = tree.read_beside(&["extends", "resource_table"])?;
            for key in ["format", "rule_set", "extends", "caveat"] {
                tree.remove(key);
            }
            Ok(Self { set, tree })
        })
    }

    /// The built-in rule set that these differ from least, which a modder will have started from.
    pub fn nearest_built_in(&self, loader: &Loader<'_>) -> Result<Arc<Self>> {
        let load = |&(name, _): &(&str, &str)| {
            Self::load(&naming_rules(name, &Origin::file(name))?, loader)
        };
        let distance = |other: &Arc<Self>| {
            let (own, other) = (&self.set, &other.set);
            let changed = own
                .resources
                .iter()
                .filter(|&(name, resource)| other.resources.get(name) != Some(resource));
            changed.count() + own.constants.keys_changed_from(&other.constants).len()
        };
        let built_in = BUILT_IN.iter().map(load).collect::<Result<Vec<_>>>()?;
        Ok(built_in.into_iter().min_by_key(distance).expect("there are built-in rule sets"))
    }

    /// A scenario with these rules filled in beneath its own changes.
    pub fn beneath(&self, scenario: &Node, loader: &Loader<'_>) -> Result<Node> {
        let mut tree = self.tree.clone();
        lay_over(&mut tree, scenario, loader)?;
        Ok(tree)
    }
}

/// A `resource_table` replaces the resources so far; `[resources]` then changes them one by one.
fn lay_over(tree: &mut Node, layer: &Node, loader: &Loader<'_>) -> Result<()> {
    let mut layer = layer.clone();
    if layer.child("resource_table").is_some() {
        let mut table =
            loader.open(&layer, "resource_table", MAX_TEXT_BYTES, ResourceTable::parse)?.0.clone();
        translate_names(&mut table, tree);
        tree.set("resources", &layer.origin, &table)?;
    }
    if let Some(mut changes) = layer.remove("resources") {
        translate_names(&mut changes, tree);
        let known = tree.child("resources").map_or(&[][..], Node::entries);
        let is_new = |name: &str| !known.iter().any(|entry| same_word(&entry.key, name));
        if let Some(stray) = changes
            .entries()
            .iter()
            .find(|entry| is_new(&entry.key) && entry.node.child("class").is_none())
        {
            let cause =
                unknown("resource", &stray.key, known.iter().map(|entry| entry.key.as_str()));
            return Err(stray
                .origin
                .error(cause)
                .noting("a new resource needs a `class`")
                .under(&stray.key)
                .under("resources"));
        }
        layer.set("resources", &changes.origin, &changes)?;
    }
    tree.overlay(&layer);
    match tree.child("resources").and_then(|resources| resources.entries().get(MAX_RESOURCES)) {
        Some(extra) => Err(extra
            .origin
            .error(format!("there may be at most {MAX_RESOURCES} resources"))
            .under("resources")),
        None => Ok(()),
    }
}

/// Gives resources that `tree` knows the spelling they have there, from Chinese or any letter case.
fn translate_names(resources: &mut Node, tree: &Node) {
    let known = tree.child("resources").map_or(&[][..], Node::entries);
    resources.rename_keys(|name| {
        let folded = fold(name);
        let names = [folded.as_str(), folded.strip_prefix("resource").unwrap_or(&folded)];
        let is_it = |key: &str, node: &Node| {
            names.iter().any(|name| same_word(key, name))
                || node.child("name_zh").and_then(Node::as_text) == Some(&simplified(name))
        };
        known.iter().find(|entry| is_it(&entry.key, &entry.node)).map(|entry| entry.key.clone())
    });
}

/// Enough Traditional Chinese to spell every built-in resource.
fn simplified(name: &str) -> String {
    const TRADITIONAL: &str = "銅魚頭麥鑽銀鹽絲綢葉煙菸鯨鋁馬鐵鈾欖龜薰";
    const SIMPLIFIED: &str = "铜鱼头麦钻银盐丝绸叶烟烟鲸铝马铁铀榄龟熏";
    name.chars()
        .map(|c| {
            TRADITIONAL
                .chars()
                .zip(SIMPLIFIED.chars())
                .find(|pair| pair.0 == c)
                .map_or(c, |pair| pair.1)
        })
        .collect()
}

struct ResourceTable(Node);

impl ResourceTable {
    fn parse(bytes: &[u8], file: &Origin) -> Result<Self> {
        const HEADINGS: [&str; 6] =
            ["name", "class", "frequency", "sea_frequency", "valid_terrains", "valid_features"];
        let table = Table::parse(bytes, file, |cell| {
            HEADINGS.iter().any(|heading| same_word(heading, cell))
        })?;
        let name_column = table.header.cells().position(|heading| same_word(heading, "name"));
        let name_column = name_column
            .ok_or_else(|| table.header.origin.error("a resource table needs a `name` column"))?;
        let is_remark = |heading: &str| {
            is_note(heading)
                || ["name", "introducedin"].contains(&fold(heading).as_str())
                || fold(heading).starts_with("base")
        };
        if table.rows.is_empty() || table.rows.len() > MAX_RESOURCES {
            return Err(table
                .header
                .origin
                .error(format!("a resource table needs from 1 to {MAX_RESOURCES} rows")));
        }
        let mut resources = Node::empty_table(&table.header.origin);
        for row in &table.rows {
            let name = row.cell(name_column);
            if name.is_empty() || name.contains('.') || resources.child(name).is_some() {
                return Err(row
                    .origin
                    .error(format!(
                        "each resource needs a name of its own, without dots; this one is `{name}`"
                    ))
                    .under("name"));
            }
            resources.set(name, &row.origin, &table.record(row, is_remark)?)?;
        }
        Ok(Self(resources))
    }
}
