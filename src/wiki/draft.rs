//! A table being built, with the figures that a check can compare.

use super::Language;
use crate::output::{Cell, Table};

/// One number, under the keys that published tables use for it.
pub struct Figure {
    pub table: &'static str,
    pub row: String,
    pub column: &'static str,
    /// A rate and a cap, or a single value.
    pub values: Vec<f64>,
}

pub struct Draft {
    name: &'static str,
    language: Language,
    pub table: Table,
    pub figures: Vec<Figure>,
}

impl Draft {
    /// `name` is also the key of its caption.
    pub fn new(name: &'static str, rules: &str, language: Language) -> Self {
        let caption = language.phrase("caption", &[language.label(name), rules]).into();
        Self {
            name,
            language,
            table: Table { name: name.to_owned(), caption, ..Table::default() },
            figures: Vec::new(),
        }
    }

    pub fn noting(mut self, keys: &[&str]) -> Self {
        self.table.caption.notes.extend(keys.iter().map(|key| self.language.label(key).to_owned()));
        self
    }

    /// Adds columns by the keys of their labels, under a group unless that is empty.
    pub fn columns(mut self, group: &str, keys: &[&str]) -> Self {
        let language = self.language;
        keys.iter().for_each(|key| self.column(group, language.label(key)));
        self
    }

    pub fn column(&mut self, group: &str, heading: impl Into<Cell>) {
        self.table.columns.push((
            (!group.is_empty()).then(|| self.language.label(group).to_owned()),
            heading.into(),
        ));
    }

    pub fn row(
        &mut self,
        heading: impl Into<Cell>,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) {
        self.table
            .rows
            .push([heading.into()].into_iter().chain(cells.into_iter().map(Into::into)).collect());
    }

    pub fn figure(&mut self, row: &str, column: &'static str, values: &[f64]) {
        self.figures.push(Figure {
            table: self.name,
            row: row.to_owned(),
            column,
            values: values.to_vec(),
        });
    }
}
