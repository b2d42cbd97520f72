//! What the words about the tiles round a spot mean.

use std::ops::RangeInclusive;

use super::ground::footing_at;
use super::words::TerrainWord;
use crate::terraria::game::{Screens, Switches, World};
use crate::terraria::terrain::{Landmark, Landscape, Liquid, TerrainRules, Tile};

const SAND: u16 = 53;
const BOOK: u16 = 50;

fn is_any_sand(block: u16) -> bool {
    matches!(block, SAND | 112 | 116 | 234)
}

/// One spot on a landscape.
pub struct SpotTiles<'a> {
    pub land: &'a Landscape,
    pub world: &'a World,
    pub switches: &'a Switches,
    pub terrain_rules: &'a TerrainRules,
    pub screens: &'a Screens,
    pub x: i32,
    pub y: i32,
}

impl SpotTiles<'_> {
    pub fn is(&self, word: TerrainWord) -> bool {
        let &Self { land, x, y, .. } = self;
        let is_full = |column, row| land.at(column, row).is_full_block();
        let has_house_wall = |row| self.terrain_rules.is_house_wall(land.at(x, row));
        match word {
            TerrainWord::SeaBed => self.is_sea_bed(),
            TerrainWord::Water => {
                land.at(x, y - 1).liquid() == Some(Liquid::Water)
                    && land.at(x, y - 2).liquid().is_some()
            }
            TerrainWord::WaterTop => self.water_top().is_some(),
            TerrainWord::DeepWater => {
                self.water_top().is_some_and(|top| !is_full(x, top + 3) && !is_full(x, top + 4))
            }
            TerrainWord::HouseWallAtWaterTop => {
                self.water_top().is_some_and(|top| has_house_wall(top + 2))
            }
            TerrainWord::HouseWallUnderWaterTop => {
                self.water_top().is_some_and(|top| has_house_wall(top + 4))
            }
            TerrainWord::Buried => self.is_buried(),
            TerrainWord::ThickSand => self.is_inside(10) && self.sand_below() >= 40,
            TerrainWord::GolemRoom => !(x - 1..=x + 1).any(|column| is_full(column, y - 4)),
            TerrainWord::ShipRoom => {
                (20..self.world.width - 20).contains(&x)
                    && y >= 40
                    && !self.tiles(x - 20..=x + 20, y - 40..=y - 10).any(Tile::is_block)
            }
            TerrainWord::StatueRoom => {
                self.tiles(x..=x + 1, y..=y).all(Tile::is_full_or_stairs)
                    && self.tiles(x..=x + 1, y - 3..=y - 1).all(|tile| tile.block().is_none())
            }
            TerrainWord::NearCattail => {
                self.is_inside(31) && land.has_near(Landmark::Cattail, (x, y), (30, 20))
            }
            TerrainWord::NearBook => self.books().first().is_some_and(|&first| first != (0, 0)),
            TerrainWord::BookGlut => self.has_book_glut(),
        }
    }

    fn tiles(
        &self,
        columns: RangeInclusive<i32>,
        rows: RangeInclusive<i32>,
    ) -> impl Iterator<Item = Tile> {
        columns.flat_map(move |x| rows.clone().map(move |y| self.land.at(x, y)))
    }

    /// At least so many tiles from every edge of the world.
    fn is_inside(&self, margin: i32) -> bool {
        (margin..self.world.width - margin).contains(&self.x)
            && (margin..self.world.height - margin).contains(&self.y)
    }

    fn is_sea_bed(&self) -> bool {
        let &Self { world, x, y, .. } = self;
        let row = f64::from(y);
        let Some(footing) = footing_at(self.land, x, y, self.switches) else { return false };
        let is_at_edge = x < 250 || x > world.width - 250;
        (is_at_edge && is_any_sand(footing) && row < world.rock)
            || (world.is_ocean(x) && footing == SAND && row <= world.midline() + 40.0)
    }

    /// The lowest dry row above the spot that has no full block in it or in the two rows below.
    fn water_top(&self) -> Option<i32> {
        let &Self { land, x, y, .. } = self;
        let is_top = |&row: &i32| {
            land.at(x, row).liquid().is_none()
                && !self.tiles(x..=x, row..=row + 2).any(Tile::is_full_block)
        };
        if y > 50 { (y - 49..y).rev().find(is_top) } else { None }
    }

    /// Deep, or walled, or under a strip that is four fifths solid.
    fn is_buried(&self) -> bool {
        let &Self { land, world, x, y, .. } = self;
        let row = f64::from(y);
        let is_roofed = || {
            let left = (x - 60).min(world.width - 121).max(0);
            self.tiles(left..=left + 119, y - 80..=y - 78)
                .filter(|tile| tile.is_full_block())
                .count()
                >= 288
        };
        row > world.surface + 80.0
            || (row >= world.surface / 2.0 && (land.at(x, y).wall() != 0 || is_roofed()))
    }

    /// The sand in up to eight rows from the floor down, unbroken for four tiles each way.
    fn sand_below(&self) -> usize {
        let &Self { land, x, y, .. } = self;
        let is_sand = |column: i32, row: i32| land.at(column, row).block().is_some_and(is_any_sand);
        let beside =
            |row: i32, side: i32| (1..=4).take_while(|step| is_sand(x + side * step, row)).count();
        (y..y + 8)
            .take_while(|&row| is_sand(x, row))
            .map(|row| 1 + beside(row, -1) + beside(row, 1))
            .sum()
    }

    /// The books off every screen in the 32 by 32 tiles round the spot, in reading order, each as its
    /// column and row from the square's corner.
    fn books(&self) -> Vec<(i32, i32)> {
        let &Self { land, x, y, .. } = self;
        if !land.has_near(Landmark::Book, (x, y), (16, 16)) {
            return Vec::new();
        }
        let is_hidden_book = |&(across, down): &(i32, i32)| {
            let (column, row) = (x - 16 + across, y - 16 + down);
            land.at(column, row).block() == Some(BOOK) && !self.screens.show(column, row)
        };
        (0..32)
            .flat_map(|down| (0..32).map(move |across| (across, down)))
            .filter(is_hidden_book)
            .collect()
    }

    /// The game keeps 20 books besides the nearest, and fails on meeting another in a lower row.
    fn has_book_glut(&self) -> bool {
        let mut nearest = i32::MAX;
        let mut spare_rows = Vec::new();
        for (across, down) in self.books() {
            let distance = across * across + down * down;
            if distance < nearest {
                nearest = distance;
            } else {
                spare_rows.push(down);
            }
        }
        spare_rows.get(19).is_some_and(|twentieth| spare_rows.last() > Some(twentieth))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::input::Whole;
    use crate::terraria::game::{Player, Reach};
    use crate::terraria::terrain::TileMap;

    /// `near-book` and `book-glut` at (100, 100), with books at these tiles and a player at this column.
    fn library(books: &[(i32, i32)], player_x: i32) -> [bool; 2] {
        let mut map = TileMap::new(200, 200);
        for (x, y) in (0..200).flat_map(|x| (0..200).map(move |y| (x, y))) {
            map.push(
                if books.contains(&(x, y)) { Tile::AIR.with_block(BOOK, false) } else { Tile::AIR },
                1,
            );
        }
        let players = [Player::at(player_x, 97)];
        let reach =
            Reach { reach_x: Whole(84), reach_y: Whole(52), safe_x: Whole(62), safe_y: Whole(39) };
        let switches = Switches::default();
        let tiles = SpotTiles {
            land: &Landscape::of_world(&Arc::new(map)),
            world: &World::default(),
            switches: &switches,
            terrain_rules: &TerrainRules::default(),
            screens: &Screens::around(&players[0], reach, &players, &switches),
            x: 100,
            y: 100,
        };
        [TerrainWord::NearBook, TerrainWord::BookGlut].map(|word| tiles.is(word))
    }

    #[test]
    fn a_book_counts_in_the_square_and_off_the_screen() {
        assert_eq!(library(&[(115, 115)], 20), [true, false]);
        assert_eq!(library(&[(116, 100)], 20), [false, false]);
        assert_eq!(library(&[(90, 100)], 30), [false, false]);
        assert_eq!(library(&[(84, 84), (100, 100)], 0), [false, false]);
    }

    #[test]
    fn a_glut_needs_a_spare_book_below_the_twentieth() {
        let shelf =
            |length: i32| (90..90 + length).map(|x| (x, 90)).chain([(115, 95)]).collect::<Vec<_>>();
        assert_eq!(library(&shelf(20), 0), [true, false]);
        assert_eq!(library(&shelf(21), 0), [true, true]);
        assert_eq!(library(&shelf(25)[..25], 0), [true, false]);
    }
}
