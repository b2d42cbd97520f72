//! Reading a `summary.csv` of this or an earlier version, one case at a time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use csv::{Position, StringRecord};
use indexmap::IndexMap;
use serde::Deserialize;

use crate::input::{InputError, Origin, Result};
use crate::model::Key;
use crate::stats::{Confidence, Estimate, Interval, Method};

pub const FILE_NAME: &str = "summary.csv";
const COLUMNS: [&str; 12] = [
    "scenario",
    "case",
    "metric",
    "subject",
    "unit",
    "n",
    "mean",
    "sd",
    "std_error",
    "ci_low",
    "ci_high",
    "exact",
];
const SCENARIO: usize = 0;
const CASE: usize = 1;

/// One row of a summary.
pub struct Figure {
    pub unit: String,
    pub estimate: Estimate,
    pub exact: Option<f64>,
    pub pool_error: Option<f64>,
}

/// A case's rows, in the order of the file.
pub type Figures = IndexMap<Key, Figure>;

/// Consecutive rows of one case. There is one run for each case, unless the file has been sorted.
struct Run {
    start: Position,
    rows: usize,
}

/// A summary whose cases have been found, but not yet read.
pub struct Summary {
    path: PathBuf,
    /// The name in its `scenario` column.
    pub scenario: String,
    /// The level of its intervals.
    pub confidence: Confidence,
    pub rows: usize,
    cases: IndexMap<Box<str>, Vec<Run>>,
    pool_error_column: Option<usize>,
}

fn fault(path: &Path, error: csv::Error) -> InputError {
    let file = Origin::file(path);
    let at = error.position().map_or(file.clone(), |position| file.line(position.line() as usize));
    match error.kind() {
        csv::ErrorKind::Io(cause) => at.error(format!("cannot read: {cause}")),
        csv::ErrorKind::Utf8 { .. } => at.error("this is not UTF-8, which spawnstat writes"),
        _ => at.error("this row has too few or too many cells; the file is cut short or damaged"),
    }
}

/// The level in the `run.json` beside a summary, or else the usual one.
fn confidence(summary: &Path) -> Confidence {
    #[derive(Deserialize)]
    struct RunJson {
        confidence: f64,
    }
    let bytes = fs::read(summary.with_file_name("run.json")).unwrap_or_default();
    let level = serde_json::from_slice(&bytes).map(|run: RunJson| run.confidence);
    Confidence(level.ok().filter(|level| (0.5..1.0).contains(level)).unwrap_or(0.95))
}

impl Summary {
    pub fn open(path: &Path) -> Result<Self> {
        let mut reader = csv::Reader::from_path(path).map_err(|error| fault(path, error))?;
        let header = reader.headers().map_err(|error| fault(path, error))?;
        if !header.iter().take(COLUMNS.len()).eq(COLUMNS) {
            let cause = format!(
                "this is not a summary as spawnstat writes it, which begins `{}`",
                COLUMNS.join(",")
            );
            return Err(Origin::file(path).line(1).error(cause));
        }
        let mut summary = Self {
            path: path.to_owned(),
            scenario: String::new(),
            confidence: confidence(path),
            rows: 0,
            cases: IndexMap::new(),
            pool_error_column: header.iter().position(|column| column == "pool_error"),
        };
        let mut record = StringRecord::new();
        let mut last_case = None;
        while reader.read_record(&mut record).map_err(|error| fault(path, error))? {
            if summary.rows == 0 {
                summary.scenario = record[SCENARIO].to_owned();
            }
            summary.rows += 1;
            let entry = summary.cases.entry(record[CASE].into());
            let continues = last_case.replace(entry.index()) == Some(entry.index());
            let runs = entry.or_insert_with(|| Vec::with_capacity(1));
            match runs.last_mut() {
                Some(run) if continues => run.rows += 1,
                _ => {
                    let start = record.position().expect("it was read from a file").clone();
                    runs.push(Run { start, rows: 1 });
                }
            }
        }
        if summary.rows == 0 {
            return Err(Origin::file(path).error("there are no rows below the header"));
        }
        Ok(summary)
    }

    pub fn cases(&self) -> impl Iterator<Item = &str> {
        self.cases.keys().map(|id| &**id)
    }

    pub fn has_case(&self, id: &str) -> bool {
        self.cases.contains_key(id)
    }

    pub fn reader(&self) -> Result<CaseReader<'_>> {
        let csv = csv::Reader::from_path(&self.path).map_err(|error| fault(&self.path, error))?;
        Ok(CaseReader { summary: self, csv })
    }

    fn parse(&self, record: &StringRecord) -> Result<(Key, Figure)> {
        let line = record.position().map_or(0, Position::line) as usize;
        let number = |index: usize, column: &str| match record.get(index).unwrap_or_default() {
            "" => Ok(None),
            cell => {
                cell.parse().ok().filter(|number: &f64| number.is_finite()).map(Some).ok_or_else(
                    || {
                        let cause = format!("`{cell}` is not a number");
                        Origin::file(&self.path).line(line).error(cause).under(column)
                    },
                )
            }
        };
        let index = |column: &str| {
            COLUMNS.iter().position(|known| *known == column).expect("it is one of the columns")
        };
        let text = |column: &str| record.get(index(column)).unwrap_or_default();
        let cell = |column: &str| number(index(column), column);
        let high = cell("ci_high")?.unwrap_or(f64::INFINITY);
        let estimate = Estimate {
            n: cell("n")?.unwrap_or_default() as u64,
            mean: cell("mean")?,
            std_error: cell("std_error")?,
            interval: cell("ci_low")?.map(|low| Interval { low, high }),
            method: Method::Student,
        };
        let pool_error = self.pool_error_column.map(|index| number(index, "pool_error"));
        let figure = Figure {
            unit: text("unit").to_owned(),
            estimate,
            exact: cell("exact")?,
            pool_error: pool_error.transpose()?.flatten(),
        };
        Ok((Key::new(text("metric"), text("subject")), figure))
    }
}

/// A summary's file, open for reading its cases in any order.
pub struct CaseReader<'a> {
    summary: &'a Summary,
    csv: csv::Reader<File>,
}

impl CaseReader<'_> {
    /// The rows of a case that the summary has.
    pub fn case(&mut self, id: &str) -> Result<Figures> {
        let failed = |error| fault(&self.summary.path, error);
        let mut figures = Figures::new();
        for run in &self.summary.cases[id] {
            self.csv.seek(run.start.clone()).map_err(failed)?;
            for record in self.csv.records().take(run.rows) {
                let (key, figure) = self.summary.parse(&record.map_err(failed)?)?;
                figures.insert(key, figure);
            }
        }
        Ok(figures)
    }
}
