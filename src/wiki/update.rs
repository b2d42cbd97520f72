//! Rewriting the marked tables of a saved page, and not one other byte.

use std::ops::Range;
use std::path::Path;

use super::{Language, Wiki};
use crate::input::{self, MAX_TEXT_BYTES, Origin, unknown};
use crate::output::{Markup, Table};
use crate::store;
use crate::study::{Error, Game};

struct Marker<'a> {
    name: &'a str,
    /// It can only close: `/spawnstat:NAME`, `spawnstat:/NAME` or `spawnstat:end`.
    closes: bool,
    bytes: Range<usize>,
}

fn markers(page: &str) -> impl Iterator<Item = Marker<'_>> {
    const LONGEST: usize = 200;
    page.match_indices("<!--").filter_map(|(start, _)| {
        let length = page.as_bytes()[start + 4..]
            .windows(3)
            .take(LONGEST)
            .position(|window| window == b"-->")?;
        let comment = page[start + 4..][..length].trim();
        let name = comment.trim_start_matches('/').strip_prefix("spawnstat:")?.trim();
        Some(Marker {
            name: name.trim_start_matches('/'),
            closes: comment.contains('/') || name == "end",
            bytes: start..start + length + 7,
        })
    })
}

impl Wiki {
    /// Returns the number of tables written. On any error the page is left as it was.
    pub fn update(&self, path: &Path, language: Language, markup: Markup) -> Result<usize, Error> {
        let (bytes, file) =
            (input::read_file(path, MAX_TEXT_BYTES).map_err(Error::input)?, Origin::file(path));
        let page = str::from_utf8(&bytes)
            .ok()
            .filter(|page| !page.contains('\0'))
            .ok_or_else(|| file.error("the page is not UTF-8 text; save it as UTF-8"))?;
        let fail = |marker: &Marker<'_>, cause: String| {
            Error::from(
                file.line(page[..marker.bytes.start].matches('\n').count() + 1).error(cause),
            )
        };
        let line_break = if page.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut tables, mut games) =
            (Vec::<Table>::new(), [Game::Terraria, Game::Civ6].into_iter());
        let (mut updated, mut kept_from, mut count) = (String::new(), 0, 0);
        let mut markers = markers(page);
        while let Some(open) = markers.next() {
            let close = markers.next().filter(|close| {
                !open.closes
                    && close.bytes.start >= open.bytes.end
                    && [open.name, "end"].contains(&close.name)
            });
            let close = close.ok_or_else(|| fail(&open, format!("the marker for `{0}` has no partner: a table goes between <!-- spawnstat:{0} --> and <!-- /spawnstat:{0} -->", open.name)))?;
            // A game's tables are built only once the page asks for one that is not known yet.
            let table = loop {
                if let Some(table) = tables.iter().find(|table| table.name == open.name) {
                    break table;
                }
                let game = games.next().ok_or_else(|| {
                    fail(
                        &open,
                        unknown("table", open.name, tables.iter().map(|table| table.name.as_str())),
                    )
                })?;
                tables.extend(self.tables(game, language)?);
            };
            updated += &page[kept_from..open.bytes.end];
            updated += &format!("\n{}", markup.between_markers(table)).replace('\n', line_break);
            (kept_from, count) = (close.bytes.start, count + 1);
        }
        if count == 0 {
            return Err(file.error("the page has no <!-- spawnstat:NAME --> markers").into());
        }
        store::replace(path, (updated + &page[kept_from..]).as_bytes())?;
        Ok(count)
    }
}
