//! One version of Terraria, as the tables ask questions of it.

use std::sync::Arc;

use crate::input::{Loader, Result};
use crate::terraria::{Meaning, Rules};
use crate::wiki::rule_sets::RuleSetName;

/// A rule set under its name.
pub struct Version {
    pub name: RuleSetName,
    pub rules: Arc<Rules>,
}

impl Version {
    pub fn load(name: RuleSetName, loader: &Loader<'_>) -> Result<Self> {
        Ok(Self { rules: Rules::load(&name.document, loader)?, name })
    }

    pub fn lacks(&self, meaning: Meaning) -> bool {
        self.rules.lacks(meaning)
    }
}
