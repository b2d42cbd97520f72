//! Finding the marked tables of a saved page.

use std::ops::Range;

use crate::input::{Origin, Result};

/// What lies between a pair of markers.
pub struct Section<'a> {
    /// The table that the markers name.
    pub name: &'a str,
    /// The line of the opening marker.
    pub origin: Origin,
    /// Bytes of the page, without the markers themselves.
    pub inside: Range<usize>,
}

struct Marker<'a> {
    name: &'a str,
    /// `/spawnstat:NAME` and `spawnstat:/NAME` can only close a section.
    has_slash: bool,
    bytes: Range<usize>,
}

/// The page's sections in order. `file` is where the page came from.
pub fn sections<'a>(page: &'a str, file: &Origin) -> Result<Vec<Section<'a>>> {
    let mut sections = Vec::new();
    let mut markers = markers(page);
    let mut line = 1;
    let mut counted_to = 0;
    while let Some(open) = markers.next() {
        line += page[counted_to..open.bytes.start].matches('\n').count();
        counted_to = open.bytes.start;
        let origin = file.line(line);
        let name = open.name;
        let closes = |close: &Marker<'_>| {
            close.bytes.start >= open.bytes.end && (close.name == name || close.name == "end")
        };
        let Some(close) = markers.next().filter(|close| !open.has_slash && closes(close)) else {
            return Err(origin.error(format!(
                "the marker for `{name}` has no partner: a table goes between \
                 <!-- spawnstat:{name} --> and <!-- /spawnstat:{name} -->"
            )));
        };
        sections.push(Section { name, origin, inside: open.bytes.end..close.bytes.start });
    }
    if sections.is_empty() {
        return Err(file.error("the page has no <!-- spawnstat:NAME --> markers"));
    }
    Ok(sections)
}

/// The page without what its sections hold: the editor's own text.
pub fn surroundings(page: &str, sections: &[Section<'_>]) -> String {
    let mut text = String::new();
    let mut kept_from = 0;
    for section in sections {
        text += &page[kept_from..section.inside.start];
        kept_from = section.inside.end;
    }
    text + &page[kept_from..]
}

fn markers(page: &str) -> impl Iterator<Item = Marker<'_>> {
    /// In bytes. A longer comment is not ours, and looking no further keeps the search linear.
    const LONGEST: usize = 300;
    page.match_indices("<!--").filter_map(|(start, opener)| {
        let rest = &page[start + opener.len()..];
        let length = rest.as_bytes().windows(3).take(LONGEST).position(|end| end == b"-->")?;
        let comment = rest[..length].trim();
        let name = comment.trim_start_matches('/').trim_start().strip_prefix("spawnstat:")?.trim();
        Some(Marker {
            name: name.trim_start_matches('/'),
            has_slash: comment.contains('/'),
            bytes: start..start + opener.len() + length + "-->".len(),
        })
    })
}
