//! A table's figures in rows and columns: placed, filtered, sorted and labelled.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::assumptions::Setting;
use super::axes::{Level, Levels};
use super::figure::{Figure, Sample};
use super::gathered::{TableFigures, UNCLASSIFIED};
use super::labels::Language;
use super::settings::Sort;
use super::spec::TableSpec;
use super::words::Words;
use crate::output::{Cell, Table};

/// Beyond these no wiki page could hold a table, and a sparse one would fill the memory.
const MAX_COLUMNS: usize = 400;
const MAX_CELLS: usize = 100_000;

/// A row's or a column's value at each of its levels, as the results spell them.
type Place<'a> = Vec<&'a str>;

/// The table in its own language, or else in `language`. `keys` are the scenario's varied keys.
pub fn lay_out(
    spec: &TableSpec,
    figures: &TableFigures,
    keys: &[String],
    language: Language,
) -> Table {
    let words = Words::new(spec.language.unwrap_or(language))
        .with_own_labels(&spec.labels)
        .with_resources(&spec.resource_names);
    let layout = Layout { spec, figures, keys, levels: Levels::new(spec, figures, keys), words };
    layout.table()
}

struct Layout<'a> {
    spec: &'a TableSpec,
    figures: &'a TableFigures,
    keys: &'a [String],
    levels: Levels<'a>,
    words: Words<'a>,
}

/// The figures by row and then by column, each in the order of the results.
#[derive(Default)]
struct Grid<'a> {
    columns: IndexSet<Place<'a>>,
    rows: IndexMap<Place<'a>, HashMap<usize, &'a Figure>>,
    /// For each case's row and column without their subject, the figure of a subject it lacks.
    absent: HashMap<[Place<'a>; 2], &'a Figure>,
}

impl<'a> Layout<'a> {
    fn table(&self) -> Table {
        let grid = self.grid();
        let mut columns = self.shown_columns(&grid);
        let mut rows = self.shown_rows(&grid);
        let is_cut = self.figures.cases_left_out > 0
            || columns.len() > MAX_COLUMNS
            || rows.len() * columns.len() > MAX_CELLS;
        columns.truncate(MAX_COLUMNS);
        rows.truncate(MAX_CELLS / columns.len().max(1));

        let mut sample = Sample::default();
        let mut body = Vec::new();
        for row in rows {
            let mut cells = self.row_headings(row);
            cells.reserve_exact(columns.len());
            for &column in &columns {
                let figure = self.figure(&grid, row, column);
                sample.add(figure);
                cells.push(self.spec.format.cell(figure, &self.words));
            }
            body.push(cells);
        }
        let corner = self.levels.rows.iter().map(|&level| vec![self.level_name(level).into()]);
        let headings = columns.iter().map(|&column| self.column_headings(&grid.columns[column]));
        Table {
            name: self.spec.name.clone(),
            caption: self.caption(),
            columns: corner.chain(headings).collect(),
            row_headings: self.levels.rows.len(),
            remarks: self.remarks(&body, &sample, is_cut),
            rows: body,
            look: self.spec.look.clone(),
        }
    }

    fn grid(&self) -> Grid<'a> {
        let mut grid = Grid::default();
        for case in &self.figures.cases {
            let place = |levels: &[Level], subject: &'a str| -> Place<'a> {
                let value = |&level: &Level| match level {
                    Level::Subject => subject,
                    _ => self.levels.value(level, case),
                };
                levels.iter().map(value).collect()
            };
            let without_subject = [place(&self.levels.rows, ""), place(&self.levels.columns, "")];
            // A case in which nothing happens still has its column, of dashes.
            if !self.levels.columns.contains(&Level::Subject) {
                grid.columns.insert(without_subject[1].clone());
            }
            grid.absent.insert(without_subject, &case.absent);
            for (subject, figure) in &case.figures {
                let subject = &self.figures.subjects[*subject];
                let (column, _) = grid.columns.insert_full(place(&self.levels.columns, subject));
                let row = grid.rows.entry(place(&self.levels.rows, subject)).or_default();
                row.insert(column, figure);
            }
        }
        grid
    }

    fn figure(&self, grid: &Grid<'a>, row: &Place<'a>, column: usize) -> Figure {
        let without_subject = |levels: &[Level], place: &Place<'a>| -> Place<'a> {
            let values = levels.iter().zip(place);
            values
                .map(|(&level, &value)| if level == Level::Subject { "" } else { value })
                .collect()
        };
        let own = grid.rows[row].get(&column);
        let figure = own.or_else(|| {
            let case = [
                without_subject(&self.levels.rows, row),
                without_subject(&self.levels.columns, &grid.columns[column]),
            ];
            grid.absent.get(&case)
        });
        figure.map_or(Figure::Unknown, |&&figure| figure)
    }

    fn reaches_least(&self, figure: Figure) -> bool {
        // A figure that is exactly `least` may have been calculated as a hair under it.
        let least = self.spec.least.map_or(f64::NEG_INFINITY, |least| least - 1e-12 * least.abs());
        figure != Figure::Impossible && figure.value().is_some_and(|value| value >= least)
    }

    fn shown_columns(&self, grid: &Grid<'a>) -> Vec<usize> {
        let mut columns: Vec<usize> = (0..grid.columns.len()).collect();
        if let Some(level) = self.levels.columns.iter().position(|&level| level == Level::Subject) {
            let mut worth_showing = IndexSet::new();
            for (&column, &&figure) in grid.rows.values().flatten() {
                if self.reaches_least(figure) {
                    worth_showing.insert(grid.columns[column][level]);
                }
            }
            columns.retain(|&column| worth_showing.contains(grid.columns[column][level]));
        }
        let order = self.grouping(&self.levels.columns, grid.columns.iter());
        columns.sort_by_key(|&column| &order[column]);
        columns
    }

    fn shown_rows<'g>(&self, grid: &'g Grid<'a>) -> Vec<&'g Place<'a>> {
        let largest = |row: usize| {
            let values = grid.rows[row].values().filter_map(|figure| figure.value());
            values.fold(f64::NEG_INFINITY, f64::max)
        };
        let place = |row: usize| grid.rows.get_index(row).expect("it is an index of the rows").0;
        let is_worth_showing =
            |&&figure: &&Figure| self.reaches_least(figure) && figure.value() != Some(0.0);
        let mut rows: Vec<usize> = (0..grid.rows.len())
            .filter(|&row| grid.rows[row].values().any(is_worth_showing))
            .collect();
        let order = self.grouping(&self.levels.rows, grid.rows.keys());
        rows.sort_by_key(|&row| &order[row]);
        // Sorting keeps rows under the headings that they share.
        let outer = self.levels.rows.len().saturating_sub(1);
        for group in rows.chunk_by_mut(|&a, &b| order[a][..outer] == order[b][..outer]) {
            match self.spec.sort {
                None => {}
                Some(Sort::Largest) => group.sort_by(|&a, &b| largest(b).total_cmp(&largest(a))),
                Some(Sort::Smallest) => group.sort_by(|&a, &b| largest(a).total_cmp(&largest(b))),
                Some(Sort::Name) => group.sort_by_cached_key(|&row| {
                    self.row_headings(place(row)).last().map(|name| name.text().to_lowercase())
                }),
            }
        }
        rows.into_iter().map(place).collect()
    }

    /// For each place, a key that sorts it beside those that share its outer headings. Values keep
    /// the order in which they first appear, and subjects the order in which they were asked for.
    fn grouping<'g>(
        &self,
        levels: &[Level],
        places: impl Iterator<Item = &'g Place<'g>>,
    ) -> Vec<Vec<usize>> {
        let mut seen = vec![IndexSet::<&str>::new(); levels.len()];
        if let Some(level) = levels.iter().position(|&level| level == Level::Subject) {
            seen[level].extend(self.figures.subjects.iter().map(String::as_str));
        }
        let ranks = |place: &'g Place<'g>| -> Vec<usize> {
            place.iter().zip(&mut seen).map(|(value, seen)| seen.insert_full(value).0).collect()
        };
        places.map(ranks).collect()
    }

    fn level_name(&self, level: Level) -> String {
        match level {
            Level::CaseName => self.words.label("case"),
            Level::Subject => self.words.kind_of_subject(&self.spec.metric),
            Level::Key(key) => self.words.key(&self.keys[key]),
        }
    }

    fn heading(&self, level: Level, value: &str) -> Cell {
        match level {
            Level::CaseName => self.words.own_or(value).into(),
            Level::Key(key) => self.words.value(&self.keys[key], value).into(),
            Level::Subject if value == UNCLASSIFIED => {
                let name = self.words.subject(&self.spec.metric, value);
                name.noting(self.words.label("unclassified-note"))
            }
            Level::Subject => self.words.subject(&self.spec.metric, value),
        }
    }

    fn row_headings(&self, row: &Place<'_>) -> Vec<Cell> {
        self.levels.rows.iter().zip(row).map(|(&level, value)| self.heading(level, value)).collect()
    }

    /// Columns have no corner to say what their values are values of, so their headings say it.
    fn column_headings(&self, column: &Place<'_>) -> Vec<Cell> {
        match (&self.levels.columns[..], &column[..]) {
            ([], _) if self.spec.caption.is_some() => vec![self.measure().into()],
            ([], _) => vec![self.words.metric(&self.spec.metric).into()],
            (&[level @ Level::Key(_)], [value]) => {
                vec![self.level_name(level).into(), self.heading(level, value)]
            }
            (levels, values) => {
                let heading = |(&level, value): (&Level, &&str)| match level {
                    Level::Key(key) => self.words.setting(&self.keys[key], value).into(),
                    _ => self.heading(level, value),
                };
                levels.iter().zip(values).map(heading).collect()
            }
        }
    }

    /// What the figures are: the metric, and its subject if there is only one.
    fn measure(&self) -> String {
        let Self { spec, words, .. } = self;
        let metric = words.metric(&spec.metric);
        match &spec.subjects[..] {
            [subject] if !spec.has_subject_axis() && subject != "all" => {
                words.phrase("pair", &[&metric, &words.subject(&spec.metric, subject).text()])
            }
            _ => metric,
        }
    }

    fn caption(&self) -> Cell {
        let title = self.spec.caption.clone().unwrap_or_else(|| self.measure());
        self.words.caption(&title, self.figures.rules.iter().map(String::as_str)).into()
    }

    fn remarks(&self, body: &[Vec<Cell>], sample: &Sample, is_cut: bool) -> Vec<String> {
        let Self { spec, figures, words, .. } = self;
        // A varied key that has no headings has one value in each cell, and often in all of them.
        let constant = self.keys.iter().enumerate().filter_map(|(index, key)| {
            let value = &figures.cases.first()?.values[index];
            let is_constant = figures.cases.iter().all(|case| case.values[index] == *value);
            (is_constant && !self.levels.has(Level::Key(index))).then(|| Setting::new(key, value))
        });
        let mut sentences = spec.assumptions.sentences(constant, &spec.metric, words);
        if !figures.assumes.is_empty() {
            let assumes = figures.assumes.iter().cloned();
            sentences.push(words.phrase("assumes", &[&words.list(assumes, "clause-separator")]));
        }
        let mut remarks = vec![words.sentences(sentences)];
        let mut legend = words.legend(body);
        legend.extend(body.is_empty().then(|| words.label("no-rows")));
        legend.extend(is_cut.then(|| words.label("cut")));
        remarks.push(words.sentences(legend));
        let confidence = figures.confidence.map(|level| level.percent()).unwrap_or_default();
        remarks.extend(sample.remark(spec.format.style, figures.hours, &confidence, words));
        remarks.retain(|remark| !remark.is_empty());
        remarks
    }
}
