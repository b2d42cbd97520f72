//! A built-in table being put together, with the figures that a check can compare.

use std::sync::LazyLock;

use super::rule_sets::RuleSetName;
use crate::output::{Cell, Table};
use crate::tables::{Assumptions, Labels, Language, Words};

static LABELS: LazyLock<Labels> =
    LazyLock::new(|| Labels::embedded(&[include_str!("data/labels.csv")]));

/// The words of every table, and those that only the built-in ones use.
pub fn words<'a>(language: Language) -> Words<'a> {
    Words::new(language).with_labels(&LABELS)
}

/// One of a table's numbers, under the keys that a CSV of published cells uses for it.
pub struct Checkable {
    pub table: String,
    pub row: String,
    pub column: &'static str,
    /// A rate and a cap, or a single value.
    pub values: Vec<f64>,
}

/// A table that is built heading by heading and row by row.
pub struct Draft<'a> {
    words: Words<'a>,
    table: Table,
    /// The first line under the table.
    sentences: Vec<String>,
    checkable: Vec<Checkable>,
}

/// A finished table with its numbers.
pub struct Finished {
    pub table: Table,
    pub checkable: Vec<Checkable>,
}

impl<'a> Draft<'a> {
    /// Its title is the label `table:NAME`.
    pub fn new(name: &str, rules: &RuleSetName, words: Words<'a>) -> Self {
        Self::titled(name, &words.label(&format!("table:{name}")), &[rules], words)
    }

    pub fn titled(name: &str, title: &str, rules: &[&RuleSetName], words: Words<'a>) -> Self {
        let caption = words.caption(title, rules.iter().map(|rules| rules.name.as_str()));
        let assumptions = Assumptions {
            extended_rules: rules.iter().filter_map(|rules| rules.extends.clone()).collect(),
            ..Assumptions::default()
        };
        Self {
            words,
            table: Table { name: name.to_owned(), caption: caption.into(), ..Table::default() },
            sentences: assumptions.sentences([], "", &words),
            checkable: Vec::new(),
        }
    }

    /// A table that sets two rule sets side by side.
    pub fn comparing(name: &str, rules: [&RuleSetName; 2], words: Words<'a>) -> Self {
        Self::titled(name, &words.label(&format!("table:{name}")), &rules, words)
    }

    /// Adds the columns that head each row, by the keys of their labels.
    pub fn row_headings(&mut self, keys: &[&str]) {
        self.table.row_headings += keys.len();
        self.columns(&[], keys);
    }

    /// Adds columns under the headings `above`, all by the keys of their labels.
    pub fn columns(&mut self, above: &[&str], keys: &[&str]) {
        for key in keys {
            self.column(above, self.words.label(key));
        }
    }

    pub fn column(&mut self, above: &[&str], heading: impl Into<Cell>) {
        let above = above.iter().map(|key| self.words.label(key).into());
        self.nested_column(above.chain([heading.into()]).collect());
    }

    /// `headings` run from the top down.
    pub fn nested_column(&mut self, headings: Vec<Cell>) {
        self.table.columns.push(headings);
    }

    pub fn row(
        &mut self,
        heading: impl Into<Cell>,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) {
        let cells = cells.into_iter().map(Into::into);
        self.table.rows.push([heading.into()].into_iter().chain(cells).collect());
    }

    pub fn has_rows(&self) -> bool {
        !self.table.rows.is_empty()
    }

    /// Says these labels under the table.
    pub fn remarks(&mut self, keys: &[&str]) {
        self.sentences.extend(keys.iter().map(|key| self.words.label(key)));
    }

    /// Adds a line of its own under the table.
    pub fn line(&mut self, text: Option<String>) {
        self.table.remarks.extend(text);
    }

    pub fn checkable(&mut self, row: &str, column: &'static str, values: &[f64]) {
        let table = self.table.name.clone();
        let values = values.to_vec();
        self.checkable.push(Checkable { table, row: row.to_owned(), column, values });
    }

    pub fn finish(mut self) -> Finished {
        self.sentences.extend(self.words.legend(&self.table.rows));
        if !self.sentences.is_empty() {
            self.table.remarks.insert(0, self.words.sentences(self.sentences));
        }
        Finished { table: self.table, checkable: self.checkable }
    }
}
