//! A place drawn as text, one character a tile.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ids;
use super::landscape::Landscape;
use super::material::{Material, Palette};
use super::tile::{Liquid, Tile};
use super::tile_map::TileMap;
use crate::input::{Origin, Result, decode};

const MAX_SIDE: usize = 2_000;
const BUILT_IN: &str = "#.=waL~@";

/// What a scenario's own characters stand for.
pub type Legend = BTreeMap<char, Material>;

#[derive(Debug)]
pub struct Grid {
    rows: Vec<Vec<char>>,
    /// The column and row of the `@`.
    player: (usize, usize),
    /// Each character, with the line and column where it first appears.
    used: BTreeMap<char, (Origin, usize)>,
}

impl Grid {
    pub fn parse(bytes: &[u8], file: &Origin) -> Result<Self> {
        let text = decode(bytes, file)?;
        let (mut rows, mut player, mut used) = (Vec::<Vec<char>>::new(), None, BTreeMap::new());
        let mut gap = None;
        for (index, line) in text.lines().map(str::trim).enumerate() {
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
        Ok(Self { rows, player, used })
    }

    pub fn check(&self, legend: &Legend) -> Result<()> {
        let unknown = self
            .used
            .iter()
            .find(|(symbol, _)| !BUILT_IN.contains(**symbol) && !legend.contains_key(symbol));
        unknown.map_or(Ok(()), |(symbol, (origin, column))| {
            Err(origin.error(format!("unknown character {symbol:?} in column {column}; use one of {BUILT_IN} or add it to [terrain.legend]")))
        })
    }

    /// The grid with its `@` at `player`, and solid ground all round.
    pub fn landscape(&self, player: (i32, i32), legend: &Legend, palette: Palette) -> Landscape {
        let width = self.rows[0].len();
        let mut map = TileMap::new(width, self.rows.len());
        for column in 0..width {
            let mut above = palette.air;
            for row in &self.rows {
                above = tile(row[column], legend, palette, above);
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

/// A block hides its wall in a drawing, so it takes the wall of the tile `above` it.
fn tile(symbol: char, legend: &Legend, Palette { rock, air }: Palette, above: Tile) -> Tile {
    let behind_block = || if above.is_solid() { air.wall() } else { above.wall() };
    if let Some(material) = legend.get(&symbol) {
        let tile = material
            .ground
            .map_or(air, |ground| air.with_block(ground.0, true).with_wall(behind_block()));
        let tile = material.wall.map_or(tile, |wall| tile.with_wall(wall.0));
        return material.liquid.map_or(tile, |liquid| tile.with_liquid(liquid));
    }
    match symbol {
        '#' => rock.with_wall(behind_block()),
        '=' => air.with_block(ids::PLATFORM, true).with_wall(behind_block()),
        'w' => air.with_wall(ids::WOOD_WALL),
        'a' => air.with_block(rock.block().unwrap_or_default(), false),
        'L' => air.with_liquid(Liquid::Lava),
        '~' => air.with_liquid(Liquid::Water),
        '@' => Tile::AIR,
        _ => air,
    }
}
