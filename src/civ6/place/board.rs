//! The resources on a map, and how crowded each tile is.

use crate::civ6::map::{Grid, Padded};
use crate::civ6::vocabulary::Class;

/// A tile's index in the [`Padded`] layout.
pub type Cell = u32;

/// The game's `a` for every cell: how many of its neighbours hold a resource.
///
/// A cell's byte holds, from the top: whether the tile holds a resource itself, that count, and
/// two flags. So a lower byte is a less crowded tile, and one comparison finds those with no
/// neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Crowding<'a>(&'a [u8]);

/// On a wrapping map: the first or last tile of a row, which has a copy beyond the other end.
const WEST_END: u8 = 1;
const EAST_END: u8 = 2;
const NEIGHBOUR: u8 = 4;
const OCCUPIED: u8 = 8 * NEIGHBOUR;

impl Crowding<'_> {
    /// From 0 to 6 on a free tile, and 8 or more on any other.
    #[inline(always)]
    pub fn level(self, cell: Cell) -> u8 {
        self.0[cell as usize] / NEIGHBOUR
    }

    #[inline(always)]
    pub fn is_free(self, cell: Cell) -> bool {
        self.0[cell as usize] < OCCUPIED
    }

    #[inline(always)]
    pub fn is_free_and_at_least(self, cell: Cell, level: u8) -> bool {
        // Bytes below the range wrap round to above it, so one comparison does.
        self.0[cell as usize].wrapping_sub(level * NEIGHBOUR) < OCCUPIED - level * NEIGHBOUR
    }

    /// How many neighbours hold a resource, whether or not this tile does.
    #[inline(always)]
    pub fn neighbours(self, cell: Cell) -> u8 {
        self.0[cell as usize] % OCCUPIED / NEIGHBOUR
    }
}

/// What a resource adds to the sum over a tile's neighbours: luxuries are counted in the lowest
/// three bits, and strategics in the next three.
pub fn class_weight(class: Class) -> u8 {
    match class {
        Class::Luxury => 1,
        Class::Strategic => 8,
        Class::Bonus => 0,
    }
}

/// One resource on some cells, as placed in one go.
#[derive(Clone, Copy, Debug)]
struct Batch {
    resource: u8,
    /// Where its cells end in [`Board::deposits`].
    end: usize,
}

/// Every resource on a map.
#[derive(Default)]
pub struct Board {
    pub layout: Padded,
    /// By cell.
    crowding: Vec<u8>,
    /// By cell: 0 for none, or else the resource's index plus 1.
    pub labels: Vec<u8>,
    /// By cell: the [`class_weight`] of its resource.
    pub class_weights: Vec<u8>,
    /// The cells that were given a resource, in order.
    deposits: Vec<Cell>,
    batches: Vec<Batch>,
}

impl Board {
    pub fn clear(&mut self, grid: &Grid) {
        self.layout = grid.padded();
        let cells = self.layout.cells();
        self.crowding.clear();
        self.crowding.resize(cells, 0);
        if grid.wraps {
            for row in (0..grid.height).map(|y| self.layout.row(y)) {
                self.crowding[row.start] = WEST_END;
                self.crowding[row.end - 1] = EAST_END;
            }
        }
        for plane in [&mut self.labels, &mut self.class_weights] {
            plane.clear();
            plane.resize(cells, 0);
        }
        self.deposits.clear();
        self.batches.clear();
    }

    /// Puts a resource on free cells.
    #[inline]
    pub fn put(&mut self, cells: &[Cell], resource: usize, class: Class) {
        self.write::<true>(cells, resource as u8 + 1, class_weight(class));
        self.deposits.extend_from_slice(cells);
        let batch = Batch { resource: resource as u8, end: self.deposits.len() };
        match self.batches.last_mut() {
            Some(last) if last.resource == batch.resource => *last = batch,
            _ => self.batches.push(batch),
        }
    }

    /// Takes the resource off a cell that has one.
    pub fn lift(&mut self, cell: Cell) {
        if let Some(deposit) = self.deposits.iter().position(|&deposit| deposit == cell) {
            self.lift_deposit(deposit);
        }
    }

    /// The same for the cell at this place in [`Self::deposits`].
    pub fn lift_deposit(&mut self, deposit: usize) {
        let cell = std::mem::replace(&mut self.deposits[deposit], self.layout.spare_cell() as Cell);
        self.write::<false>(&[cell], 0, 0);
    }

    #[inline(always)]
    fn write<const IS_ADDED: bool>(&mut self, cells: &[Cell], label: u8, class_weight: u8) {
        let stride = self.layout.stride();
        let width = self.layout.width();
        let crowding = &mut self.crowding[..];
        let labels = &mut self.labels[..crowding.len()];
        let class_weights = &mut self.class_weights[..crowding.len()];
        for cell in cells.iter().map(|&cell| cell as usize) {
            let flags = crowding[cell] & (WEST_END | EAST_END);
            labels[cell] = label;
            class_weights[cell] = class_weight;
            crowd::<IS_ADDED>(crowding, cell, stride);
            if flags != 0 {
                let copy = if flags == WEST_END { cell + width } else { cell - width };
                labels[copy] = label;
                class_weights[copy] = class_weight;
                crowd::<IS_ADDED>(crowding, copy, stride);
            }
        }
    }

    pub fn crowding(&self) -> Crowding<'_> {
        Crowding(&self.crowding)
    }

    pub fn resource_at(&self, cell: Cell) -> Option<usize> {
        usize::from(self.labels[cell as usize]).checked_sub(1)
    }

    /// The cells that were given a resource, in order. Where it has been lifted since, the entry
    /// is [`Padded::spare_cell`].
    pub fn deposits(&self) -> &[Cell] {
        &self.deposits
    }

    /// [`Self::deposits`] in stretches of one resource, each with its index.
    pub fn batches(&self) -> impl Iterator<Item = (usize, &[Cell])> {
        let mut start = 0;
        self.batches.iter().map(move |batch| {
            let cells = &self.deposits[start..batch.end];
            start = batch.end;
            (usize::from(batch.resource), cells)
        })
    }

    /// How many of a cell's neighbours hold the resource that it holds.
    #[inline(always)]
    pub fn twins(&self, cell: Cell) -> u8 {
        let label = self.labels[cell as usize];
        let neighbours = self.layout.around(&self.labels, cell as usize);
        neighbours.into_iter().map(|other| u8::from(other == label)).sum()
    }

    pub fn free_among(&self, cells: &[Cell]) -> usize {
        cells.iter().filter(|&&cell| self.crowding().is_free(cell)).count()
    }
}

/// Counts a resource at its own cell and at the six round it, or takes it off those counts.
#[inline(always)]
fn crowd<const IS_ADDED: bool>(crowding: &mut [u8], cell: usize, stride: usize) {
    const PAIR: u32 = u32::from_le_bytes([NEIGHBOUR, NEIGHBOUR, 0, 0]);
    const OWN_ROW: u32 = u32::from_le_bytes([NEIGHBOUR, OCCUPIED, NEIGHBOUR, 0]);
    let near = &mut crowding[cell - stride..][..2 * stride + 3];
    for (start, change) in [(0, PAIR), (stride - 1, OWN_ROW), (2 * stride - 1, PAIR)] {
        // No count overflows its byte, so one addition serves a row's cells together.
        let row = near[start..].first_chunk_mut().expect("the layout has spare cells at its end");
        let old = u32::from_le_bytes(*row);
        *row = if IS_ADDED { old + change } else { old - change }.to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Draw, stream};

    #[test]
    fn crowding_and_twins_are_those_of_the_grid_across_the_seam() {
        let mut stream = stream(1, 0);
        for (width, height, wraps) in [(7, 6, true), (7, 5, false), (3, 4, true), (1, 1, false)] {
            let grid = Grid::new(width, height, wraps);
            let mut board = Board::default();
            board.clear(&grid);
            let mut plain: Vec<Option<usize>> = grid.plane(None);
            for _ in 0..300 {
                let tile = stream.below(grid.tiles());
                plain[tile] = plain[tile].xor(Some(stream.below(2)));
                match plain[tile] {
                    Some(resource) => board.put(&[grid.cell(tile)], resource, Class::Luxury),
                    None => board.lift(grid.cell(tile)),
                }
                for tile in 0..grid.tiles() {
                    let cell = grid.cell(tile);
                    let around = grid.around(tile).map(|other| plain[other]);
                    let crowding = board.crowding();
                    assert_eq!(board.resource_at(cell), plain[tile], "tile {tile}");
                    assert_eq!(crowding.is_free(cell), plain[tile].is_none(), "tile {tile}");
                    assert_eq!(
                        usize::from(crowding.neighbours(cell)),
                        around.iter().flatten().count()
                    );
                    let twins = around.iter().filter(|&&other| other == plain[tile]).count();
                    assert!(
                        plain[tile].is_none() || usize::from(board.twins(cell)) == twins,
                        "{twins}"
                    );
                }
            }
        }
    }
}
