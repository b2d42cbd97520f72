//! Everything that results are rendered from. A shard stores exactly this, so its shape is a
//! stored format: see `store::envelope` before changing it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::settings::Style;
use crate::batch::{Progress, Target};
use crate::model::{Context, Raster};

/// What is known of a scenario before it runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outline {
    /// Its path below the folder it was found in, without `.toml`.
    pub name: String,
    pub title: String,
    pub game: String,
    /// Each file as it was named, with its SHA-256. The scenario comes first.
    pub inputs: Vec<(String, String)>,
    /// `key=value` from the command line.
    pub overrides: Vec<String>,
    /// The varied keys.
    pub columns: Vec<String>,
    pub baseline: Option<usize>,
    pub tables: Vec<TableSpec>,
    pub cases: Vec<CaseOutline>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseOutline {
    pub id: String,
    /// One for each varied key.
    pub values: Vec<String>,
    pub seed: u64,
    pub engine: Option<String>,
    pub target: Target,
    pub context: Context,
    /// Of all its settings; equal for identical cases.
    pub signature: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    Case,
    Subject,
    /// An index into [`Outline::columns`].
    Key(usize),
}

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

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub outline: Arc<Outline>,
    /// One for each case.
    pub progress: Vec<Progress>,
    /// The terrain of a few cases, by their index.
    pub pictures: Vec<(usize, Raster)>,
}

impl Outline {
    /// The few cases that a report shows in detail, spread over the list.
    pub fn featured(&self) -> Vec<usize> {
        const MOST: usize = 3;
        let (last, count) = (self.cases.len() - 1, self.cases.len().min(MOST));
        (0..count).map(|step| step * last / (count - 1).max(1)).collect()
    }
}

/// Each distinct remark once, naming its cases unless it holds for all of them.
pub fn collate<'a>(
    cases: &[CaseOutline],
    remarks: impl Iterator<Item = (usize, &'a String)>,
) -> Vec<String> {
    const MOST_NAMED: usize = 3;
    const MOST_REMARKS: usize = 40;
    let mut found = indexmap::IndexMap::<&String, Vec<usize>>::new();
    remarks.for_each(|(case, remark)| found.entry(remark).or_default().push(case));
    let describe = |(remark, among): (&&String, &Vec<usize>)| {
        let named = among
            .iter()
            .take(MOST_NAMED)
            .map(|&case| format!("`{}`", cases[case].id))
            .collect::<Vec<_>>()
            .join(", ");
        match among.len() {
            count if count >= cases.len() => (*remark).clone(),
            1 => format!("{remark} (Case {named}.)"),
            2..=MOST_NAMED => format!("{remark} (Cases {named}.)"),
            count => format!("{remark} (Cases {named} and {} more.)", count - MOST_NAMED),
        }
    };
    let rest = found
        .len()
        .checked_sub(MOST_REMARKS + 1)
        .map(|more| format!("And {} more of this kind.", more + 1));
    found.iter().take(MOST_REMARKS).map(describe).chain(rest).collect()
}
