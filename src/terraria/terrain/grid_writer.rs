//! Writing any terrain as a grid file that reads back tile for tile.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;

use indexmap::IndexMap;

use super::grid::{DEFAULTS_HEADING, LEGEND_HEADING, MAX_SIDE};
use super::landscape::Landscape;
use super::material::Material;
use super::tile::{Liquid, Tile};
use crate::terraria::game::Player;

/// Heavy characters for blocks and light ones for the rest, so that the drawing shows the caves.
const FOR_BLOCKS: &str = "#%&$BMWNHDRQGKEAOXZSPUVFCTYJ0123456789";
const FOR_OPEN_TILES: &str = ".,:;'`\"-_^!|/\\()<>{}+*?ijlrtfcsvxzoenuykhpqbdgm";

/// The tiles of `columns` and `rows` with `@` at the player, their legend, and the lines of `defaults`.
pub fn write_grid(
    land: &Landscape,
    player: &Player,
    (columns, rows): (Range<i32>, Range<i32>),
    defaults: &str,
) -> String {
    let rows = rows.take(MAX_SIDE);
    let mut counts = IndexMap::<Tile, usize>::new();
    for y in rows.clone() {
        for x in columns.clone() {
            *counts.entry(land.at(x, y)).or_default() += 1;
        }
    }
    counts.sort_by_key(|_, &count| Reverse(count));
    let symbols = choose_symbols(counts.into_keys());

    let mut text = String::new();
    for y in rows {
        let symbol = |x| if (x, y) == (player.x, player.y) { '@' } else { symbols[&land.at(x, y)] };
        text.extend(columns.clone().map(symbol));
        text.push('\n');
    }
    let _ = writeln!(text, "\n{LEGEND_HEADING}\n@ = {}", Material::of(land.at(player.x, player.y)));
    for (&tile, symbol) in &symbols {
        let _ = writeln!(text, "{symbol} = {}", Material::of(tile));
    }
    format!("{text}\n{DEFAULTS_HEADING}\n{defaults}")
}

/// The commonest tiles come first, and get the plainest characters.
fn choose_symbols(tiles: impl Iterator<Item = Tile>) -> IndexMap<Tile, char> {
    let mut for_blocks = FOR_BLOCKS.chars();
    let mut for_open_tiles = FOR_OPEN_TILES.chars();
    let mut for_platforms = "=".chars();
    let mut for_water = "~".chars();
    let mut for_lava = "L".chars();
    // Accented Latin letters are one column wide. Beyond them any letter will do.
    let mut others = ('\u{c0}'..=char::MAX).filter(|symbol| symbol.is_alphabetic());
    let mut symbols = IndexMap::new();
    for tile in tiles {
        let usual = match tile.liquid() {
            _ if tile.is_block() => for_blocks.next(),
            _ if tile.is_platform() => for_platforms.next(),
            Some(Liquid::Water) => for_water.next().or_else(|| for_open_tiles.next()),
            Some(Liquid::Lava) => for_lava.next().or_else(|| for_open_tiles.next()),
            _ => for_open_tiles.next(),
        };
        symbols.insert(tile, usual.or_else(|| others.next()).unwrap_or('?'));
    }
    symbols
}
