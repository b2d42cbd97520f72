//! The note of a finished run: what it was of, what it wrote, and its results in brief.

use serde::{Deserialize, Serialize};

/// A scenario's results in brief, for the terminal and for `index.html`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Synopsis {
    pub name: String,
    /// Where its files are, below the output folder.
    pub folder: String,
    pub title: String,
    /// The answer, in a sentence or two.
    pub answer: String,
    /// Why figures are zero or "never".
    pub reasons: Vec<String>,
    pub tables: Vec<TextTable>,
    pub legend: String,
    pub warnings: Vec<String>,
}

/// A few rows of figures, whose columns run from the most to the least needed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TextTable {
    /// The header comes first.
    pub rows: Vec<Vec<String>>,
    /// What it leaves out, if anything.
    pub remark: Option<String>,
}

/// With this, a scenario whose inputs and files are unchanged need not run again.
#[derive(Serialize, Deserialize)]
pub struct Stamp {
    pub build: String,
    pub fingerprint: String,
    /// The full path of the scenario's file, unless the results were merged from shards.
    pub source: Option<String>,
    /// Each file written, with its checksum.
    pub files: Vec<(String, String)>,
    pub synopsis: Synopsis,
}
