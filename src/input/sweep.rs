//! A scenario's cases: the rows of its `cases` table times every combination of its `[sweep]`.

use super::error::{Origin, Result};
use super::loader::Loader;
use super::node::{Node, Value};
use super::range::range;
use super::table::{Table, is_note};
use super::word::{fold, same_word};

const MAX_CASES: usize = 100_000;

/// A value for a dotted key, from outside the scenario's own tables.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub key: String,
    pub origin: Origin,
    pub node: Node,
    /// As `key=value`, for the record.
    pub typed: String,
}

impl Assignment {
    /// A value given on the command line by `flag`.
    pub fn from_flag(flag: &str, key: &str, value: &str) -> Self {
        let origin = Origin::file(flag);
        let key = key.trim();
        let value = value.trim();
        Self {
            key: key.to_owned(),
            node: Node::from_argument(key, value, &origin),
            origin,
            typed: format!("{key}={value}"),
        }
    }
}

/// A key that differs between cases.
pub struct VariedKey {
    pub key: String,
    pub origin: Origin,
    /// The values of a swept key; empty for a column of the table.
    values: Vec<Node>,
}

impl VariedKey {
    /// Whether it comes from `[sweep]` rather than from the table.
    pub fn is_swept(&self) -> bool {
        !self.values.is_empty()
    }
}

/// A row of the `cases` table. A scenario without a table has one, with no cells.
struct TableRow {
    id: Option<String>,
    origin: Option<Origin>,
    /// One for each column; `None` keeps the scenario's value.
    cells: Vec<Option<Node>>,
}

/// One case before its settings are read.
pub struct Draft {
    /// From the `id` column of the table.
    pub id: Option<String>,
    /// Its row in the `cases` table.
    pub row: Option<Origin>,
    /// The scenario's settings with this case's values in place.
    pub document: Node,
    /// Which of the varied keys this case sets.
    pub sets: Vec<bool>,
}

/// The recipe for every case of a scenario. No case is built until [`Self::draft`] asks for it.
pub struct CaseList {
    base: Node,
    rows: Vec<TableRow>,
    /// The table's columns, then the swept keys.
    pub keys: Vec<VariedKey>,
}

impl CaseList {
    /// `sections` are the scenario's top-level keys, by which the table's header is recognised.
    /// A key in `fixed` is set for every case, whatever the table or the sweep says.
    pub fn new(
        mut base: Node,
        sections: &[&str],
        fixed: &[Assignment],
        loader: &Loader<'_>,
    ) -> Result<Self> {
        for Assignment { key, origin, node, .. } in fixed {
            base.set(key, origin, node)?;
        }
        loader.use_encoding_of(&base)?;
        let pinned = |key: &str| {
            fixed
                .iter()
                .rfind(|assignment| same_word(&assignment.key, key))
                .map(|assignment| assignment.node.clone())
        };
        let only_row = TableRow { id: None, origin: None, cells: Vec::new() };
        let sweep = base.remove("sweep");
        let mut list = Self { base, rows: vec![only_row], keys: Vec::new() };
        if list.base.child("cases").is_some() {
            list.read_table(sections, pinned, loader)?;
        }
        if let Some(sweep) = sweep {
            if !matches!(sweep.value, Value::Table(_)) {
                return Err(sweep
                    .origin
                    .error("expected a table of keys and their values")
                    .under("sweep"));
            }
            list.read_sweep("", &sweep, &pinned).map_err(|error| error.under("sweep"))?;
        }
        Ok(list)
    }

    fn read_table(
        &mut self,
        sections: &[&str],
        pinned: impl Fn(&str) -> Option<Node>,
        loader: &Loader<'_>,
    ) -> Result<()> {
        let section = |heading: &str| fold(heading.split('.').next().unwrap_or_default());
        let is_remark =
            |heading: &str| heading.is_empty() || is_note(heading) || section(heading) == "expect";
        let is_heading = |cell: &str| {
            same_word(cell, "id")
                || (!cell.is_empty() && is_remark(cell))
                || sections.iter().any(|known| fold(known) == section(cell))
        };
        let table = loader.open_text(&self.base, "cases", |text, file| {
            Table::from_text(text, file, is_heading)
        })?;
        match table.rows.len() {
            0 => return Err(table.header.origin.error("the table has no rows below its header")),
            1..=MAX_CASES => {}
            _ => {
                return Err(table.rows[MAX_CASES]
                    .origin
                    .error(format!("a scenario may have at most {MAX_CASES} cases")));
            }
        }
        let id_column = table.header.cells().position(|heading| same_word(heading, "id"));
        let columns: Vec<(usize, &str)> = table
            .header
            .cells()
            .enumerate()
            .filter(|&(column, heading)| Some(column) != id_column && !is_remark(heading))
            .collect();
        self.keys.extend(columns.iter().map(|&(_, key)| VariedKey {
            key: key.to_owned(),
            origin: table.header.origin.clone(),
            values: Vec::new(),
        }));
        let rows = table.rows.iter().map(|row| {
            let filled = |column: usize| Some(row.cell(column)).filter(|cell| !cell.is_empty());
            let cells = columns.iter().map(|&(column, key)| {
                pinned(key).or_else(|| filled(column).map(|cell| Node::text(cell, &row.origin)))
            });
            TableRow {
                id: id_column.and_then(filled).map(str::to_owned),
                origin: Some(row.origin.clone()),
                cells: cells.collect(),
            }
        });
        self.rows = rows.collect();
        Ok(())
    }

    fn read_sweep(
        &mut self,
        prefix: &str,
        table: &Node,
        pinned: &impl Fn(&str) -> Option<Node>,
    ) -> Result<()> {
        for entry in table.entries() {
            let quote = if !prefix.is_empty() && entry.key.contains(". ") { "\"" } else { "" };
            let key = format!("{prefix}{quote}{}{quote}", entry.key);
            let fail = |cause: String| entry.origin.error(cause).under(&key);
            let values = match &entry.node.value {
                Value::Table(parts)
                    if parts.iter().any(|part| part.node.as_text().is_some())
                        || parts.is_empty() =>
                {
                    range(&entry.node, MAX_CASES).map_err(|error| error.under(&key))?
                }
                // An unquoted dotted key arrives as nested tables.
                Value::Table(_) => {
                    self.read_sweep(&format!("{key}."), &entry.node, pinned)?;
                    continue;
                }
                _ => entry.node.items().to_vec(),
            };
            if values.is_empty() {
                return Err(fail("the list is empty, which leaves no cases".to_owned()));
            }
            if self.keys.iter().any(|varied| same_word(&varied.key, &key)) {
                return Err(fail(
                    "this key is already varied, by the cases table or the sweep".to_owned(),
                ));
            }
            let values = pinned(&key).map_or(values, |node| vec![node]);
            if self.count() * values.len() > MAX_CASES {
                return Err(fail(format!(
                    "this makes {} cases; a scenario may have at most {MAX_CASES}",
                    self.count() * values.len()
                )));
            }
            self.keys.push(VariedKey { key, origin: entry.origin.clone(), values });
        }
        Ok(())
    }

    /// The scenario's own settings, which every case starts from.
    pub fn base(&self) -> &Node {
        &self.base
    }

    /// The number of cases.
    pub fn count(&self) -> usize {
        self.keys.iter().map(|varied| varied.values.len().max(1)).product::<usize>()
            * self.rows.len()
    }

    /// The case at `index`. Rows change slowest and the last swept key fastest.
    pub fn draft(&self, index: usize) -> Result<Draft> {
        let mut stride = self.count() / self.rows.len();
        let row = &self.rows[index / stride];
        let mut document = self.base.clone();
        let mut sets = Vec::with_capacity(self.keys.len());
        for (column, varied) in self.keys.iter().enumerate() {
            let node = if varied.is_swept() {
                stride /= varied.values.len();
                Some(&varied.values[index / stride % varied.values.len()])
            } else {
                row.cells[column].as_ref()
            };
            if let Some(node) = node {
                document.set(&varied.key, &varied.origin, node)?;
            }
            sets.push(node.is_some());
        }
        Ok(Draft { id: row.id.clone(), row: row.origin.clone(), document, sets })
    }
}
