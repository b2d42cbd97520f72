//! A place drawn as text, one character a tile.
//!
//! After the drawing and a blank line, a file may have a `[legend]` of lines such as
//! `P = pearlstone`, and then `[defaults]`: scenario keys in TOML, which say where the place is.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ids;
use super::landscape::Landscape;
use super::material::Material;
use super::palette::Palette;
use super::tile::{Liquid, Tile};
use super::tile_map::TileMap;
use crate::input::{Node, Origin, Result, same_word};

pub const MAX_SIDE: usize = 2_000;
pub const LEGEND_HEADING: &str = "[legend]";
pub const DEFAULTS_HEADING: &str = "[defaults]";
const BUILT_IN: &str = "#.=waL~@";

/// What characters stand for, beyond or in place of the built-in ones.
pub type Legend = BTreeMap<char, Material>;

/// A grid file, as it was read.
#[derive(Debug)]
pub struct Grid {
    rows: Vec<Vec<char>>,
    /// The column and row of the `@`.
    player: (usize, usize),
    /// Each character, with the line and column where it first appears.
    used: BTreeMap<char, (Origin, usize)>,
    /// The file's own. A scenario's legend comes before it.
    legend: Legend,
    /// Keys that hold unless the scenario gives them.
    pub defaults: Option<Node>,
}

impl Grid {
    pub fn parse(text: &str, file: &Origin) -> Result<Self> {
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let find = |heading| lines.iter().position(|line| same_word(line, heading));
        let defaults_start = find(DEFAULTS_HEADING).unwrap_or(lines.len());
        let legend_start = find(LEGEND_HEADING).unwrap_or(lines.len()).min(defaults_start);

        let mut grid = Self::parse_drawing(&lines[..legend_start], file)?;
        for (index, line) in lines.iter().enumerate().take(defaults_start).skip(legend_start + 1) {
            let entry =
                parse_legend_line(line).map_err(|cause| file.line(index + 1).error(cause))?;
            grid.legend.extend(entry);
        }
        if let Some(keys) = lines.get(defaults_start + 1..) {
            // Blank lines stand in for what came before, so that errors name the right line.
            let toml = "\n".repeat(defaults_start + 1) + &keys.join("\n");
            grid.defaults = Some(Node::from_toml(&toml, file)?);
        }
        Ok(grid)
    }

    fn parse_drawing(lines: &[&str], file: &Origin) -> Result<Self> {
        let mut rows: Vec<Vec<char>> = Vec::new();
        let mut player = None;
        let mut used = BTreeMap::new();
        let mut gap = None;
        for (index, line) in lines.iter().enumerate() {
            let origin = file.line(index + 1);
            if line.is_empty() {
                gap = gap.or((!rows.is_empty()).then_some(origin));
                continue;
            }
            if let Some(gap) = gap {
                return Err(gap.error("a blank line inside the grid; draw empty tiles as `.`"));
            }
            let row: Vec<char> = line.chars().take(MAX_SIDE + 1).collect();
            if row.len() > MAX_SIDE || rows.len() == MAX_SIDE {
                return Err(
                    origin.error(format!("a grid may be at most {MAX_SIDE} tiles each way"))
                );
            }
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                return Err(origin.error(format!(
                    "this row has {} tiles and the first has {}; a grid is a rectangle",
                    row.len(),
                    first.len()
                )));
            }
            for (column, &symbol) in row.iter().enumerate() {
                used.entry(symbol).or_insert_with(|| (origin.clone(), column + 1));
                if symbol == '@' && player.replace((column, rows.len())).is_some() {
                    return Err(origin.error(format!(
                        "a second `@` in column {}; other players are placed by their x and y",
                        column + 1
                    )));
                }
            }
            rows.push(row);
        }
        let player =
            player.ok_or_else(|| file.line(1).error("the grid has no `@` to mark the player"))?;
        Ok(Self { rows, player, used, legend: Legend::new(), defaults: None })
    }

    /// Refuses a character that nothing explains.
    pub fn check(&self, legend: &Legend) -> Result<()> {
        for (&symbol, (origin, column)) in &self.used {
            if !BUILT_IN.contains(symbol) && self.material(symbol, legend).is_none() {
                return Err(origin.error(format!("unknown character {symbol:?} in column {column}; use one of {BUILT_IN} or add it to [terrain.legend]")));
            }
        }
        Ok(())
    }

    fn material(&self, symbol: char, legend: &Legend) -> Option<Material> {
        legend.get(&symbol).or_else(|| self.legend.get(&symbol)).copied()
    }

    /// The grid with its `@` at `player`, and solid ground all round.
    pub fn landscape(&self, player: (i32, i32), legend: &Legend, palette: Palette) -> Landscape {
        let width = self.rows[0].len();
        let mut map = TileMap::new(width, self.rows.len());
        for column in 0..width {
            let mut above = palette.air;
            for row in &self.rows {
                above = tile(row[column], self.material(row[column], legend), palette, above);
                map.push(above, 1);
            }
        }
        Landscape::Mapped {
            map: Arc::new(map),
            corner: (player.0 - self.player.0 as i32, player.1 - self.player.1 as i32),
            outside: palette.rock,
        }
    }
}

/// `P = pearlstone`, or nothing for a blank line.
fn parse_legend_line(line: &str) -> Result<Option<(char, Material)>, String> {
    let mut rest = line.chars();
    let Some(symbol) = rest.next() else { return Ok(None) };
    let material = rest.as_str().trim_start().strip_prefix('=').ok_or(
        "expected one character, `=` and what it stands for, such as `P = pearlstone`".to_owned(),
    )?;
    Ok(Some((symbol, material.trim().trim_matches('"').parse()?)))
}

/// A block hides its wall in a drawing, so it takes the wall of the tile `above` it.
fn tile(symbol: char, material: Option<Material>, palette: Palette, above: Tile) -> Tile {
    let Palette { rock, air } = palette;
    let behind_block = if above.is_solid() { air.wall() } else { above.wall() };
    if let Some(material) = material {
        return material.before_wall(if material.is_solid() { behind_block } else { air.wall() });
    }
    match symbol {
        '#' => rock.with_wall(behind_block),
        '=' => air.with_block(ids::PLATFORM, true).with_wall(behind_block),
        'w' => air.with_wall(ids::WOOD_WALL),
        'a' => air.with_block(rock.block().unwrap_or_default(), false),
        'L' => air.with_liquid(Liquid::Lava),
        '~' => air.with_liquid(Liquid::Water),
        '@' => Tile::AIR,
        _ => air,
    }
}
