//! The resources on a map, and how crowded each tile is.

use crate::civ6::map::{Grid, TileId};
use crate::civ6::vocabulary::Class;

/// All about one tile in a word, so that one addition updates every count. From the lowest, in
/// fields of four bits: its neighbours with any resource (and 8 more if it holds one itself), with
/// a luxury, with a strategic, and with its own resource. The top byte is that resource plus 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell(u32);

impl Cell {
    pub const OCCUPIED: usize = 8;
    const LUXURIES: u32 = 4;
    const STRATEGICS: u32 = 8;
    const TWINS: u32 = 12;
    const RESOURCE: u32 = 24;

    /// The neighbours that hold a resource; [`Self::OCCUPIED`] more if this tile holds one.
    #[inline(always)]
    pub fn crowding(self) -> usize {
        self.0 as usize & 15
    }

    pub fn is_free(self) -> bool {
        self.crowding() < Self::OCCUPIED
    }

    pub fn luxuries(self) -> u32 {
        self.0 >> Self::LUXURIES & 7
    }

    pub fn strategics(self) -> u32 {
        self.0 >> Self::STRATEGICS & 7
    }

    pub fn twins(self) -> u32 {
        self.0 >> Self::TWINS & 7
    }

    /// 0 for none, else the resource plus 1.
    pub fn label(self) -> u8 {
        (self.0 >> Self::RESOURCE) as u8
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Deposit {
    pub tile: TileId,
    pub resource: u8,
    pub class: Class,
}

#[derive(Default)]
pub struct Board {
    /// The void's cell means nothing, but never has a label.
    pub cells: Vec<Cell>,
    /// In the order placed: luxuries, then strategics, then bonus resources.
    pub deposits: Vec<Deposit>,
}

impl Board {
    pub fn clear(&mut self, grid: &Grid) {
        self.cells.clear();
        self.cells.resize(grid.tiles() + 1, Cell::default());
        self.deposits.clear();
    }

    pub fn put(&mut self, grid: &Grid, tiles: &[TileId], resource: usize, class: Class) {
        let (cells, label) = (&mut self.cells[..], resource as u8 + 1);
        let one_more = 1 + [1 << Cell::LUXURIES, 1 << Cell::STRATEGICS, 0][class as usize];
        for &tile in tiles {
            let mut twins = 0;
            for neighbour in grid.around(tile as usize) {
                let cell = &mut cells[neighbour];
                let twin = u32::from(cell.label() == label) << Cell::TWINS;
                cell.0 += one_more + twin;
                twins += twin;
            }
            cells[tile as usize].0 +=
                Cell::OCCUPIED as u32 + twins + (u32::from(label) << Cell::RESOURCE);
        }
        self.deposits.extend(tiles.iter().map(|&tile| Deposit {
            tile,
            resource: resource as u8,
            class,
        }));
    }

    /// Takes a resource off its tile after the last phase, when crowding no longer matters.
    pub fn lift(&mut self, grid: &Grid, tile: usize) {
        let label = self.cells[tile].label();
        self.cells[tile].0 -= u32::from(label) << Cell::RESOURCE;
        for neighbour in grid.around(tile) {
            self.cells[neighbour].0 -=
                u32::from(self.cells[neighbour].label() == label) << Cell::TWINS;
        }
    }

    pub fn of_class(&self, class: Class) -> &[Deposit] {
        &self.deposits[self.deposits.partition_point(|deposit| deposit.class < class)
            ..self.deposits.partition_point(|deposit| deposit.class <= class)]
    }

    pub fn free_among(&self, tiles: &[TileId]) -> usize {
        tiles.iter().filter(|&&tile| self.cells[tile as usize].is_free()).count()
    }
}
