//! The rows that a scenario's own tables are filled from.

use std::sync::Arc;

use crate::output::Table;
use crate::study::results::{CaseResults, Results};
use crate::study::stored::Header;
use crate::study::tables::{self, TableSpec};

/// Keeps of each case only what some table shows.
pub struct TableRows<'a> {
    specs: &'a [TableSpec],
    results: Results,
}

impl<'a> TableRows<'a> {
    pub fn new(header: &'a Header) -> Self {
        let results = Results { outline: Arc::clone(&header.outline), cases: Vec::new() };
        Self { specs: &header.tables, results }
    }

    pub fn add(&mut self, case: &CaseResults) {
        if !self.specs.is_empty() {
            let is_needed = |row: &_| self.specs.iter().any(|spec| spec.needs(row));
            self.results.cases.push(case.keeping(is_needed));
        }
    }

    pub fn fill(self) -> Vec<Table> {
        self.specs.iter().map(|spec| tables::fill(spec, &self.results)).collect()
    }
}
