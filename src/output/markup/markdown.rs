//! A table in GitHub's Markdown, which has footnotes but no merged cells.

use super::footnotes::Footnotes;
use super::table::{Cell, Table, heading_separator};
use crate::output::printable;

pub fn table(table: &Table) -> String {
    let mut footnotes = Footnotes::new(&table.name);
    // Four spaces would start a block of code.
    let mut text = format!("{}\n\n", cell(&table.caption, &mut footnotes).trim_start());
    let mut headings = Vec::new();
    for column in &table.columns {
        let levels: Vec<String> = column.iter().map(|level| cell(level, &mut footnotes)).collect();
        headings.push(levels.join(heading_separator(column)));
    }
    text += &line(&headings);
    text += &line(&vec!["---".to_owned(); headings.len()]);
    for row in &table.rows {
        text += &line(&row.iter().map(|each| cell(each, &mut footnotes)).collect::<Vec<_>>());
    }
    for remark in &table.remarks {
        text += &format!("\n{}\n", escape(remark));
    }
    for (name, note) in footnotes.used() {
        text += &format!("\n[^{name}]: {}\n", escape(note));
    }
    text
}

fn line(cells: &[String]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

fn cell<'a>(cell: &'a Cell, footnotes: &mut Footnotes<'a>) -> String {
    let mut text = String::new();
    for span in &cell.spans {
        text += &escape(&span.text);
        for note in &span.notes {
            text += &format!("[^{}]", footnotes.name(note));
        }
    }
    text
}

/// Makes any text show as itself, even at the start of a line.
fn escape(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let before = text[..at].trim_start();
        let next = text[at + c.len_utf8()..].chars().next();
        let ends_word = next.is_none_or(char::is_whitespace);
        let is_special = match c {
            '\\' | '|' | '*' | '_' | '[' | ']' | '{' | '}' | '`' | '~' | '^' | '$' | '@' => true,
            '-' | '+' => before.is_empty() && !next.is_some_and(|next| next.is_ascii_digit()),
            '=' | '#' => before.is_empty(),
            // A numbered list, or an address that would become a link.
            '.' | ')' => {
                let is_number = !before.is_empty() && before.bytes().all(|b| b.is_ascii_digit());
                (is_number && ends_word) || (c == '.' && before.ends_with("www"))
            }
            // An address or an emoji.
            ':' => !ends_word && !before.ends_with(|previous: char| previous.is_ascii_digit()),
            _ => false,
        };
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            _ if is_special => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
