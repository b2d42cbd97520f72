//! Published figures against the computed ones.

use std::path::Path;

use super::built_in::BuiltIn;
use super::draft::Checkable;
use crate::input::{
    self, EncodingNotice, MAX_TEXT_BYTES, Node, Origin, Table, Text, same_word, unknown,
};
use crate::output::number::significant;
use crate::study::Error;

/// The figures of the Chinese Terraria Wiki's page on NPC spawning.
const PUBLISHED: [(&str, &str); 2] = [
    ("published-rates.csv", include_str!("data/published-rates.csv")),
    ("published-other.csv", include_str!("data/published-other.csv")),
];
const HEADINGS: [&str; 7] =
    ["table", "row", "column", "denominator", "max_spawns", "value", "note"];

/// What a check found.
#[derive(Default)]
pub struct Report {
    /// How many were checked.
    pub cells: usize,
    /// A line for each cell that differs.
    pub differences: Vec<String>,
    /// Says so if the file's encoding had to be guessed.
    pub notice: Option<String>,
}

/// A figure as printed, and how far from it a true value may lie and still be printed so.
struct Printed {
    text: String,
    value: f64,
    tolerance: f64,
}

impl Printed {
    fn read(record: &Node, key: &str) -> input::Result<Self> {
        let text: String = record
            .read_key(key)?
            .ok_or_else(|| record.error_at(key, "this cell is empty, or the column is missing"))?;
        let number = |part: &str| {
            Node::text(part.trim_end_matches('%'), &record.origin)
                .read::<f64>()
                .map_err(|error| error.under(key))
        };
        let (value, tolerance) = match text.split_once('/') {
            Some((one, rate)) if key == "denominator" && one.trim() == "1" => (number(rate)?, 0.5),
            Some((above, below)) => (number(above)? / number(below)?, 0.0),
            None => {
                let decimals = text
                    .rsplit_once(['.', ','])
                    .map_or(0, |(_, decimals)| decimals.bytes().filter(u8::is_ascii_digit).count());
                (number(&text)?, 0.5 / 10_f64.powi(decimals as i32))
            }
        };
        Ok(Self { text, value, tolerance })
    }
}

/// Checks an editor's own CSV, or else the shipped figures.
pub fn check(built_in: &BuiltIn, own: Option<&Path>) -> Result<Report, Error> {
    let is_heading = |cell: &str| HEADINGS.iter().any(|heading| same_word(heading, cell));
    let mut report = Report::default();
    let mut tables = Vec::new();
    if let Some(path) = own {
        let file = Origin::file(path);
        let bytes = input::read_file(path, MAX_TEXT_BYTES).map_err(Error::input)?;
        let text = Text::decode(&bytes, None, &file)?;
        tables.push(Table::from_text(&text.content, &file, is_heading)?);
        report.notice = text
            .guess
            .map(|guess| EncodingNotice { file: path.display().to_string(), guess }.to_string());
    } else {
        for (name, text) in PUBLISHED {
            tables.push(Table::from_text(text, &Origin::file(name), is_heading)?);
        }
    }
    let figures = built_in.checkable()?;
    for table in &tables {
        if let Some(heading) =
            table.header.cells().find(|cell| !cell.is_empty() && !is_heading(cell))
        {
            return Err(table.header.origin.error(unknown("column", heading, HEADINGS)).into());
        }
        if table.rows.is_empty() {
            return Err(table.header.origin.error("the table has no rows to check").into());
        }
        for row in &table.rows {
            report.cells += 1;
            let record = table.record(row, |_| false)?;
            report.differences.extend(compare(&record, &figures, own.is_some())?);
        }
    }
    Ok(report)
}

/// A shipped cell that these rules lack is a difference; in an editor's file it is a misspelling.
fn compare(record: &Node, figures: &[Checkable], is_own: bool) -> input::Result<Option<String>> {
    let mut matching: Vec<&Checkable> = figures.iter().collect();
    let mut words = Vec::new();
    type Part = fn(&Checkable) -> &str;
    let parts: [(&str, Part); 3] = [
        ("table", |figure| &figure.table),
        ("row", |figure| &figure.row),
        ("column", |figure| figure.column),
    ];
    for (key, part) in parts {
        let word: String = record
            .read_key(key)?
            .ok_or_else(|| record.error_at(key, "this cell is empty, or the column is missing"))?;
        let known: indexmap::IndexSet<&str> = matching.iter().map(|&figure| part(figure)).collect();
        matching.retain(|figure| same_word(part(figure), &word));
        if matching.is_empty() && is_own {
            return Err(record.error_at(key, unknown(key, &word, known)));
        }
        words.push(matching.first().map_or(word, |figure| part(figure).to_owned()));
    }
    let values = matching.first().map_or(&[][..], |figure| &figure.values);
    let keys: &[&str] = if values.len() == 2 { &["denominator", "max_spawns"] } else { &["value"] };
    let printed =
        keys.iter().map(|key| Printed::read(record, key)).collect::<input::Result<Vec<_>>>()?;
    if !values.is_empty()
        && printed
            .iter()
            .zip(values)
            .all(|(printed, value)| (printed.value - value).abs() <= printed.tolerance + 1e-9)
    {
        return Ok(None);
    }
    let (published, computed) = match (values, printed.as_slice()) {
        ([rate, cap], [printed_rate, printed_cap]) => (
            format!("1/{}, cap {}", printed_rate.value, printed_cap.value),
            format!("1/{rate}, cap {cap}"),
        ),
        _ => (
            printed[0].text.clone(),
            values.first().map_or_else(
                || "nothing under these rules".to_owned(),
                |&value| significant(value, 5),
            ),
        ),
    };
    Ok(Some(format!("{}: published {published}; computed {computed}", words.join(" / "))))
}
