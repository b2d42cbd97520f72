//! Which case each case is compared with.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::input::{Assignment, CaseList, Result, same_word, unknown};
use crate::study::outline::{short_id, short_key};

/// The case with this id, in full or as the terminal shortens it; or else the complaint.
pub fn find_case(ids: &[Box<str>], id: &str, keys: &[String]) -> Result<usize, String> {
    let exact = ids.iter().position(|known| **known == *id);
    exact
        .or_else(|| ids.iter().position(|known| same_word(known, id)))
        .or_else(|| ids.iter().position(|known| same_word(&short_id(known, keys), id)))
        .ok_or_else(|| unknown("case", id, ids.iter().map(|known| &**known)))
}

/// A scenario's `baseline`, understood.
#[derive(Default)]
pub struct Baselines {
    /// The case's id, or the `key=value`; `None` if nothing is compared.
    pub name: Option<String>,
    /// For each case the index of its baseline; empty if nothing is compared.
    of_case: Vec<Option<u32>>,
    /// What the user should know of cases that are not compared.
    pub warning: Option<String>,
}

impl Baselines {
    /// `None` for a baseline itself.
    pub fn of(&self, case: usize) -> Option<usize> {
        let baseline = self.of_case.get(case).copied().flatten();
        baseline.map(|baseline| baseline as usize).filter(|&baseline| baseline != case)
    }

    /// Whether the case should have a baseline and has none.
    pub fn leaves_out(&self, case: usize) -> bool {
        self.of_case.get(case).is_none_or(Option::is_none)
    }
}

/// Works out the baselines from the cases' values, which it is shown one case at a time.
pub struct BaselineFinder {
    written: Option<String>,
    by_value: Option<ByValue>,
}

/// What is kept of the cases in case `baseline` turns out to be `key=value`.
struct ByValue {
    column: usize,
    value: String,
    /// The different values of that column.
    values: IndexSet<String>,
    /// Cases that agree in every other column are alike, and share a number.
    groups: HashMap<Box<str>, u32>,
    /// For each case, its index in `values` and its group.
    cases: Vec<(u32, u32)>,
    /// With a swept key, a case is alike only to others from its own row of the `cases` table.
    cases_a_row: Option<usize>,
    is_swept: Vec<bool>,
}

impl BaselineFinder {
    pub fn new(list: &CaseList) -> Result<Self> {
        let written: Option<String> = list.base().read_key("baseline")?;
        let by_value = written.as_deref().and_then(|written| ByValue::new(list, written));
        Ok(Self { written, by_value })
    }

    pub fn visit(&mut self, values: &[String]) {
        if let Some(by_value) = &mut self.by_value {
            by_value.visit(values);
        }
    }

    /// A `baseline` that is a case's id means that case, even if it also reads as `key=value`.
    pub fn finish(
        self,
        list: &CaseList,
        ids: &[Box<str>],
        columns: &[String],
        overrides: &[Assignment],
    ) -> Result<Baselines> {
        let Some(written) = self.written else { return Ok(Baselines::default()) };
        let found = match (find_case(ids, &written, columns), self.by_value) {
            (Ok(case), _) => Ok(Baselines {
                name: Some(ids[case].to_string()),
                of_case: vec![Some(case as u32); ids.len()],
                warning: None,
            }),
            (Err(_), Some(by_value)) => by_value.finish(columns),
            (Err(cause), None) => Err(cause),
        };
        // A flag that fixes a varied key may remove the baseline. That is no fault of the file.
        let is_varied =
            |flag: &&Assignment| list.keys.iter().any(|varied| same_word(&varied.key, &flag.key));
        found.or_else(|cause| match overrides.iter().find(is_varied) {
            Some(Assignment { typed, .. }) => Ok(Baselines {
                warning: Some(format!(
                    "With `{typed}` there is no case `{written}`, so nothing is compared with a baseline."
                )),
                ..Baselines::default()
            }),
            None => Err(list.base().error_at("baseline", cause)),
        })
    }
}

impl ByValue {
    fn new(list: &CaseList, written: &str) -> Option<Self> {
        let (key, value) = written.split_once('=').filter(|(_, value)| !value.contains('='))?;
        let keys = || list.keys.iter().map(|varied| varied.key.as_str());
        let column = keys()
            .position(|known| same_word(known, key))
            .or_else(|| keys().position(|known| same_word(short_key(known), key)))?;
        let is_swept: Vec<bool> = list.keys.iter().map(|varied| varied.is_swept()).collect();
        let row_of = |index: usize| list.draft(index).ok().and_then(|draft| draft.row);
        let cases_a_row = || {
            let first = row_of(0)?;
            let is_later = |&index: &usize| row_of(index).as_ref() != Some(&first);
            (1..list.count()).filter(|index| list.count().is_multiple_of(*index)).find(is_later)
        };
        Some(Self {
            column,
            value: value.trim().to_owned(),
            values: IndexSet::new(),
            groups: HashMap::new(),
            cases: Vec::new(),
            cases_a_row: is_swept[column].then(cases_a_row).flatten(),
            is_swept,
        })
    }

    fn visit(&mut self, values: &[String]) {
        let row = self.cases_a_row.map(|cases_a_row| self.cases.len() / cases_a_row);
        // The row stands for its cells, whose defaults may follow the swept key.
        let tells_apart = |column: usize| {
            column != self.column && (self.is_swept[column] || !self.is_swept[self.column])
        };
        let others = values.iter().enumerate().filter(|&(column, _)| tells_apart(column));
        let others: Vec<&String> = others.map(|(_, value)| value).collect();
        let next = self.groups.len() as u32;
        let group = *self.groups.entry(format!("{row:?}{others:?}").into()).or_insert(next);
        let (value, _) = self.values.insert_full(values[self.column].clone());
        self.cases.push((value as u32, group));
    }

    fn finish(self, columns: &[String]) -> Result<Baselines, String> {
        let key = &columns[self.column];
        let Some(wanted) = self.wanted_value() else {
            let known = self.values.iter().map(|value| shown(value));
            return Err(unknown(&format!("value of `{key}`,"), &self.value, known));
        };
        let mut of_group = vec![None; self.groups.len()];
        for (index, &(value, group)) in (0..).zip(&self.cases) {
            if value as usize == wanted {
                of_group[group as usize].get_or_insert(index);
            }
        }
        let name = format!("{key}={}", shown(&self.values[wanted]));
        let warning = format!(
            "No case with `{name}` has the same other values, so nothing is compared with a baseline."
        );
        Ok(Baselines {
            of_case: self.cases.iter().map(|&(_, group)| of_group[group as usize]).collect(),
            name: Some(name),
            warning: Some(warning),
        })
    }

    /// The index of the value that was meant, as an id, a cell or a number would spell it.
    fn wanted_value(&self) -> Option<usize> {
        let wanted = self.value.trim_matches(['"', '\'']);
        let number: Option<f64> = wanted.parse().ok();
        let is_spelled_otherwise = |value: &String| match (number, value.parse::<f64>()) {
            (Some(number), Ok(value)) => number == value,
            _ => same_word(shown(value), &wanted.replace('+', " ")),
        };
        let exact = self.values.get_index_of(wanted);
        exact.or_else(|| self.values.iter().position(is_spelled_otherwise))
    }
}

/// An empty list is written `none`.
fn shown(value: &str) -> &str {
    if value.is_empty() { "none" } else { value }
}
