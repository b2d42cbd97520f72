//! Text for a terminal.

use textwrap::core::Word;
use textwrap::{WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

/// Before each column.
const GAP: &str = "  ";

/// With line breaks and other control characters as spaces.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// Indented rows in columns as wide as their widest cell.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns).map(|column| widest(&rows, column)).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{GAP}{cell}{}", " ".repeat(width - cell.width())));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn widest(rows: &[Vec<String>], column: usize) -> usize {
    rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
}

/// Where a line may break: at spaces, and inside a long list such as `effects=battle+water-candle`.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    const LONGEST_UNBROKEN: usize = 30;
    let parts = line
        .split_inclusive(' ')
        .flat_map(|word| word.split_inclusive(move |c| c == '+' && word.len() > LONGEST_UNBROKEN));
    Box::new(parts.map(Word::from))
}

/// Lines of at most `width`, broken between words where that is enough.
pub fn lines(text: &str, width: usize) -> Vec<String> {
    // A figure stays on one line with its error.
    const GLUED: &str = "\u{a0}±\u{a0}";
    let text = printable(text).replace(" ± ", GLUED);
    let options = textwrap::Options::new(width.max(1))
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).iter().map(|line| line.replace(GLUED, " ± ")).collect()
}

/// An indented paragraph in lines of at most `width`.
pub fn wrapped(text: &str, width: usize) -> String {
    let lines = lines(text, width.saturating_sub(GAP.len()));
    lines.iter().map(|line| format!("{GAP}{line}\n")).collect()
}

/// [`aligned`] rows in at most `width`, the first of them a header. What is too wide has its headings
/// and its first column wrapped, and then loses columns from the right, down to two.
pub fn fitted(rows: &[Vec<String>], width: usize) -> String {
    /// A heading is not wrapped to less than this.
    const NARROWEST_HEADING: usize = 17;
    let Some((header, body)) = rows.split_first() else { return String::new() };
    let total = |widths: &[usize]| widths.iter().map(|width| GAP.len() + width).sum::<usize>();
    let mut widths: Vec<usize> = (0..header.len()).map(|column| widest(rows, column)).collect();
    if total(&widths) > width {
        for (column, width) in widths.iter_mut().enumerate().skip(1) {
            *width = widest(body, column).max(NARROWEST_HEADING).min(*width);
        }
        // Names keep one line each unless they would take over three fifths of the room.
        let least_for_names = widths[0].min(width * 3 / 5);
        while widths.len() > 2 && GAP.len() + least_for_names + total(&widths[1..]) > width {
            widths.pop();
        }
        let room = width.saturating_sub(GAP.len() + total(&widths[1..]));
        widths[0] = widths[0].min(room.max(width / 3));
        if let [names, figures] = &mut widths[..] {
            *figures = width.saturating_sub(2 * GAP.len() + *names).min(*figures);
        }
    }
    let mut printed = Vec::new();
    for row in rows {
        let cells: Vec<Vec<String>> =
            row.iter().zip(&widths).map(|(cell, &width)| lines(cell, width)).collect();
        for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let part = |cell: &Vec<String>| cell.get(line).cloned().unwrap_or_default();
            printed.push(cells.iter().map(part).collect());
        }
    }
    aligned(&printed)
}
