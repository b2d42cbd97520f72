//! What is said beside a case's figures.

use serde::{Deserialize, Serialize};

use super::key::Key;

/// What a reader of one case's results must know. Shards store it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Context {
    /// The rule set, as the scenario names it.
    pub rules: String,
    /// The assumption to state beside every figure, such as the enemies' lifetime. It is repeated
    /// on every row of `summary.csv`, so it must be short.
    pub assumes: String,
    /// The row that a precision target applies to.
    pub headline: Key,
    /// The rows to show, in order of interest. The first is the answer, and cases are ranked by it.
    pub lead: Vec<Key>,
    /// What is approximate or left out.
    pub notes: Vec<String>,
    /// What the user may want to change.
    pub warnings: Vec<String>,
    /// Hours of game time in a replicate, where time passes.
    pub hours: Option<f64>,
    /// Whether its samplers count spots.
    pub has_spots: bool,
}
