//! The rule sets that the built-in tables are worked out under.

use std::sync::Arc;

use crate::input::{Loader, Node, Origin, Result, naming_rules};
use crate::study::Game;
use crate::tables::extended_rules;

/// A rule set as the user named it.
#[derive(Clone)]
pub struct RuleSetName {
    /// A built-in name or a path.
    pub name: String,
    pub game: Game,
    /// The built-in rule set that a rule file extends.
    pub extends: Option<String>,
    /// A scenario that only names the rule set, which is how the games are told of it.
    pub document: Node,
}

impl RuleSetName {
    pub fn new(name: &str, loader: &Loader<'_>) -> Result<Self> {
        let document = naming_rules(name, &Origin::file("--rules"))?;
        let built_in = [Game::Terraria.rule_sets(), Game::Civ6.rule_sets()].concat();
        let game_of = |lineage: &[Arc<Node>]| {
            lineage[0].read_key::<Game>("rule_set")?.ok_or_else(|| {
                lineage[0].error_at("extends", "a rule file needs this key, or else `rule_set`")
            })
        };
        Ok(Self {
            name: name.to_owned(),
            game: *loader.rule_set(&document, &built_in, game_of)?,
            extends: extended_rules(&document, &built_in, loader)?,
            document,
        })
    }
}
