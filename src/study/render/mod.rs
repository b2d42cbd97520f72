//! Results to the text of each file.

mod brief;
mod details;
mod manifest;
mod report;
mod sheets;
mod sweep;

pub use brief::digest;
pub use report::index;

use super::Results;
use super::record::Outline;
use crate::output::page::PAGE_MARK;

pub struct File {
    pub name: &'static str,
    /// Text near its start, by which spawnstat knows its own.
    pub mark: &'static str,
    pub is_expected: fn(&Outline) -> bool,
    pub render: fn(&Results) -> Vec<String>,
}

pub const FILES: [File; 6] = [
    File {
        name: "summary.csv",
        mark: sheets::SUMMARY,
        is_expected: |_| true,
        render: sheets::summary,
    },
    File {
        name: "differences.csv",
        mark: sheets::DIFFERENCES,
        is_expected: |outline| outline.baseline.is_some(),
        render: sheets::differences,
    },
    File {
        name: "histograms.csv",
        mark: sheets::HISTOGRAMS,
        is_expected: |outline| outline.cases[0].context.hours.is_none(),
        render: sheets::histograms,
    },
    File {
        name: "spots.csv",
        mark: sheets::SPOTS,
        is_expected: |outline| outline.cases.iter().any(|case| case.context.has_spots),
        render: sheets::spots,
    },
    File {
        name: "report.html",
        mark: PAGE_MARK,
        is_expected: |_| true,
        render: |results| vec![report::report(results)],
    },
    File {
        name: "run.json",
        mark: r#""tool": "spawnstat""#,
        is_expected: |_| true,
        render: |results| vec![manifest::run_json(results)],
    },
];
