//! Tables as spreadsheets save them: any delimiter, titles above the header, blank rows.

use super::{Node, Origin, Result, decode, same_word};

/// The header is looked for this far down.
const HEADER_ROWS: usize = 30;
const MAX_COLUMNS: usize = 500;
/// On a tie the earliest wins, so a single column keeps its decimal commas.
const DELIMITERS: [u8; 4] = *b";\t|,";

/// Whether a column is only for people to read.
pub fn is_note(heading: &str) -> bool {
    ["note", "notes", "remark", "remarks", "comment", "comments", "备注", "備註"]
        .iter()
        .any(|word| same_word(word, heading))
}

pub struct Table {
    pub header: Row,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub origin: Origin,
    /// Trimmed, and without the empty cells that end the row.
    cells: Vec<String>,
}

impl Row {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str)
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Table {
    /// The header is the row near the top in which `is_heading` recognises the most cells.
    pub fn parse(bytes: &[u8], file: &Origin, is_heading: impl Fn(&str) -> bool) -> Result<Self> {
        let text = decode(bytes, file)?;
        let mut best = None;
        for delimiter in DELIMITERS {
            for (index, (row, _)) in rows(&text, delimiter, file).take(HEADER_ROWS).enumerate() {
                let is_whole = |cell: &&str| !cell.contains(DELIMITERS.map(char::from));
                let headings = row.cells().filter(is_whole).filter(|cell| is_heading(cell)).count();
                // With nothing recognised, take the top row, so that the error can name its cells.
                let score =
                    (headings, if headings > 0 || index == 0 { row.cells.len() } else { 0 });
                if best.is_none_or(|(highest, _, _)| score > highest) {
                    best = Some((score, delimiter, index));
                }
            }
        }
        let (_, delimiter, index) = best.ok_or_else(|| file.error("the table is empty"))?;
        let mut rows = rows(&text, delimiter, file).skip(index);
        let (header, _) = rows.next().expect("the header was found among these rows");
        check_header(&header)?;
        let is_comment = |(row, fields): &(Row, usize)| {
            *fields == 1 && header.cells.len() > 1 && row.cell(0).starts_with('#')
        };
        let rows = rows.filter(|row| !is_comment(row) && row.0.cells != header.cells);
        let rows: Vec<Row> = rows
            .map(|(row, fields)| check_row(&header, &row, fields).map(|()| row))
            .collect::<Result<_>>()?;
        let is_total = |cell: &str| {
            ["total", "grand total", "sum", "合计", "合計", "总计", "總計"]
                .iter()
                .any(|word| same_word(word, cell))
        };
        if let [_, .., last] = rows.as_slice()
            && last.cells().find(|cell| !cell.is_empty()).is_some_and(is_total)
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

/// The rows that hold something, each with the number of fields it was written with.
fn rows<'a>(
    text: &'a str,
    delimiter: u8,
    file: &'a Origin,
) -> impl Iterator<Item = (Row, usize)> + 'a {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    // Reading valid text of any shape from memory cannot fail.
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        let mut cells: Vec<String> = record.iter().take(MAX_COLUMNS + 1).map(clean).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        let position = record.position()?;
        // The reader dates a record from before the blank lines it skipped.
        let blank = text
            .as_bytes()
            .iter()
            .skip(position.byte() as usize)
            .take_while(|&&byte| byte == b'\n')
            .count();
        Some((Row { origin: file.line(position.line() as usize + blank), cells }, record.len()))
    })
}

fn clean(cell: &str) -> String {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    // Quotes after a space, and a spreadsheet's ="text", reach us unopened.
    let unquoted = cell
        .strip_prefix('=')
        .unwrap_or(cell)
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|inner| !inner.contains('"')).unwrap_or(cell).trim().to_owned()
}

fn check_header(header: &Row) -> Result<()> {
    if header.cells.len() > MAX_COLUMNS {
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
    repeated.map_or(Ok(()), |(_, heading)| {
        Err(header.origin.error(format!("the column `{heading}` appears twice")))
    })
}

fn check_row(header: &Row, row: &Row, fields: usize) -> Result<()> {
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
    let columns = header.cells.len();
    if fields == 1 && columns > 1 {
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
    if row.cells.last().is_some_and(|cell| swallowed_a_row(cell)) {
        return Err(row.origin.error("a quote is left open here and swallows the rows below"));
    }
    Ok(())
}
