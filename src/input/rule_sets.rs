//! Finds the rule set that a scenario names, and everything that it `extends`.

use std::any::Any;
use std::sync::Arc;

use super::error::{Origin, Result};
use super::loader::Loader;
use super::node::Node;
use super::word::{same_word, unknown};

const MAX_EXTENDS: usize = 16;

/// A game's built-in rule sets, each as its name and its TOML. The first is the default.
type BuiltIn<'a> = [(&'a str, &'a str)];

impl Loader<'_> {
    /// What `build` makes of the lineage of the rule set that `document` names, or else of the
    /// default one. It runs once however many cases ask.
    pub fn rule_set<T: Any + Send + Sync>(
        &self,
        document: &Node,
        built_in: &BuiltIn<'_>,
        build: impl FnOnce(&[Arc<Node>]) -> Result<T>,
    ) -> Result<Arc<T>> {
        let default;
        let naming = if document.child("rules").is_some() {
            document
        } else {
            default = naming_rules(built_in[0].0, &document.origin)?;
            &default
        };
        let (_, location) = self.locate(naming, "rules")?;
        self.build_once(&location.path, || build(&self.lineage(naming, built_in)?))
    }

    /// The rule set that `document` names, after everything it extends: the root first.
    fn lineage(&self, document: &Node, built_in: &BuiltIn<'_>) -> Result<Vec<Arc<Node>>> {
        let mut lineage = vec![self.named_rule_set(document, "rules", built_in)?];
        while let Some(child) = lineage.last().filter(|child| child.get("extends").is_some()) {
            let parent = self.named_rule_set(child, "extends", built_in)?;
            if lineage.iter().any(|earlier| Arc::ptr_eq(earlier, &parent)) {
                let (name, _) = self.locate(child, "extends")?;
                let cause = format!(
                    "`{name}` leads back to this file: rule sets may not extend each other in a loop"
                );
                return Err(child.error_at("extends", cause));
            }
            if lineage.len() > MAX_EXTENDS {
                let cause = format!("rule sets may extend each other at most {MAX_EXTENDS} deep");
                return Err(child.error_at("extends", cause));
            }
            lineage.push(parent);
        }
        lineage.reverse();
        Ok(lineage)
    }

    /// The built-in rule set or the rule file that is named at `key`.
    fn named_rule_set(
        &self,
        document: &Node,
        key: &str,
        built_in: &BuiltIn<'_>,
    ) -> Result<Arc<Node>> {
        let (name, location) = self.locate(document, key)?;
        if let Some((known, text)) = built_in.iter().find(|(known, _)| same_word(known, name)) {
            Ok(Arc::new(Node::from_toml(text, &Origin::file(known))?))
        } else if location.exists() || name.to_lowercase().ends_with(".toml") {
            self.open_toml(document, key)
        } else {
            let known = built_in.iter().map(|(known, _)| *known);
            Err(document.error_at(key, unknown("rule set", name, known)))
        }
    }
}

/// The name of the rule set that `document` names, or else of the default one.
pub fn rules_name(document: &Node, built_in: &BuiltIn<'_>) -> String {
    document.child("rules").and_then(Node::as_text).unwrap_or(built_in[0].0).to_owned()
}

/// A document that only names a rule set.
pub fn naming_rules(name: &str, origin: &Origin) -> Result<Node> {
    let mut document = Node::empty_table(origin);
    document.set("rules", origin, &Node::text(name, origin))?;
    Ok(document)
}
