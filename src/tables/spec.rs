//! A `[[table]]` once it has been checked against its scenario.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::assumptions::Assumptions;
use super::figure::NumberFormat;
use super::labels::Language;
use super::settings::Sort;
use crate::model::Key;
use crate::output::Look;

/// What tells a table's rows, or its columns, apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    Case,
    Subject,
    /// An index into the scenario's varied keys.
    Key(usize),
}

/// Everything that decides what a table shows, apart from the figures. Shards and checkpoints store
/// it as it is, so a field keeps its name, and a new one needs a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TableSpec {
    /// Made by [`slug`].
    pub name: String,
    pub caption: Option<String>,
    pub rows: Vec<Axis>,
    pub columns: Vec<Axis>,
    pub metric: String,
    /// One subject, or those along the subject axis. Empty means all that the results have.
    pub subjects: Vec<String>,
    /// In the metric's unit.
    pub least: Option<f64>,
    pub sort: Option<Sort>,
    pub format: NumberFormat,
    pub language: Option<Language>,
    /// The editor's own labels.
    pub labels: IndexMap<String, String>,
    /// The Simplified Chinese names that a Civilization rule set gives its resources.
    pub resource_names: IndexMap<String, String>,
    pub look: Look,
    pub assumptions: Assumptions,
}

impl TableSpec {
    pub fn has_subject_axis(&self) -> bool {
        self.rows.contains(&Axis::Subject) || self.columns.contains(&Axis::Subject)
    }

    /// The rows that it names. Every case gets them, even where they must be zero.
    pub fn named_rows(&self) -> Vec<Key> {
        self.subjects.iter().map(|subject| Key::new(&self.metric, subject)).collect()
    }
}

/// A name as lower-case words joined by hyphens, which is safe in a comment and in a path.
pub fn slug(name: &str) -> Option<String> {
    const LONGEST: usize = 60;
    let name: String = name.chars().take(LONGEST).flat_map(char::to_lowercase).collect();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    (!words.is_empty()).then(|| words.join("-"))
}
