//! The cells in which a table on a page differs from its replacement.

use indexmap::IndexMap;

use crate::output::Markup;

/// A line for each cell that changes, comes or goes. `row_headings` is the new table's.
pub fn changed_cells(old: &str, new: &str, markup: Markup, row_headings: usize) -> Vec<String> {
    let [old, new] = [old, new].map(|text| {
        let table = if markup == Markup::Markdown { markdown(text) } else { wikitext(text) };
        table.by_place(row_headings)
    });
    let mut lines = Vec::new();
    for (place, text) in &new {
        match old.get(place) {
            Some(before) if before == text => {}
            Some(before) => lines.push(format!("{place}: {before} -> {text}")),
            None => lines.push(format!("{place}: (new) {text}")),
        }
    }
    let gone = old.iter().filter(|(place, _)| !new.contains_key(*place));
    lines.extend(gone.map(|(place, text)| format!("{place}: {text} (removed)")));
    lines
}

/// A table read back from its markup. A merged cell stands in each place that it covers.
#[derive(Default)]
struct Parsed {
    caption: String,
    header: Vec<Vec<String>>,
    body: Vec<Vec<String>>,
    /// The lines that belong to no cell.
    remarks: Vec<String>,
}

impl Parsed {
    /// Each cell under its row's and its column's headings.
    fn by_place(self, row_headings: usize) -> IndexMap<String, String> {
        let mut cells = IndexMap::new();
        cells.insert("caption".to_owned(), self.caption);
        for row in &self.body {
            for (column, text) in row.iter().enumerate().skip(row_headings) {
                let mut above: Vec<&str> = self
                    .header
                    .iter()
                    .filter_map(|level| level.get(column))
                    .map(String::as_str)
                    .collect();
                above.dedup();
                let beside = row[..row_headings].iter().map(String::as_str);
                cells.insert(beside.chain(above).collect::<Vec<_>>().join(" / "), text.clone());
            }
        }
        cells.insert("text under the table".to_owned(), self.remarks.join(" "));
        cells.retain(|_, text| !text.is_empty());
        cells
    }
}

fn markdown(text: &str) -> Parsed {
    let mut table = Parsed::default();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let Some(cells) = line.strip_prefix("| ").and_then(|line| line.strip_suffix(" |")) else {
            if table.header.is_empty() {
                table.caption = readable(line);
            } else {
                table.remarks.push(readable(line));
            }
            continue;
        };
        let cells = cells.split(" | ").map(readable).collect();
        if table.header.is_empty() {
            table.header.push(cells);
        } else if !line.starts_with("| ---") {
            table.body.push(cells);
        }
    }
    table
}

/// A cell of wikitext, before its spans are filled in.
#[derive(Clone)]
struct Spanning {
    text: String,
    is_heading: bool,
    rows: usize,
    columns: usize,
}

fn wikitext(text: &str) -> Parsed {
    let mut table = Parsed::default();
    let mut header = Vec::new();
    let mut body = Vec::new();
    let mut row = Vec::new();
    let mut is_hidden = false;
    for line in text.lines().map(str::trim) {
        if let Some(caption) = line.strip_prefix("|+") {
            table.caption = readable(caption);
        } else if line.starts_with("|-") || line.starts_with("|}") || line.starts_with("{|") {
            let cells: Vec<Spanning> = std::mem::take(&mut row);
            if !is_hidden {
                let rows =
                    if cells.iter().all(|cell| cell.is_heading) { &mut header } else { &mut body };
                rows.push(cells);
            }
            is_hidden = line.contains("display:none");
        } else if let Some(cells) = line.strip_prefix('!') {
            row.extend(
                cells.split("!!").map(|cell| Spanning { is_heading: true, ..spanning(cell) }),
            );
        } else if let Some(cells) = line.strip_prefix('|') {
            row.extend(cells.split("||").map(spanning));
        } else {
            table.remarks.extend(Some(readable(line)).filter(|remark| !remark.is_empty()));
        }
    }
    Parsed { header: filled(header), body: filled(body), ..table }
}

fn spanning(cell: &str) -> Spanning {
    /// More than any table of ours has, so that a slip of the editor's cannot fill the memory.
    const MOST_COLUMNS: usize = 500;
    let is_attributes =
        |(start, _): &(&str, &str)| start.contains("=\"") && !start.contains(['<', '{', '[']);
    let (attributes, text) = cell.split_once('|').filter(is_attributes).unwrap_or(("", cell));
    let span = |name: &str| {
        let number = attributes.split_once(name).and_then(|(_, rest)| rest.split('"').nth(1));
        number.and_then(|number| number.parse().ok()).unwrap_or(1_usize).max(1)
    };
    Spanning {
        text: readable(text),
        is_heading: false,
        rows: span("rowspan"),
        columns: span("colspan").min(MOST_COLUMNS),
    }
}

/// Repeats each cell across the rows and columns that it spans.
fn filled(rows: Vec<Vec<Spanning>>) -> Vec<Vec<String>> {
    let mut grid = Vec::new();
    let mut above: Vec<Spanning> = Vec::new();
    for cells in rows.into_iter().filter(|cells| !cells.is_empty()) {
        let mut own = cells.into_iter().flat_map(|cell| vec![cell.clone(); cell.columns]);
        let mut row: Vec<Spanning> = Vec::new();
        loop {
            let reaching_down = above.get(row.len()).filter(|cell| cell.rows > 1);
            let inherited =
                reaching_down.map(|cell| Spanning { rows: cell.rows - 1, ..cell.clone() });
            let Some(cell) = inherited.or_else(|| own.next()) else { break };
            row.push(cell);
        }
        grid.push(row.iter().map(|cell| cell.text.clone()).collect());
        above = row;
    }
    grid
}

/// A cell's text without its footnotes and tags.
fn readable(markup: &str) -> String {
    let mut text = String::new();
    let mut rest = markup;
    while let Some((before, tag)) = rest.split_once('<') {
        text += before;
        let end = if tag.starts_with("ref ") && tag.contains("</ref>") { "</ref>" } else { ">" };
        rest = tag.split_once(end).map_or("", |(_, after)| after);
    }
    text += rest;
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").trim().to_owned()
}
