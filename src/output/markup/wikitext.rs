//! A table for MediaWiki, with footnotes for its Cite extension.

use super::footnotes::Footnotes;
use super::table::{Cell, Span, Table};
use crate::output::printable;

/// Readers see the group in each footnote's mark, so it is short and in no language.
const NOTE_GROUP: &str = "†";

/// `surroundings` is the page's own text, whose footnotes the table must leave alone.
pub fn table(table: &Table, surroundings: &str) -> String {
    let mut writer = Writer {
        wrap: table.look.wrap.as_deref(),
        group: free_group(surroundings),
        footnotes: Footnotes::new(&table.name),
        lines: Vec::new(),
    };
    let class = table.look.class.as_deref().unwrap_or("wikitable");
    writer.lines.push(format!("{{| class=\"{class}\""));
    writer.cell_line("|+", "", &table.caption);
    writer.header(table);
    writer.body(table);
    writer.lines.push("|}".to_owned());
    let remarks: Vec<String> = table.remarks.iter().map(|remark| escape(remark)).collect();
    if !remarks.is_empty() {
        writer.lines.push(format!("<small>{}</small>", remarks.join("<br />\n")));
    }
    if writer.footnotes.used().next().is_some() {
        writer.lines.push(format!("<references group=\"{}\" />", writer.group));
    }
    writer.lines.join("\n") + "\n"
}

/// A list of references takes every earlier note of its group, so the group must be ours alone.
fn free_group(surroundings: &str) -> String {
    let mut group = NOTE_GROUP.to_owned();
    let is_taken = |group: &str| {
        let values = surroundings.split("group").skip(1);
        values
            .map(|rest| rest.trim_start_matches([' ', '=', '"', '\'']))
            .any(|value| value.starts_with(group))
    };
    while is_taken(&group) {
        group += NOTE_GROUP;
    }
    group
}

struct Writer<'a> {
    wrap: Option<&'a str>,
    group: String,
    footnotes: Footnotes<'a>,
    lines: Vec<String>,
}

impl<'a> Writer<'a> {
    fn header(&mut self, table: &'a Table) {
        let columns = &table.columns;
        let depth = columns.iter().map(Vec::len).max().unwrap_or(0);
        if depth > 1 {
            // Converters that ignore spans, pandoc 2 among them, cut every row to the length of the
            // first. A hidden row of whole headings keeps all the columns for them.
            self.lines.push("|- style=\"display:none\"".to_owned());
            for heading in table.whole_headings() {
                self.lines.push(format!("! {}", escape(&heading)));
            }
        }
        for level in 0..depth {
            self.lines.push("|-".to_owned());
            let share_heading = |left: &Vec<Cell>, right: &Vec<Cell>| {
                left.len().min(right.len()) > level + 1 && left[..=level] == right[..=level]
            };
            for run in columns.chunk_by(share_heading) {
                let Some(heading) = run[0].get(level) else { continue };
                let attribute = if run[0].len() == level + 1 {
                    span("rowspan", depth - level)
                } else {
                    span("colspan", run.len())
                };
                self.cell_line("!", &attribute, heading);
            }
        }
    }

    fn body(&mut self, table: &'a Table) {
        for (index, row) in table.rows.iter().enumerate() {
            self.lines.push("|-".to_owned());
            for (column, cell) in row.iter().enumerate() {
                let is_shared = column + 1 < table.row_headings;
                let shares = |other: &&Vec<Cell>| is_shared && other[..=column] == row[..=column];
                if table.rows[..index].last().filter(shares).is_none() {
                    let height = table.rows[index..].iter().take_while(shares).count();
                    self.cell_line("|", &span("rowspan", height), cell);
                }
            }
        }
    }

    fn cell_line(&mut self, start: &str, attribute: &str, cell: &'a Cell) {
        let mut line = format!("{start} {attribute}");
        for span in &cell.spans {
            line += &self.text(span);
            for note in &span.notes {
                // Repeating a named note's text is allowed, and keeps it when a row is copied alone.
                let name = self.footnotes.name(note);
                line += &format!(
                    "<ref group=\"{}\" name=\"{name}\">{}</ref>",
                    self.group,
                    escape(note)
                );
            }
        }
        self.lines.push(line.trim_end().to_owned());
    }

    fn text(&self, span: &Span) -> String {
        let (Some(wrap), Some(english)) = (self.wrap, &span.english_name) else {
            return escape(&span.text);
        };
        if !is_title(&span.text) || !is_title(english) {
            return escape(&span.text);
        }
        let around_english: Vec<String> =
            wrap.split("ENGLISH").map(|part| part.replace("NAME", &span.text)).collect();
        around_english.join(english)
    }
}

fn span(attribute: &str, cells: usize) -> String {
    if cells > 1 { format!("{attribute}=\"{cells}\" | ") } else { String::new() }
}

/// Whether a name means only itself inside a link or a template. Escaping is not enough there,
/// since a link decodes entities: `Category&#58;X` would still file the page.
fn is_title(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || " '’.,-_()!?·（）".contains(c))
        && escape(name) == name
}

/// Makes any text show as itself.
fn escape(text: &str) -> String {
    let chars: Vec<char> = printable(text).chars().collect();
    let mut escaped = String::new();
    for (at, &c) in chars.iter().enumerate() {
        let previous = chars[..at].last().copied();
        let next = chars.get(at + 1).copied();
        let is_sign = matches!(c, '-' | '+') && next.is_some_and(|next| next.is_ascii_digit());
        let starts_markup = at == 0 && "-+=*#:;!".contains(c) && !is_sign;
        let is_doubled = (next == Some(c) || previous == Some(c)) && "'!~_".contains(c);
        let ends_url_scheme = c == ':'
            && previous.is_some_and(|previous| previous.is_ascii_alphabetic())
            && next.is_some_and(|next| next != ' ');
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            _ if starts_markup || is_doubled || ends_url_scheme || "|{}[]".contains(c) => {
                escaped += &format!("&#{};", u32::from(c));
            }
            _ => escaped.push(c),
        }
    }
    escaped
}
