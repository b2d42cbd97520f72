//! CSV that a spreadsheet opens safely.

use std::borrow::Cow;

/// Rows of a CSV file, built in memory.
pub struct Sheet(csv::Writer<Vec<u8>>);

const IN_MEMORY: &str = "writing text to memory cannot fail";

impl Default for Sheet {
    fn default() -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()))
    }
}

impl Sheet {
    pub fn cells(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        for cell in cells {
            self.0.write_field(&*defused(cell.as_ref())).expect(IN_MEMORY);
        }
        self
    }

    pub fn end_row(&mut self) {
        self.0.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.0.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
    }
}

/// An apostrophe makes a spreadsheet take as text what it would otherwise run as a formula.
fn defused(cell: &str) -> Cow<'_, str> {
    let is_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = || cell.starts_with('-') && cell.parse().is_ok_and(f64::is_finite);
    if is_formula && !is_number() { format!("'{cell}").into() } else { cell.into() }
}
