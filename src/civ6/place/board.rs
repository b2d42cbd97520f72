//! The resources on a map, and how crowded each tile is.

use crate::civ6::map::{Grid, TileId};
use crate::civ6::vocabulary::Class;

/// A tile's neighbours with any resource (bits 0 to 2), whether it holds one itself (bit 3), and
/// its neighbours with a luxury (4 to 6) or a strategic (8 to 10). One addition updates them all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell(u16);

impl Cell {
    pub const OCCUPIED: usize = 8;

    fn neighbour(class: Class) -> u16 {
        1 + [1 << 4, 1 << 8, 0][class as usize]
    }

    /// The neighbours that hold a resource; [`Self::OCCUPIED`] more if this tile holds one.
    #[inline(always)]
    pub fn crowding(self) -> usize {
        usize::from(self.0 & 15)
    }

    pub fn is_free(self) -> bool {
        self.crowding() < Self::OCCUPIED
    }

    pub fn luxuries(self) -> u32 {
        u32::from(self.0 >> 4 & 7)
    }

    pub fn strategics(self) -> u32 {
        u32::from(self.0 >> 8 & 7)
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
    /// The void's cell collects every edge's additions and means nothing.
    pub cells: Vec<Cell>,
    /// By tile: the resource, or [`Self::EMPTY`].
    pub resources: Vec<u8>,
    /// In the order placed: luxuries, then strategics, then bonus resources.
    pub deposits: Vec<Deposit>,
}

impl Board {
    pub const EMPTY: u8 = u8::MAX;

    pub fn clear(&mut self, grid: &Grid) {
        self.cells.clear();
        self.cells.resize(grid.tiles() + 1, Cell::default());
        self.resources.clear();
        self.resources.resize(grid.tiles() + 1, Self::EMPTY);
        self.deposits.clear();
    }

    #[inline]
    pub fn put(&mut self, grid: &Grid, deposit: Deposit) {
        let (tile, cells) = (deposit.tile as usize, &mut self.cells[..]);
        cells[tile].0 |= Cell::OCCUPIED as u16;
        for neighbour in grid.around(tile) {
            cells[neighbour].0 = cells[neighbour].0.wrapping_add(Cell::neighbour(deposit.class));
        }
        self.resources[tile] = deposit.resource;
        self.deposits.push(deposit);
    }

    /// Neighbours that hold the same resource.
    #[inline]
    pub fn twins(&self, grid: &Grid, deposit: Deposit) -> u32 {
        grid.around(deposit.tile as usize)
            .into_iter()
            .map(|neighbour| u32::from(self.resources[neighbour] == deposit.resource))
            .sum()
    }

    pub fn free_among(&self, tiles: &[TileId]) -> usize {
        tiles.iter().filter(|&&tile| self.cells[tile as usize].is_free()).count()
    }
}
