//! Numbering a table's footnotes.

use indexmap::IndexSet;

/// The distinct notes of one table, in the order of their first use.
pub struct Footnotes<'a> {
    table_name: &'a str,
    notes: IndexSet<&'a str>,
}

impl<'a> Footnotes<'a> {
    pub fn new(table_name: &'a str) -> Self {
        Self { table_name, notes: IndexSet::new() }
    }

    /// The note's name, which no note of another table has.
    pub fn name(&mut self, note: &'a str) -> String {
        let (index, _) = self.notes.insert_full(note);
        self.name_at(index)
    }

    /// Each note used so far, after its name.
    pub fn used(&self) -> impl Iterator<Item = (String, &'a str)> {
        self.notes.iter().enumerate().map(|(index, &note)| (self.name_at(index), note))
    }

    fn name_at(&self, index: usize) -> String {
        format!("{}-{}", self.table_name, index + 1)
    }
}
