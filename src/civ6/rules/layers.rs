//! Rule sets: a built-in one, the files that extend it, and a scenario's own changes on top.

use std::sync::Arc;

use serde::Deserialize;

use super::constants::Constants;
use super::resource::{MAX_RESOURCES, Resources, simplified};
use super::table::{self, ResourceTable};
use crate::input::{
    Format, Loader, Node, Origin, Result, fold, naming_rules, same_word, unknown, words,
};

/// Names and texts; the first is the default.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("gathering-storm", include_str!("../data/gathering-storm.toml")),
    ("base-game", include_str!("../data/base-game.toml")),
    ("gathering-storm-as-published", include_str!("../data/gathering-storm-as-published.toml")),
];

words! {
    enum ThisGame { Civ6 = "civ6" }
}

/// A rule file with everything that it extends filled in.
#[derive(Debug, Deserialize)]
pub struct RuleSet {
    #[serde(rename = "format")]
    _format: Format,
    #[serde(rename = "rule_set")]
    _game: ThisGame,
    /// A sentence to print beside every result.
    pub caveat: Option<String>,
    pub constants: Arc<Constants>,
    pub resources: Arc<Resources>,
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
        let mut table = match table::open(&layer, loader)? {
            ResourceTable::Text(table) => table,
            ResourceTable::Database(table) => completed(table, tree)?,
        };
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

/// The game's database has no Chinese names, so its resources keep those they had. It also lists
/// luxuries that only great people and city-states give; those are left out of the game.
fn completed(mut table: Node, tree: &Node) -> Result<Node> {
    for entry in table.clone().entries() {
        let known = tree.child("resources").and_then(|resources| resources.child(&entry.key));
        let is_zero =
            |key| entry.node.child(key).and_then(Node::as_text).is_none_or(|text| text == "0");
        let mut set = |key: &str, value: &Node| {
            table.set(&format!("{}.{key}", entry.key), &entry.origin, value)
        };
        if let Some(name) = known.and_then(|known| known.child("name_zh")) {
            set("name_zh", name)?;
        } else if known.is_none() && is_zero("frequency") && is_zero("sea_frequency") {
            set("enabled", &Node::text("false", &entry.origin))?;
        }
    }
    Ok(table)
}
