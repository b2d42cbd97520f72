//! A table as words and figures, before any markup is chosen.

use serde::{Deserialize, Serialize};

/// A run of plain text within a cell, with the footnotes that are about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub text: String,
    /// The English name, if the text names an NPC, an item or a resource.
    pub english_name: Option<String>,
    pub notes: Vec<String>,
}

/// A caption, a heading or a figure. Its text is never markup.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub spans: Vec<Span>,
    /// The number that the text prints, for a Lua module to calculate with.
    pub value: Option<f64>,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { spans: vec![Span { text: text.into(), ..Span::default() }], value: None }
    }
}

impl Cell {
    /// The name of something that a wiki has a page for.
    pub fn name(text: impl Into<String>, english: impl Into<String>) -> Self {
        let span = Span { text: text.into(), english_name: Some(english.into()), notes: vec![] };
        Self { spans: vec![span], value: None }
    }

    pub fn figure(text: impl Into<String>, value: f64) -> Self {
        Self { value: Some(value), ..Self::from(text) }
    }

    /// The parts one after another, with `separator` between them.
    pub fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let mut whole = Self::default();
        for part in parts {
            if !whole.spans.is_empty() {
                whole = whole.then(separator);
            }
            whole = whole.then(part);
        }
        whole
    }

    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.spans.extend(next.into().spans);
        self
    }

    /// Puts a footnote after the text so far.
    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.spans.push(Span { notes: vec![note.into()], ..Span::default() });
        self
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }
}

/// A table with its caption and the lines under it.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Names its markers and footnotes, so it is safe inside a comment and an attribute.
    pub name: String,
    pub caption: Cell,
    /// Each column's headings from the top down. Neighbours share those that they begin with.
    pub columns: Vec<Vec<Cell>>,
    /// How many cells at the start of each row are its headings. Rows share them in the same way.
    pub row_headings: usize,
    pub rows: Vec<Vec<Cell>>,
    /// The lines under the table: its assumptions and its sample.
    pub remarks: Vec<String>,
    pub look: Look,
}

impl Table {
    /// Each column's headings as one text, for where cells cannot be merged.
    pub fn whole_headings(&self) -> Vec<String> {
        let whole = |headings: &Vec<Cell>| {
            let texts: Vec<String> = headings.iter().map(Cell::text).collect();
            texts.join(heading_separator(headings))
        };
        self.columns.iter().map(whole).collect()
    }
}

/// What goes between a column's headings when they are written as one.
pub fn heading_separator(headings: &[Cell]) -> &'static str {
    if headings.iter().any(|heading| heading.text().contains([':', '：'])) { " / " } else { ": " }
}

/// How a table fits into its wiki. Only wikitext uses it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    /// CSS classes in place of `wikitable`.
    pub class: Option<String>,
    /// Wikitext to put round each name, in which `NAME` and `ENGLISH` stand for it.
    pub wrap: Option<String>,
}
