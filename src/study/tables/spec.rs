//! A `[[table]]` as it is written, and as it was understood.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::words;
use crate::model::Key;
use crate::stats::Metric;

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct TableSettings {
    /// Names its files. Default table-1, table-2 and so on.
    pub name: Option<String>,
    pub caption: Option<String>,
    /// A varied key, "case" (the default) or "subject".
    pub row: Option<String>,
    /// A varied key, "case" or "subject". Default: a single column.
    pub column: Option<String>,
    pub metric: String,
    /// Default "all". Leave it out when the rows or columns are subjects.
    pub subject: Option<String>,
    /// Default plain.
    pub format: Option<Style>,
}

words! {
    pub enum Style {
        Plain = "plain",
        Percent = "percent" | "%",
        OneIn = "1-in-N" | "one-in-n" | "one-in",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    Case,
    Subject,
    /// An index into the scenario's varied keys.
    Key(usize),
}

/// A checked table. Shards store it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TableSpec {
    pub name: String,
    pub caption: Option<String>,
    pub row: Axis,
    pub column: Option<Axis>,
    pub metric: String,
    /// `None` when an axis is the subject.
    pub subject: Option<String>,
    pub style: Style,
}

impl TableSpec {
    /// The rows that it names. Every case gets them, even where they must be zero.
    pub fn named_rows(&self) -> Vec<Key> {
        self.subject.iter().map(|subject| Key::new(&self.metric, subject)).collect()
    }

    /// Whether filling it needs this row. A run keeps no others for it.
    pub fn needs(&self, row: &Metric) -> bool {
        row.name == self.metric && self.subject.as_ref().is_none_or(|named| *named == row.subject)
    }
}
