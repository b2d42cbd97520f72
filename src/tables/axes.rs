//! From the axes that an editor named to the levels of headings that tell every figure apart.

use std::collections::HashMap;

use super::gathered::{KeptCase, TableFigures};
use super::spec::{Axis, TableSpec};

/// One level of row or column headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The id that a table of cases gave the case.
    CaseName,
    Subject,
    /// An index into the scenario's varied keys.
    Key(usize),
}

/// The levels of a table's headings, outermost first.
pub struct Levels<'a> {
    pub rows: Vec<Level>,
    pub columns: Vec<Level>,
    keys: &'a [String],
}

impl<'a> Levels<'a> {
    /// `keys` are the scenario's varied keys.
    pub fn new(spec: &TableSpec, figures: &TableFigures, keys: &'a [String]) -> Self {
        let mut levels = Self { rows: Vec::new(), columns: Vec::new(), keys };
        let is_named = |key: usize| {
            [&spec.rows, &spec.columns].iter().any(|axes| axes.contains(&Axis::Key(key)))
        };
        let of_case: Vec<Level> = levels
            .naming_cases(&figures.cases)
            .filter(|level| !matches!(level, Level::Key(key) if is_named(*key)))
            .collect();
        let expand = |axes: &[Axis]| -> Vec<Level> {
            let levels = axes.iter().flat_map(|axis| match axis {
                Axis::Case => of_case.clone(),
                Axis::Subject => vec![Level::Subject],
                Axis::Key(key) => vec![Level::Key(*key)],
            });
            levels.collect()
        };
        levels.columns = expand(&spec.columns);
        levels.rows = expand(&spec.rows);
        // `case` is the default for rows, so it may have been named for the columns as well.
        levels.rows.retain(|level| !levels.columns.contains(level));
        for key in (0..keys.len()).map(Level::Key) {
            if levels.splits_a_cell(key, &figures.cases) {
                levels.rows.push(key);
            }
        }
        levels
    }

    /// What a case has at this level. It is nothing for [`Level::Subject`].
    pub fn value<'c>(&self, level: Level, case: &'c KeptCase) -> &'c str {
        match level {
            Level::CaseName => self.own_name(&case.id),
            Level::Subject => "",
            Level::Key(key) => &case.values[key],
        }
    }

    pub fn has(&self, level: Level) -> bool {
        self.rows.contains(&level) || self.columns.contains(&level)
    }

    /// An id is a name from a table of cases, then `key=value` for each key that the name leaves
    /// open. These are the levels that say the same in words.
    fn naming_cases(&self, cases: &[KeptCase]) -> impl Iterator<Item = Level> {
        let has_names = cases.iter().any(|case| !self.own_name(&case.id).is_empty());
        let varies =
            |&key: &usize| cases.iter().any(|case| case.values[key] != cases[0].values[key]);
        let in_ids = (0..self.keys.len())
            .filter(varies)
            .filter(|&key| cases.iter().any(|case| self.find_key(&case.id, key).is_some()));
        has_names.then_some(Level::CaseName).into_iter().chain(in_ids.map(Level::Key))
    }

    fn own_name<'c>(&self, id: &'c str) -> &'c str {
        if self.keys.is_empty() && id == "default" {
            return "";
        }
        let first_key = (0..self.keys.len()).filter_map(|key| self.find_key(id, key)).min();
        id[..first_key.unwrap_or(id.len())].trim_end()
    }

    /// Where `key=` begins a word of an id.
    fn find_key(&self, id: &str, key: usize) -> Option<usize> {
        let key = self.keys[key].as_str();
        id.match_indices(key).map(|(at, _)| at).find(|&at| {
            (at == 0 || id[..at].ends_with(' ')) && id[at + key.len()..].starts_with('=')
        })
    }

    /// Whether cases that differ at this level would otherwise share a cell.
    fn splits_a_cell(&self, level: Level, cases: &[KeptCase]) -> bool {
        let mut by_cell = HashMap::<Vec<&str>, &str>::new();
        cases.iter().any(|case| {
            let cell = self.rows.iter().chain(&self.columns).map(|&known| self.value(known, case));
            let value = self.value(level, case);
            *by_cell.entry(cell.collect()).or_insert(value) != value
        })
    }
}
