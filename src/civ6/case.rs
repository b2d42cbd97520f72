//! A validated Civilization VI case: data only.

use std::sync::Arc;

use super::generate::Recipe;
use super::map::MapFile;
use super::place::Plan;
use super::warning::Warning;

/// Where a case's terrain comes from.
pub enum MapSource {
    /// The same terrain in every replicate.
    File(Arc<MapFile>),
    /// Fresh terrain in each replicate.
    Generated(Recipe),
}

/// One combination of settings, checked and with every default decided.
pub struct Case {
    pub(super) plan: Plan,
    pub(super) source: MapSource,
    /// The rule set's name or path, as the scenario gives it.
    pub(super) rules_name: String,
    /// What the rule set says of its own reliability.
    pub(super) caveat: Option<String>,
    pub(super) warnings: Vec<Warning>,
}
