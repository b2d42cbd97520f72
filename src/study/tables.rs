//! A scenario's own `[[table]]`s: checking them, and filling them from the results.

use indexmap::{IndexMap, IndexSet};

use super::Results;
use super::game::watch;
use super::record::{Axis, TableSpec};
use super::settings::{Style, TableSettings};
use crate::batch::Job;
use crate::input::{Node, Result, same_word, unknown};
use crate::model::Unknown;
use crate::output::{Cell, Table, number};
use crate::stats::{Estimate, Metric};

const MAX_TABLES: usize = 100;
/// Beyond this no wiki page could hold a table, and a sparse one would fill the memory.
const MAX_COLUMNS: usize = 400;

pub fn specs(scenario: &Node, columns: &[String], jobs: &mut [Job]) -> Result<Vec<TableSpec>> {
    let mut specs: Vec<TableSpec> = Vec::new();
    for (number, settings) in
        (1..).zip(scenario.read_key::<Vec<TableSettings>>("table")?.unwrap_or_default())
    {
        let at = format!("table.{number}");
        let fail = |key: &str, cause: String| scenario.error_at(&format!("{at}.{key}"), cause);
        let axis =
            |key: &str, word: &str| match columns.iter().position(|column| same_word(column, word))
            {
                Some(column) => Ok(Axis::Key(column)),
                None if same_word(word, "case") || same_word(word, "id") => Ok(Axis::Case),
                None if same_word(word, "subject") => Ok(Axis::Subject),
                None => Err(fail(
                    key,
                    unknown(
                        "varied key",
                        word,
                        columns.iter().map(String::as_str).chain(["case", "subject"]),
                    ),
                )),
            };
        let row = axis("row", settings.row.as_deref().unwrap_or("case"))?;
        let column = settings.column.as_deref().map(|word| axis("column", word)).transpose()?;
        let name =
            slug(settings.name.as_deref().unwrap_or_default()).unwrap_or(format!("table-{number}"));
        if number > MAX_TABLES || specs.iter().any(|earlier| earlier.name == name) {
            return Err(fail(
                "name",
                format!(
                    "each of at most {MAX_TABLES} tables needs a name of its own; this one comes to `{name}`"
                ),
            ));
        }
        let by_subject = row == Axis::Subject || column == Some(Axis::Subject);
        let subject = match (by_subject, jobs[0].setup.watch(&settings.metric, "")) {
            (true, Err(Unknown::Subject(known))) => known.into_iter().next().unwrap_or_default(),
            _ => settings.subject.unwrap_or_else(|| "all".to_owned()),
        };
        // A subject may exist in some cases only, such as a continent of one map.
        let watched: Vec<_> = jobs
            .iter_mut()
            .take(if by_subject { 1 } else { usize::MAX })
            .map(|job| watch(&mut *job.setup, &settings.metric, &subject, scenario, &at))
            .collect();
        let key = watched.iter().find(|watched| watched.is_ok()).unwrap_or(&watched[0]).clone()?;
        let style = settings.format.unwrap_or(Style::Plain);
        specs.push(TableSpec {
            name,
            caption: settings.caption,
            row,
            column,
            metric: key.metric,
            subject: (!by_subject).then_some(key.subject),
            style,
        });
    }
    Ok(specs)
}

/// Safe as a file name and inside a comment.
fn slug(name: &str) -> Option<String> {
    let name: String = name.chars().take(60).flat_map(char::to_lowercase).collect();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    (!words.is_empty()).then(|| words.join("-"))
}

pub fn styled(estimate: &Estimate, style: Style) -> String {
    match style {
        Style::Plain => number::with_interval(estimate, 1.0, ""),
        Style::Percent => number::with_interval(estimate, 100.0, "%"),
        Style::OneIn => number::one_in(estimate),
    }
}

pub fn fill(spec: &TableSpec, results: &Results) -> Table {
    let outline = &results.record.outline;
    let label = |axis: Axis, case: usize, metric: &Metric| match axis {
        Axis::Case => outline.cases[case].id.clone(),
        Axis::Subject => metric.subject.to_string(),
        Axis::Key(column) => Some(outline.cases[case].values[column].clone())
            .filter(|value| !value.is_empty())
            .unwrap_or_else(|| "none".to_owned()),
    };
    let heading = |axis: Axis| match axis {
        Axis::Case => "case".to_owned(),
        Axis::Subject => "subject".to_owned(),
        Axis::Key(column) => outline.columns[column].clone(),
    };
    let is_wanted = |metric: &Metric| {
        metric.name == spec.metric
            && spec.subject.as_ref().is_none_or(|subject| *subject == metric.subject)
    };
    let entries: Vec<_> = (0..outline.cases.len())
        .flat_map(|case| {
            results
                .of_case(case)
                .filter(|(metric, _)| is_wanted(metric))
                .map(move |(metric, estimate)| (case, metric, estimate))
        })
        .collect();
    let what = spec
        .subject
        .as_ref()
        .map_or_else(|| spec.metric.clone(), |subject| format!("{}, {subject}", spec.metric));
    let place = |case, metric| {
        (
            label(spec.row, case, metric),
            spec.column.map_or_else(|| what.clone(), |axis| label(axis, case, metric)),
        )
    };
    // Where the two axes leave several cases in one cell, the other varied keys tell them apart.
    let is_crowded =
        entries.iter().map(|&(case, metric, _)| place(case, metric)).collect::<IndexSet<_>>().len()
            < entries.len();
    let others = (0..outline.columns.len())
        .map(Axis::Key)
        .filter(|&axis| is_crowded && axis != spec.row && Some(axis) != spec.column);
    let row_axes: Vec<Axis> = [spec.row].into_iter().chain(others).collect();

    let (mut columns, mut rows) =
        (IndexSet::<String>::new(), IndexMap::<Vec<String>, Vec<Cell>>::new());
    for &(case, metric, estimate) in &entries {
        let column = columns.insert_full(place(case, metric).1).0;
        if column < MAX_COLUMNS {
            let cells = rows
                .entry(row_axes.iter().map(|&axis| label(axis, case, metric)).collect())
                .or_default();
            cells.resize(cells.len().max(column + 1), Cell::default());
            cells[column] = styled(estimate, spec.style).into();
        }
    }
    let mut caption = Cell::from(format!(
        "{} ({})",
        spec.caption.as_ref().unwrap_or(&what),
        results.distinct(|case| &case.context.rules)
    ))
    .noting(results.legend());
    if columns.len() > MAX_COLUMNS {
        caption = caption.noting(format!(
            "Only the first {MAX_COLUMNS} of {} columns are shown.",
            columns.len()
        ));
        columns.truncate(MAX_COLUMNS);
    }
    let width = row_axes.len() + columns.len();
    let row = |(labels, cells): (Vec<String>, Vec<Cell>)| {
        labels
            .into_iter()
            .map(Cell::from)
            .chain(cells)
            .chain(std::iter::repeat_with(Cell::default))
            .take(width)
            .collect()
    };
    let headings = row_axes
        .iter()
        .map(|&axis| (None, heading(axis).into()))
        .chain(columns.into_iter().map(|column| (spec.column.map(heading), column.into())));
    Table {
        name: spec.name.clone(),
        caption,
        columns: headings.collect(),
        rows: rows.into_iter().map(row).collect(),
    }
}
