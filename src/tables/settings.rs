//! A `[[table]]` as it is written. The doc comments are the JSON Schema's descriptions.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::labels::Language;
use crate::input::{Whole, words};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TableSettings {
    /// Names its files and markers. Default table-1, table-2 and so on.
    pub name: Option<String>,
    /// Default: what the metric measures.
    pub caption: Option<String>,
    /// A varied key, "case" (the default) or "subject", or a list of them.
    #[cfg_attr(test, schemars(with = "Option<OneOrMany>"))]
    pub row: Option<Vec<String>>,
    /// A varied key, "case" or "subject", or a list of them. Default: a single column.
    #[cfg_attr(test, schemars(with = "Option<OneOrMany>"))]
    pub column: Option<Vec<String>>,
    pub metric: String,
    /// Default "all". Leave it out when the rows or columns are subjects.
    pub subject: Option<String>,
    /// The subjects to show, in order, when the rows or columns are subjects. Default: all.
    #[cfg_attr(test, schemars(with = "Option<OneOrMany>"))]
    pub subjects: Option<Vec<String>>,
    /// Leaves out the rows in which no figure reaches this, such as 5 or "1%".
    #[cfg_attr(test, schemars(with = "Option<NumberOrText>"))]
    pub least: Option<String>,
    /// The order of the rows. Default: that of the results.
    pub sort: Option<Sort>,
    /// Default plain.
    pub format: Option<Style>,
    /// Decimal places. A sampled figure gets fewer if the rest would be noise.
    pub digits: Option<Whole<0, 12>>,
    /// Default en.
    pub lang: Option<Language>,
    /// Your own text for any key, value, subject or label.
    #[serde(default)]
    pub labels: IndexMap<String, String>,
    /// "link", or a link or template to put round each name, such as "{{item|NAME}}".
    pub wrap: Option<String>,
    /// The table's CSS classes. Default "wikitable".
    pub class: Option<String>,
}

#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes keys to the schema")]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes a key to the schema")]
enum NumberOrText {
    Number(f64),
    Text(String),
}

words! {
    /// How a table writes its figures.
    #[derive(Default)]
    pub enum Style {
        #[default]
        Plain = "plain",
        Percent = "percent" | "%",
        OneIn = "1-in-N" | "one-in-n" | "one-in",
    }
}

words! {
    /// The order of a table's rows. `largest` and `smallest` go by each row's largest figure.
    pub enum Sort {
        Name = "name",
        Largest = "largest" | "descending" | "desc" | "value",
        Smallest = "smallest" | "ascending" | "asc",
    }
}
