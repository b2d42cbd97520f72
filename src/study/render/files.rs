//! All of a scenario's files, staged while its cases go by.

use super::csv::{SHEETS, SheetKind};
use super::names::FileName;
use super::overview::Overview;
use super::run_json::RunJson;
use super::{html, synopsis};
use crate::output::Markup;
use crate::store::{Folder, Result, StagedFile};
use crate::study::outline::Outline;
use crate::study::results::CaseDetail;
use crate::study::stored::{Header, Synopsis};
use crate::study::tables::ScenarioTables;

/// The CSV files that a scenario has.
fn sheets_of(outline: &Outline) -> impl Iterator<Item = &'static SheetKind> {
    SHEETS.iter().filter(|kind| (kind.is_expected)(outline))
}

/// A case with its lines of CSV. Any thread can make one, apart from the files that it goes into.
pub struct RenderedCase {
    detail: CaseDetail,
    /// By sheet.
    lines: Vec<String>,
}

impl RenderedCase {
    pub fn new(outline: &Outline, detail: CaseDetail) -> Self {
        let lines = sheets_of(outline).map(|kind| kind.rows(outline, &detail)).collect();
        Self { detail, lines }
    }
}

/// Rows go to disk as they come. Of each case, only what the report and the tables show is kept.
pub struct Files<'a> {
    header: &'a Header,
    folder: &'a Folder,
    sheets: Vec<StagedFile>,
    run_json: RunJson,
    /// The end of `run.json`, whose start is not known until every case has gone by.
    run_json_cases: StagedFile,
    tables: ScenarioTables<'a>,
    overview: Overview,
}

fn stage(folder: &Folder, file: FileName, text: String) -> Result<StagedFile> {
    let mut staged = folder.stage(&file.name, file.mark)?;
    staged.append(text)?;
    Ok(staged)
}

impl<'a> Files<'a> {
    pub fn begin(header: &'a Header, folder: &'a Folder) -> Result<Self> {
        let outline = &header.outline;
        let begin =
            |kind: &SheetKind| stage(folder, FileName::sheet(outline, kind), kind.header(outline));
        Ok(Self {
            header,
            folder,
            sheets: sheets_of(outline).map(begin).collect::<Result<_>>()?,
            run_json: RunJson::default(),
            run_json_cases: stage(folder, FileName::run_json(outline), String::new())?,
            tables: ScenarioTables::new(&header.tables, &outline.columns),
            overview: Overview::new(header),
        })
    }

    /// Takes the next cases, in order.
    pub fn add(&mut self, cases: Vec<RenderedCase>) -> Result<()> {
        for RenderedCase { detail: case, lines } in cases {
            for (sheet, lines) in self.sheets.iter_mut().zip(lines) {
                sheet.append(lines)?;
            }
            self.run_json_cases.append(self.run_json.entry(&case))?;
            self.tables.add(&case.results);
            self.overview.add(case);
        }
        self.overview.forget_unshown();
        Ok(())
    }

    /// Every file, ready to commit, and the results in brief.
    pub fn finish(self) -> Result<(Vec<StagedFile>, Synopsis)> {
        let Self { header: Header { outline, .. }, folder, overview, .. } = self;
        let mut files = self.sheets;

        let start = self.run_json.start(&overview);
        let mut run_json = stage(folder, FileName::run_json(outline), start)?;
        run_json.append_staged(self.run_json_cases)?;
        run_json.append(RunJson::END)?;
        files.push(run_json);

        let tables = self.tables.all();
        for table in &tables {
            for markup in Markup::ALL {
                let page = markup.page(std::slice::from_ref(table));
                files.push(stage(folder, FileName::table(outline, &table.name, markup), page)?);
            }
        }
        let synopsis = synopsis::new(&overview);
        let report = html::report(&overview, &synopsis, tables);
        files.push(stage(folder, FileName::report(outline), report)?);
        Ok((files, synopsis))
    }
}
