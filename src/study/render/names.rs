//! Which files a scenario's results are.

use super::csv::{SHEETS, SheetKind};
use crate::output::Markup;
use crate::output::page::PAGE_MARK;
use crate::store::safe_name;
use crate::study::outline::Outline;
use crate::study::stored::{Header, Synopsis};

/// The subfolder for a scenario's own tables.
pub const TABLES: &str = "tables";
const REPORT: &str = "report.html";

/// One of a scenario's files.
pub struct FileName {
    /// Below the output folder.
    pub name: String,
    /// Text near its start, by which spawnstat knows its own.
    pub mark: &'static str,
}

impl FileName {
    fn new(outline: &Outline, name: &str, mark: &'static str) -> Self {
        Self { name: format!("{}/{name}", outline.folder()), mark }
    }

    pub fn sheet(outline: &Outline, kind: &SheetKind) -> Self {
        Self::new(outline, kind.name, kind.columns)
    }

    pub fn report(outline: &Outline) -> Self {
        Self::new(outline, REPORT, PAGE_MARK)
    }

    pub fn run_json(outline: &Outline) -> Self {
        Self::new(outline, "run.json", r#""tool": "spawnstat""#)
    }

    pub fn table(outline: &Outline, table: &str, markup: Markup) -> Self {
        let name = format!("{TABLES}/{}.{}", safe_name(table), markup.extension());
        Self::new(outline, &name, Markup::MARK)
    }
}

/// The report of a finished scenario, below the output folder.
pub fn report_name(synopsis: &Synopsis) -> String {
    format!("{}/{REPORT}", synopsis.folder)
}

/// The files that the scenario with this header has.
pub fn expected(Header { outline, tables, .. }: &Header) -> Vec<FileName> {
    let sheets = SHEETS.iter().filter(|kind| (kind.is_expected)(outline));
    let mut files: Vec<FileName> = sheets.map(|kind| FileName::sheet(outline, kind)).collect();
    files.extend([FileName::report(outline), FileName::run_json(outline)]);
    for table in tables {
        files.extend(Markup::ALL.map(|markup| FileName::table(outline, &table.name, markup)));
    }
    files
}

/// The files that an earlier run may have left and this one may not have: any sheet, and the tables
/// among those that it is known to have `written`.
pub fn possible(outline: &Outline, written: impl Iterator<Item = String>) -> Vec<FileName> {
    let sheets = SHEETS.iter().map(|kind| FileName::sheet(outline, kind));
    sheets.chain(written.map(|name| FileName { name, mark: Markup::MARK })).collect()
}
