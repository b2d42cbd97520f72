//! A scenario's cases: the rows of its `cases` table times every combination of its `[sweep]`.

use std::sync::Arc;

use super::error::{Origin, Result};
use super::loader::Loader;
use super::node::{Node, Value};
use super::range::range;
use super::table::{MAX_ROWS, Table, is_note};
use super::word::{fold, same_word};

const MAX_CASES: usize = MAX_ROWS;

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
    values: Values,
}

/// Where a varied key's values come from.
enum Values {
    /// The cells of this column of the table. An empty one keeps the scenario's value.
    Column(usize),
    /// A column of the table that a flag overrides in every row.
    Pinned(Node),
    Swept(Vec<Node>),
}

impl VariedKey {
    /// Whether it comes from `[sweep]` rather than from the table.
    pub fn is_swept(&self) -> bool {
        matches!(self.values, Values::Swept(_))
    }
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
    table: Option<Arc<Table>>,
    id_column: Option<usize>,
    /// Of the swept values; each row of the table is played with them all.
    combinations: usize,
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
        let sweep = base.remove("sweep");
        let mut list =
            Self { base, table: None, id_column: None, combinations: 1, keys: Vec::new() };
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
        if table.rows.is_empty() {
            return Err(table.header.origin.error("the table has no rows below its header"));
        }
        for (column, heading) in table.header.cells().enumerate() {
            if same_word(heading, "id") {
                self.id_column = Some(column);
            } else if !is_remark(heading) {
                self.keys.push(VariedKey {
                    key: heading.to_owned(),
                    origin: table.header.origin.clone(),
                    values: pinned(heading).map_or(Values::Column(column), Values::Pinned),
                });
            }
        }
        self.table = Some(table);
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
            self.combinations *= values.len();
            self.keys.push(VariedKey {
                key,
                origin: entry.origin.clone(),
                values: Values::Swept(values),
            });
        }
        Ok(())
    }

    /// The scenario's own settings, which every case starts from.
    pub fn base(&self) -> &Node {
        &self.base
    }

    /// The number of cases.
    pub fn count(&self) -> usize {
        self.table.as_ref().map_or(1, |table| table.rows.len()) * self.combinations
    }

    /// The case at `index`. Rows change slowest and the last swept key fastest.
    pub fn draft(&self, index: usize) -> Result<Draft> {
        let row = self.table.as_ref().map(|table| &table.rows[index / self.combinations]);
        let filled = |column: usize| {
            let row = row?;
            let cell = row.cell(column);
            (!cell.is_empty()).then_some((cell, &row.origin))
        };
        let mut stride = self.combinations;
        let mut document = self.base.clone();
        let mut sets = Vec::with_capacity(self.keys.len());
        for varied in &self.keys {
            let node = match &varied.values {
                Values::Column(column) => filled(*column).map(|(cell, at)| Node::text(cell, at)),
                Values::Pinned(node) => Some(node.clone()),
                Values::Swept(values) => {
                    stride /= values.len();
                    Some(values[index / stride % values.len()].clone())
                }
            };
            if let Some(node) = &node {
                document.set(&varied.key, &varied.origin, node)?;
            }
            sets.push(node.is_some());
        }
        let id = self.id_column.and_then(filled).map(|(cell, _)| cell.to_owned());
        Ok(Draft { id, row: row.map(|row| row.origin.clone()), document, sets })
    }
}
