//! The table of the rates, caps and ranges that differ between two versions.

use super::rates;
use super::version::Version;
use crate::input::Result;
use crate::output::Cell;
use crate::tables::Words;
use crate::wiki::draft::Draft;

/// Every cell of the tables of rates that the versions do not share.
pub fn rate_differences<'a>(versions: [&Version; 2], words: Words<'a>) -> Result<Draft<'a>> {
    let mut draft = Draft::comparing("version-rates", versions.map(|it| &it.name), words);
    draft.remarks(&["version-rates-note"]);
    draft.row_headings(&["source-table", "entry"]);
    for version in versions {
        draft.column(&[], version.name.name.as_str());
    }
    for name in rates::TABLES {
        let [old, new] = versions.map(|version| rates::table(name, version, words));
        let (Some(old), Some(new)) = (old?, new?) else { continue };
        let [old, new] = [old, new].map(|draft| draft.finish().table);
        let columns = new.whole_headings();
        for new_row in &new.rows {
            let Some(old_row) = old.rows.iter().find(|row| row[0] == new_row[0]) else { continue };
            for (column, (old_cell, new_cell)) in columns.iter().zip(old_row.iter().zip(new_row)) {
                if old_cell.text() != new_cell.text() {
                    let entry = words.list([new_row[0].text(), column.clone()], "clause-separator");
                    let cells = [entry, old_cell.text(), new_cell.text()].map(Cell::from);
                    draft.row(words.label(&format!("table:{name}")), cells);
                }
            }
        }
    }
    Ok(draft)
}
