//! Checking a scenario's `[[table]]`s against its cases.

use super::spec::{Axis, Style, TableSettings, TableSpec};
use crate::input::{Node, Result, same_word, unknown};
use crate::model::{Setup, Unknown};
use crate::study::row_key::watch;

const MAX_TABLES: usize = 100;

/// `cases` builds each case as it is reached, so go no further than need be. It has at least one.
pub fn specs(
    scenario: &Node,
    columns: &[String],
    cases: impl Iterator<Item = Box<dyn Setup>> + Clone,
) -> Result<Vec<TableSpec>> {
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
        let mut first = cases.clone().next().expect("a scenario has a case");
        let subject = match (by_subject, first.watch(&settings.metric, "")) {
            (true, Err(Unknown::Subject(known))) => known.into_iter().next().unwrap_or_default(),
            _ => settings.subject.unwrap_or_else(|| "all".to_owned()),
        };
        // A subject may exist in some cases only, such as a continent of one map.
        let key =
            watch(&mut *first, &settings.metric, &subject, scenario, &at).or_else(|error| {
                let mut others = cases.clone().skip(1);
                others.find_map(|mut case| case.watch(&settings.metric, &subject).ok()).ok_or(error)
            })?;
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
