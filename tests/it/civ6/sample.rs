//! Reads one generated map back tile by tile, with a geometry of its own.

use std::collections::BTreeSet;

use crate::support::*;

pub const MAP_TYPES: [&str; 9] = [
    "pangaea",
    "lakes",
    "continents",
    "small_continents",
    "fractal",
    "island_plates",
    "archipelago",
    "inland_sea",
    "seven_seas",
];

/// The tiles of one replicate, as `sample` writes them.
pub struct Sample {
    pub tiles: Vec<Record>,
    pub around: Vec<Vec<usize>>,
}

impl Sample {
    pub fn new(scratch: &Scratch, scenario: &str, replicate: u32) -> Self {
        scratch
            .write("s.toml", format!("game = 'civ6'\n{scenario}"))
            .ok(&format!("sample s.toml --replicate {replicate} -o tiles.csv"));
        let tiles = records(scratch.path("tiles.csv"));
        let place = |tile: &Record| (number(tile, "x") as i64, number(tile, "y") as i64);
        let (last_x, last_y) = place(tiles.last().unwrap());
        Self {
            around: tiles
                .iter()
                .map(|tile| {
                    map::neighbours(
                        place(tile),
                        (last_x + 1, last_y + 1),
                        !scenario.contains("inland_sea"),
                    )
                })
                .collect(),
            tiles,
        }
    }

    pub fn is_land(&self, tile: usize) -> bool {
        !["coast", "ocean"].contains(&self.tiles[tile]["terrain"].as_str())
    }

    /// Connected land, or connected water, the largest first.
    pub fn areas(&self, land: bool) -> Vec<Vec<usize>> {
        let mut left: BTreeSet<usize> =
            (0..self.tiles.len()).filter(|&tile| self.is_land(tile) == land).collect();
        let mut areas = Vec::new();
        while let Some(start) = left.pop_first() {
            let (mut area, mut next) = (vec![start], 0);
            while let Some(&tile) = area.get(next) {
                area.extend(self.around[tile].iter().filter(|beside| left.remove(beside)));
                next += 1;
            }
            areas.push(area);
        }
        areas.sort_by_key(|area| std::cmp::Reverse(area.len()));
        areas
    }

    /// The tiles within so many steps of one.
    pub fn within(&self, tile: usize, steps: usize) -> BTreeSet<usize> {
        let mut near = BTreeSet::from([tile]);
        for _ in 0..steps {
            let next: Vec<usize> =
                near.iter().flat_map(|&tile| self.around[tile].clone()).collect();
            near.extend(next);
        }
        near
    }

    /// The tiles with this value in a column.
    pub fn with(&self, column: &str, value: &str) -> Vec<usize> {
        (0..self.tiles.len()).filter(|&tile| self.tiles[tile][column] == value).collect()
    }
}
