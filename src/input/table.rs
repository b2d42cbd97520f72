//! Tables as spreadsheets save them: any delimiter, titles above the header, blank rows.

use super::error::{Origin, Result};
use super::node::Node;
use super::word::same_word;

/// The header is looked for this far down.
const HEADER_ROWS: usize = 30;
pub(super) const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 500;
/// On a tie the earliest wins, so a single column keeps its decimal commas.
const DELIMITERS: [u8; 4] = *b";\t|,";

/// Whether a column is only for people to read.
pub fn is_note(heading: &str) -> bool {
    ["note", "notes", "remark", "remarks", "comment", "comments", "备注", "備註"]
        .iter()
        .any(|word| same_word(word, heading))
}

/// A header and the rows below it that hold something.
pub struct Table {
    pub header: Row,
    pub rows: Vec<Row>,
}

/// One record of a table, which may span several lines.
pub struct Row {
    pub origin: Origin,
    /// The cells' text, end to end: a table may have 100,000 rows, all kept while its cases play.
    text: Box<str>,
    /// Where each cell ends in `text`, but for the empty cells that end the row.
    ends: Box<[u32]>,
    /// The number of cells that it was written with, empty ones included.
    width: usize,
}

impl Row {
    /// `None` if every cell is empty.
    fn new(record: &csv::StringRecord, origin: Origin) -> Option<Self> {
        let mut cells: Vec<&str> = record.iter().take(MAX_COLUMNS + 1).map(clean).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        let mut text = String::new();
        let mut ends = Vec::with_capacity(cells.len());
        for cell in cells {
            text += cell;
            ends.push(text.len() as u32);
        }
        Some(Self { origin, text: text.into(), ends: ends.into(), width: record.len() })
    }

    /// Trimmed, and without the empty cells that end the row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|column| self.cell(column))
    }

    /// Empty beyond the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = if column == 0 { 0 } else { self.ends[column - 1] };
        &self.text[start as usize..end as usize]
    }
}

impl Table {
    /// The header is the row near the top in which `is_heading` recognises the most cells.
    pub fn from_text(text: &str, file: &Origin, is_heading: impl Fn(&str) -> bool) -> Result<Self> {
        let layout =
            Layout::find(text, file, is_heading).ok_or_else(|| file.error("the table is empty"))?;
        let mut from_header = rows(text, layout.delimiter, file).skip(layout.header_index);
        let header = from_header.next().expect("the header was found among these rows");
        check_header(&header)?;
        let mut rows = Vec::new();
        for row in from_header {
            let is_comment =
                row.width == 1 && header.cells().len() > 1 && row.cell(0).starts_with('#');
            if is_comment || row.cells().eq(header.cells()) {
                continue;
            }
            if rows.len() == MAX_ROWS {
                let cause = format!("a table may have at most {MAX_ROWS} cases or other rows");
                return Err(row.origin.error(cause));
            }
            check_row(&header, &row)?;
            rows.push(row);
        }
        if let [_, .., last] = rows.as_slice()
            && is_total(last)
        {
            return Err(last.origin.error("the last row looks like a spreadsheet's totals; remove it, or give it another name"));
        }
        Ok(Self { header, rows })
    }

    /// A row as a table of its filled cells, without the columns that `skip` names.
    pub fn record(&self, row: &Row, skip: impl Fn(&str) -> bool) -> Result<Node> {
        let mut record = Node::empty_table(&row.origin);
        for (heading, cell) in self.header.cells().zip(row.cells()) {
            if !cell.is_empty() && !skip(heading) {
                record.set(heading, &self.header.origin, &Node::text(cell, &row.origin))?;
            }
        }
        Ok(record)
    }
}

/// How a table's cells are divided, and which of its rows is the header.
struct Layout {
    delimiter: u8,
    header_index: usize,
}

impl Layout {
    /// `None` if no row holds anything.
    fn find(text: &str, file: &Origin, is_heading: impl Fn(&str) -> bool) -> Option<Self> {
        let mut best = None;
        let mut best_score = None;
        for delimiter in DELIMITERS {
            for (index, row) in rows(text, delimiter, file).take(HEADER_ROWS).enumerate() {
                let is_whole = |cell: &&str| !cell.contains(DELIMITERS.map(char::from));
                let headings = row.cells().filter(is_whole).filter(|cell| is_heading(cell)).count();
                // With nothing recognised, take the top row, so that the error can name its cells.
                let cells = if headings > 0 || index == 0 { row.cells().len() } else { 0 };
                let score = Some((headings, cells));
                if score > best_score {
                    best_score = score;
                    best = Some(Self { delimiter, header_index: index });
                }
            }
        }
        best
    }
}

fn is_total(row: &Row) -> bool {
    const WORDS: [&str; 7] = ["total", "grand total", "sum", "合计", "合計", "总计", "總計"];
    let first = row.cells().find(|cell| !cell.is_empty());
    first.is_some_and(|cell| WORDS.iter().any(|word| same_word(word, cell)))
}

/// The rows that hold something.
fn rows<'a>(text: &'a str, delimiter: u8, file: &'a Origin) -> impl Iterator<Item = Row> + 'a {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    // Reading valid text of any shape from memory cannot fail.
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        let position = record.position()?;
        // The reader dates a record from before the blank lines it skipped.
        let blank = text
            .as_bytes()
            .iter()
            .skip(position.byte() as usize)
            .take_while(|&&byte| byte == b'\n')
            .count();
        let origin = file.line(position.line() as usize + blank);
        Row::new(&record, origin)
    })
}

/// A cell without the spaces and quotes around it.
fn clean(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    // Quotes after a space, and a spreadsheet's ="text", reach us unopened.
    let unquoted = cell
        .strip_prefix('=')
        .unwrap_or(cell)
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|inner| !inner.contains('"')).unwrap_or(cell).trim()
}

fn check_header(header: &Row) -> Result<()> {
    if header.cells().len() > MAX_COLUMNS {
        return Err(header.origin.error(format!("a table may have at most {MAX_COLUMNS} columns")));
    }
    if header.cells().any(|heading| heading.contains(['，', '；'])) {
        return Err(header.origin.error(
            "the header has a full-width comma or semicolon; divide columns with a plain `,`",
        ));
    }
    let repeated = header.cells().enumerate().find(|&(column, heading)| {
        !heading.is_empty()
            && !is_note(heading)
            && header.cells().take(column).any(|earlier| same_word(earlier, heading))
    });
    match repeated {
        Some((_, heading)) => {
            Err(header.origin.error(format!("the column `{heading}` appears twice")))
        }
        None => Ok(()),
    }
}

fn check_row(header: &Row, row: &Row) -> Result<()> {
    if let Some((column, cell)) = row
        .cells()
        .enumerate()
        .find(|&(column, cell)| !cell.is_empty() && header.cell(column).is_empty())
    {
        let cause = format!(
            "`{cell}` stands in column {}, which has no heading; if a value holds a comma, put it in quotes",
            column + 1
        );
        return Err(row.origin.error(cause));
    }
    let columns = header.cells().len();
    if row.width == 1 && columns > 1 {
        return Err(row.origin.error(format!(
            "this row has 1 cell and the header {columns}; is it a footer, or is a quote left open?"
        )));
    }
    let swallowed_a_row = |cell: &str| {
        cell.lines().skip(1).any(|line| {
            DELIMITERS
                .iter()
                .any(|&d| columns > 1 && line.matches(char::from(d)).count() == columns - 1)
        })
    };
    if row.cells().last().is_some_and(swallowed_a_row) {
        return Err(row.origin.error("a quote is left open here and swallows the rows below"));
    }
    Ok(())
}
