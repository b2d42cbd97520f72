//! Rewriting the marked tables of a saved page, and not one other byte.

mod changes;
mod language;
mod markers;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use markers::Section;

use super::built_in::BuiltIn;
use crate::input::{self, MAX_TEXT_BYTES, Origin, same_word, unknown};
use crate::output::{Markup, Table};
use crate::store;
use crate::study::tables::ScenarioTables;
use crate::study::{Error, Scenario, Source};
use crate::tables::Language;

/// A request to bring a page's tables up to date.
pub struct Update<'a> {
    pub page: &'a Path,
    pub markup: Markup,
    /// Without one, each table stays in the language that it is in.
    pub language: Option<Language>,
    /// Scenarios whose tables come before the built-in ones.
    pub scenarios: &'a [PathBuf],
}

/// A page with its tables rewritten, not yet saved.
pub struct Revision<'a> {
    path: &'a Path,
    text: String,
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
}

/// A table whose bytes change.
pub struct Change {
    pub table: String,
    /// A line for each cell that reads differently.
    pub cells: Vec<String>,
}

impl Revision<'_> {
    pub fn save(&self) -> Result<(), Error> {
        Ok(store::replace(self.path, self.text.as_bytes())?)
    }
}

impl<'a> Update<'a> {
    /// Works out the new page, and writes nothing.
    pub fn revise(&self, built_in: &BuiltIn) -> Result<Revision<'a>, Error> {
        let bytes = input::read_file(self.page, MAX_TEXT_BYTES).map_err(Error::input)?;
        let file = Origin::file(self.page);
        let page = str::from_utf8(&bytes)
            .ok()
            .filter(|page| !page.contains('\0'))
            .ok_or_else(|| file.error("the page is not UTF-8 text; save it as UTF-8"))?;
        let sections = markers::sections(page, &file)?;
        let surroundings = markers::surroundings(page, &sections);
        let language_of = |section: &Section<'_>| language::of_table(&page[section.inside.clone()]);
        let page_language = sections.iter().find_map(language_of);
        let page_language = page_language.unwrap_or_else(|| language::of_prose(&surroundings));
        let scenarios = self.load_scenarios(&sections)?;
        let (own_tables, warnings): (Vec<_>, Vec<_>) =
            scenarios.iter().map(Scenario::play_for_tables).unzip();

        let mut revision = Revision {
            path: self.page,
            text: String::new(),
            changes: Vec::new(),
            warnings: warnings.concat(),
        };
        let mut kept_from = 0;
        for section in &sections {
            let language = self.language.or_else(|| language_of(section)).unwrap_or(page_language);
            let Some(table) = find_table(section.name, language, &own_tables, built_in)? else {
                revision.warnings.push(self.unknown_table(section, &own_tables, built_in)?);
                continue;
            };
            let old = &page[section.inside.clone()];
            let new = format!("\n{}", self.markup.between_markers(&table, &surroundings));
            let new = new.replace('\n', line_break(old, page));
            if new != old {
                let cells = changes::changed_cells(old, &new, self.markup, table.row_headings);
                revision.changes.push(Change { table: section.name.to_owned(), cells });
            }
            revision.text += &page[kept_from..section.inside.start];
            revision.text += &new;
            kept_from = section.inside.end;
        }
        revision.text += &page[kept_from..];
        Ok(revision)
    }

    /// Each scenario must have a table that the page marks.
    fn load_scenarios(&self, sections: &[Section<'_>]) -> Result<Vec<Scenario>, Error> {
        let files = Arc::default();
        let mut scenarios: Vec<Scenario> = Vec::new();
        for path in self.scenarios {
            let scenario = Scenario::new(&Source::read(path, None)?, &[], &files)?;
            let is_marked = |name: &&str| sections.iter().any(|each| same_word(each.name, name));
            let is_taken = |name: &&str| {
                scenarios
                    .iter()
                    .flat_map(|earlier| &earlier.tables)
                    .any(|table| table.name == *name)
            };
            let names: Vec<&str> = scenario.tables.iter().map(|table| &*table.name).collect();
            let fault = if names.is_empty() {
                Some("this scenario has no [[table]]".to_owned())
            } else if !names.iter().any(is_marked) {
                let page = self.page.display();
                Some(format!("{page} has no markers for its tables: {}", names.join(", ")))
            } else {
                let shared = names.iter().copied().filter(is_marked).find(is_taken);
                shared.map(|name| format!("an earlier scenario also has a table `{name}`"))
            };
            if let Some(cause) = fault {
                return Err(Origin::file(path).error(cause).into());
            }
            scenarios.push(scenario);
        }
        Ok(scenarios)
    }

    /// With `--from`, the table may be another scenario's, which is a warning. Otherwise it is an
    /// error.
    fn unknown_table(
        &self,
        section: &Section<'_>,
        own_tables: &[ScenarioTables<'_>],
        built_in: &BuiltIn,
    ) -> Result<String, Error> {
        let built_in_names = built_in.names();
        let own_names = own_tables.iter().flat_map(ScenarioTables::names);
        let known = own_names.chain(built_in_names.iter().map(String::as_str));
        let cause = unknown("table", section.name, known);
        if self.scenarios.is_empty() {
            let cause = format!("{cause} (a scenario's own table needs `--from SCENARIO`)");
            return Err(section.origin.error(cause).into());
        }
        Ok(section.origin.error(format!("{cause} (left as it is)")).to_string())
    }
}

fn find_table(
    name: &str,
    language: Language,
    own_tables: &[ScenarioTables<'_>],
    built_in: &BuiltIn,
) -> Result<Option<Table>, Error> {
    match own_tables.iter().find_map(|tables| tables.get(name, language)) {
        Some(table) => Ok(Some(table)),
        None => built_in.table(name, language),
    }
}

/// That of the old table, or of the page if the markers share a line.
fn line_break(section: &str, page: &str) -> &'static str {
    let example = if section.contains('\n') { section } else { page };
    if example.contains("\r\n") { "\r\n" } else { "\n" }
}
