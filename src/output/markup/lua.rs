//! Tables as a Lua 5.1 module of nothing but data, as `mw.loadData` requires.

use super::table::{Cell, Table};
use crate::output::printable;

/// Returns each table under its name.
pub fn module(tables: &[Table]) -> String {
    let mut text = "return {\n".to_owned();
    for table in tables {
        text += &format!("\t[{}] = {{\n", string(&table.name));
        text += &format!("\t\tcaption = {},\n", cell(&table.caption));
        text += &format!("\t\trow_headings = {},\n", table.row_headings);
        for (field, lists) in [("columns", &table.columns), ("rows", &table.rows)] {
            text += &format!("\t\t{field} = {{\n");
            for cells in lists {
                text += &format!("\t\t\t{},\n", list(cells.iter().map(cell)));
            }
            text += "\t\t},\n";
        }
        text += &format!("\t\tremarks = {},\n", list(table.remarks.iter().map(|r| string(r))));
        text += "\t},\n";
    }
    text + "}\n"
}

fn cell(cell: &Cell) -> String {
    let mut fields = vec![format!("text = {}", string(&cell.text()))];
    if let Some(value) = cell.value {
        fields.push(format!("value = {value}"));
    }
    let names: Vec<&String> = cell.spans.iter().flat_map(|span| &span.english_name).collect();
    if let [english] = names[..] {
        fields.push(format!("english = {}", string(english)));
    }
    let notes: Vec<String> =
        cell.spans.iter().flat_map(|span| &span.notes).map(|note| string(note)).collect();
    if !notes.is_empty() {
        fields.push(format!("notes = {}", list(notes)));
    }
    list(fields)
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("{{ {} }}", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// MediaWiki also reads a module's source as wikitext, to record its links and categories, so
/// what could start or divide any of those is written as a decimal escape.
fn string(text: &str) -> String {
    let mut quoted = "\"".to_owned();
    for c in printable(text).chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '<' | '[' | '{' | '|' | '~' => quoted += &format!("\\{:03}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
