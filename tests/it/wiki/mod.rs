//! Wiki tables: an editor's own, the built-in ones, updating pages, and real parsers.

mod built_in;
mod check;
mod labels;
mod mediawiki;
mod own_tables;
mod pandoc;
mod update;

use crate::support::data;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(data("wiki").join(name)).unwrap()
}

/// The cells of a Markdown table, headings first.
fn markdown_rows(table: &str) -> Vec<Vec<String>> {
    let lines = table.lines().filter(|line| line.starts_with("| ") && !line.starts_with("| ---"));
    lines.map(|line| line[2..line.len() - 2].split(" | ").map(str::to_owned).collect()).collect()
}

fn body(table: &str) -> Vec<Vec<String>> {
    markdown_rows(table).split_off(1)
}
