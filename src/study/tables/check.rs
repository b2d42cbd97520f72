//! Checking a scenario's `[[table]]`s against its cases.

use indexmap::IndexMap;

use super::assumptions::assumptions;
use super::look;
use super::source::TableSource;
use crate::input::{Fraction, InputError, Result, same_word, unknown};
use crate::model::{Key, Setup, Unknown};
use crate::output::Look;
use crate::stats::Metric;
use crate::study::row_key::watch;
use crate::tables::{Axis, NumberFormat, Style, TableSettings, TableSpec, english_names, slug};

const MAX_TABLES: usize = 100;

/// A scenario's tables once they are known to be sound.
#[derive(Default)]
pub struct Checked {
    pub specs: Vec<TableSpec>,
    pub warnings: Vec<String>,
}

/// `cases` builds each case as it is reached, so go no further than need be. It has at least one.
pub fn check(
    source: &TableSource<'_>,
    cases: impl Iterator<Item = Box<dyn Setup>> + Clone,
) -> Result<Checked> {
    let mut checked = Checked::default();
    let tables: Vec<TableSettings> = source.document.read_key("table")?.unwrap_or_default();
    for (number, settings) in (1..).zip(tables) {
        let checker = Checker { source, settings, number, cases: cases.clone() };
        let name = checker.name();
        if number > MAX_TABLES || checked.specs.iter().any(|earlier| earlier.name == name) {
            let cause = format!(
                "each of at most {MAX_TABLES} tables needs a name of its own; this one comes to `{name}`"
            );
            return Err(checker.error("name", cause));
        }
        checked.specs.push(checker.spec(&mut checked.warnings)?);
    }
    Ok(checked)
}

/// One table on its way to a [`TableSpec`].
struct Checker<'a, Cases> {
    source: &'a TableSource<'a>,
    settings: TableSettings,
    /// Its place among the scenario's tables, from 1.
    number: usize,
    cases: Cases,
}

impl<Cases: Iterator<Item = Box<dyn Setup>> + Clone> Checker<'_, Cases> {
    fn spec(&self, warnings: &mut Vec<String>) -> Result<TableSpec> {
        let settings = &self.settings;
        let columns = self.axes("column", settings.column.as_deref().unwrap_or_default(), &[])?;
        let rows = match &settings.row {
            Some(words) => self.axes("row", words, &columns)?,
            None => vec![Axis::Case],
        };
        let mut spec = TableSpec {
            name: self.name(),
            caption: settings.caption.clone(),
            rows,
            columns,
            least: self.least()?,
            sort: settings.sort,
            format: NumberFormat {
                style: settings.format.unwrap_or_default(),
                places: settings.digits.map(|digits| digits.0),
            },
            language: settings.lang,
            labels: settings.labels.clone(),
            resource_names: self.resource_names(),
            look: Look {
                class: self.checked_text("class", &settings.class, look::class)?,
                wrap: self.checked_text("wrap", &settings.wrap, look::wrap)?,
            },
            assumptions: assumptions(self.source)?,
            ..TableSpec::default()
        };
        self.find_rows(&mut spec)?;
        warnings.extend(self.check_unit(&spec)?);
        Ok(spec)
    }

    fn name(&self) -> String {
        let given = self.settings.name.as_deref().and_then(slug);
        given.unwrap_or_else(|| format!("table-{}", self.number))
    }

    fn error(&self, key: &str, cause: String) -> InputError {
        self.source.document.error_at(&format!("table.{}.{key}", self.number), cause)
    }

    fn checked_text(
        &self,
        key: &str,
        text: &Option<String>,
        check: fn(&str) -> Result<String, String>,
    ) -> Result<Option<String>> {
        text.as_deref().map(check).transpose().map_err(|cause| self.error(key, cause))
    }

    /// `across` are the axes of the other direction.
    fn axes(&self, key: &str, words: &[String], across: &[Axis]) -> Result<Vec<Axis>> {
        let varied = self.source.varied_keys;
        let mut axes = Vec::new();
        for word in words {
            let axis = match varied.iter().position(|known| same_word(known, word)) {
                Some(index) => Axis::Key(index),
                None if same_word(word, "case") || same_word(word, "id") => Axis::Case,
                None if same_word(word, "subject") => Axis::Subject,
                None => {
                    let known = varied.iter().map(String::as_str).chain(["case", "subject"]);
                    return Err(self.error(key, unknown("varied key", word, known)));
                }
            };
            // One key for both `row` and `column` has always been accepted.
            if axes.contains(&axis) || (across.contains(&axis) && words.len() + across.len() > 2) {
                return Err(self.error(key, format!("`{word}` is named twice")));
            }
            axes.push(axis);
        }
        Ok(axes)
    }

    fn least(&self) -> Result<Option<f64>> {
        let key = format!("table.{}.least", self.number);
        let document = self.source.document;
        match &self.settings.least {
            Some(text) if text.contains(['%', '％', '/']) => {
                Ok(document.read_key::<Fraction>(&key)?.map(Fraction::value))
            }
            _ => document.read_key(&key),
        }
    }

    fn resource_names(&self) -> IndexMap<String, String> {
        let resources = self.source.settings["resources"].as_object().into_iter().flatten();
        let names = resources.map(|(name, resource)| {
            (name.clone(), resource["name_zh"].as_str().unwrap_or_default().to_owned())
        });
        names.collect()
    }

    fn first_case(&self) -> Box<dyn Setup> {
        self.cases.clone().next().expect("a scenario has a case")
    }

    /// Fills in the metric and the subjects as the results spell them.
    fn find_rows(&self, spec: &mut TableSpec) -> Result<()> {
        let TableSettings { metric, subject, subjects, .. } = &self.settings;
        let (key, asked) = match (spec.has_subject_axis(), subjects) {
            (false, Some(_)) => {
                let cause = "this key needs `subject` among the `row` or `column` keys";
                return Err(self.error("subjects", cause.to_owned()));
            }
            (false, None) => ("subject", vec![subject.clone().unwrap_or("all".to_owned())]),
            (true, subjects) => ("subjects", subjects.clone().unwrap_or_default()),
        };
        for subject in &asked {
            let row = self.find_row(key, subject)?;
            spec.metric = row.metric;
            spec.subjects.push(row.subject);
        }
        if asked.is_empty() {
            // Any subject of the metric will do to learn its spelling.
            let any = match self.first_case().watch(metric, "") {
                Err(Unknown::Subject(known)) => known.into_iter().next().unwrap_or_default(),
                _ => String::new(),
            };
            spec.metric = self.find_row("subject", &any)?.metric;
        }
        Ok(())
    }

    /// A subject may be in any script, and may exist in some cases only, as a continent does.
    fn find_row(&self, key: &str, subject: &str) -> Result<Key> {
        let metric = &self.settings.metric;
        let spellings: Vec<&str> = [vec![subject], english_names(subject)].concat();
        let mut first = self.first_case();
        let known = match first.watch(metric, subject) {
            Ok(row) => return Ok(row),
            Err(Unknown::Subject(known)) => known,
            Err(Unknown::Metric(_) | Unknown::MetricNeeds(_)) => Vec::new(),
        };
        let in_case = |mut case: Box<dyn Setup>| {
            spellings.iter().find_map(|subject| case.watch(metric, subject).ok())
        };
        if let Some(row) = self.cases.clone().find_map(in_case) {
            return Ok(row);
        }
        if key == "subjects" && !known.is_empty() {
            return Err(
                self.error(key, unknown("subject", subject, known.iter().map(String::as_str)))
            );
        }
        watch(&mut *first, metric, subject, self.source.document, &format!("table.{}", self.number))
    }

    /// A warning if the format does not suit the metric's unit.
    fn check_unit(&self, spec: &TableSpec) -> Result<Option<String>> {
        if spec.format.style == Style::Plain && spec.least.is_none() {
            return Ok(None);
        }
        let mut case = self.first_case();
        // If the first case lacks the subject, another of its rows still has the unit.
        let _ = spec.subjects.first().map(|subject| case.watch(&spec.metric, subject));
        let model = case.prepare();
        let rows = || model.metrics().iter().filter(|row| row.name == spec.metric);
        let named = rows().find(|row| spec.subjects.iter().any(|subject| row.subject == *subject));
        let Some(row) = named.or_else(|| rows().next()) else { return Ok(None) };
        if let Some(least) = spec.least.filter(|&least| least > 1.0 && is_chance(row)) {
            let cause = format!("no chance reaches {least}; for a percentage write \"{least}%\"");
            return Err(self.error("least", cause));
        }
        let suits = match spec.format.style {
            Style::Plain => true,
            Style::Percent => is_chance(row) || row.unit == "ratio",
            Style::OneIn => is_chance(row),
        };
        Ok((!suits).then(|| {
            format!(
                "In the table `{}`, `format = \"{}\"` does not suit `{}`, whose unit is \"{}\" and \
                 not a share or a chance. Use `plain`.",
                spec.name, spec.format.style, spec.metric, row.unit
            )
        }))
    }
}

fn is_chance(row: &Metric) -> bool {
    row.ceiling == Some(1.0) || row.unit == "per tick" || row.unit.starts_with("share")
}
