//! Filling a scenario's tables from its cases.

use crate::input::same_word;
use crate::output::Table;
use crate::study::results::CaseResults;
use crate::tables::{CaseFacts, Language, TableFigures, TableSpec, lay_out};

/// Keeps of each case only the figures that some table shows.
pub struct ScenarioTables<'a> {
    varied_keys: &'a [String],
    tables: Vec<(&'a TableSpec, TableFigures)>,
}

impl<'a> ScenarioTables<'a> {
    pub fn new(specs: &'a [TableSpec], varied_keys: &'a [String]) -> Self {
        let tables = specs.iter().map(|spec| (spec, TableFigures::default())).collect();
        Self { varied_keys, tables }
    }

    /// Takes the next case.
    pub fn add(&mut self, CaseResults { outline, rows, .. }: &CaseResults) {
        let case = CaseFacts {
            id: &outline.id,
            values: &outline.values,
            rules: &outline.context.rules,
            assumes: &outline.context.assumes,
            hours: outline.context.hours,
            confidence: outline.target.confidence,
        };
        for (spec, figures) in &mut self.tables {
            figures.add_case(spec, &case, rows);
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|(spec, _)| spec.name.as_str())
    }

    /// The table of this name, in its own language or else in `language`.
    pub fn get(&self, name: &str, language: Language) -> Option<Table> {
        let exact = self.tables.iter().find(|(spec, _)| spec.name == name);
        let alike = || self.tables.iter().find(|(spec, _)| same_word(&spec.name, name));
        let (spec, figures) = exact.or_else(alike)?;
        Some(lay_out(spec, figures, self.varied_keys, language))
    }

    /// Every table, in its own language or else in English.
    pub fn all(&self) -> Vec<Table> {
        self.names().filter_map(|name| self.get(name, Language::English)).collect()
    }
}
