//! Filling a `[[table]]` from the results.

use indexmap::{IndexMap, IndexSet};

use super::spec::{Axis, Style, TableSpec};
use crate::output::{Cell, Table, number};
use crate::stats::{Estimate, Metric};
use crate::study::results::Results;

/// Beyond this no wiki page could hold a table, and a sparse one would fill the memory.
const MAX_COLUMNS: usize = 400;

fn styled(estimate: &Estimate, style: Style) -> String {
    match style {
        Style::Plain => number::with_interval(estimate, 1.0, ""),
        Style::Percent => number::with_interval(estimate, 100.0, "%"),
        Style::OneIn => number::one_in(estimate),
    }
}

/// `results` may have only the rows that [`TableSpec::needs`].
pub fn fill(spec: &TableSpec, results: &Results) -> Table {
    let outline = &results.outline;
    let label = |axis: Axis, case: usize, metric: &Metric| match axis {
        Axis::Case => results.cases[case].outline.id.clone(),
        Axis::Subject => metric.subject.to_string(),
        Axis::Key(column) => Some(results.cases[case].outline.values[column].clone())
            .filter(|value| !value.is_empty())
            .unwrap_or_else(|| "none".to_owned()),
    };
    let heading = |axis: Axis| match axis {
        Axis::Case => "case".to_owned(),
        Axis::Subject => "subject".to_owned(),
        Axis::Key(column) => outline.columns[column].clone(),
    };
    let entries: Vec<_> = (0..results.cases.len())
        .flat_map(|case| {
            results.cases[case]
                .rows
                .iter()
                .filter(|(metric, _)| spec.needs(metric))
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
