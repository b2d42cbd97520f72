//! A second numbering of the tiles, in which every tile's neighbours lie at the same six offsets.
//!
//! Rows are laid end to end with spare cells between them, and each pair of rows starts one cell
//! earlier to undo the shift of odd rows. A pass over the whole map is then one flat loop, which
//! the compiler turns into vector instructions.

use std::ops::Range;

/// The layout for a grid. An index into it is a *cell*.
#[derive(Clone, Copy, Debug, Default)]
pub struct Padded {
    /// In 16 bits, so that the compiler knows that offsets made from it cannot overflow.
    width: u16,
    height: usize,
    wraps: bool,
}

impl Padded {
    pub fn new(width: usize, height: usize, wraps: bool) -> Self {
        Self { width: width as u16, height, wraps }
    }

    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// A cell's neighbours are 1, `stride - 1` and `stride` before and after it. At least two
    /// spare cells part one row from the next.
    pub fn stride(&self) -> usize {
        self.width() + 3
    }

    /// How many cells there are, the spare ones included.
    pub fn cells(&self) -> usize {
        ((self.height + 2) * self.stride() + 4).next_multiple_of(32)
    }

    /// A cell that is no tile and no copy of one, and has no tile beside it.
    pub fn spare_cell(&self) -> usize {
        self.cells() - 1
    }

    /// The cell of a column and row.
    pub fn cell(&self, x: usize, y: usize) -> usize {
        (y + 1) * self.stride() - y / 2 + 1 + x
    }

    /// The column and row of a tile's cell.
    pub fn position(&self, cell: usize) -> (usize, usize) {
        let y = (2 * (cell - self.cell(0, 0)) as u32 / (2 * self.stride() as u32 - 1)) as usize;
        (cell - self.cell(0, y), y)
    }

    /// The cells of a row's tiles.
    pub fn row(&self, y: usize) -> Range<usize> {
        self.cell(0, y)..self.cell(self.width(), y)
    }

    /// The cells for these tiles' values. On a wrapping map each row gets a copy of its far end
    /// on either side; other spare cells hold `spare`.
    pub fn pad<T: Copy>(&self, tiles: &[T], spare: T) -> Vec<T> {
        let mut cells = vec![spare; self.cells()];
        for (y, values) in tiles.chunks_exact(self.width()).take(self.height).enumerate() {
            let row = self.row(y);
            if self.wraps {
                cells[row.start - 1] = values[self.width() - 1];
                cells[row.end] = values[0];
            }
            cells[row].copy_from_slice(values);
        }
        cells
    }

    /// For each cell that has six neighbours, their values combined.
    pub fn combine_neighbours<T: Copy>(&self, cells: &[T], combine: impl Fn(T, T) -> T) -> Vec<T> {
        let stride = self.stride();
        let mut combined = cells.to_vec();
        let inner = &mut combined[stride..cells.len() - stride];
        let [a, b, c, d, e, f] = self.shifted(cells, inner.len());
        for (cell, result) in inner.iter_mut().enumerate() {
            let below = combine(a[cell], b[cell]);
            let level = combine(c[cell], d[cell]);
            let above = combine(e[cell], f[cell]);
            *result = combine(combine(below, level), above);
        }
        combined
    }

    /// The values of a tile's six neighbours.
    #[inline(always)]
    pub fn around<T: Copy>(&self, cells: &[T], cell: usize) -> [T; 6] {
        let stride = self.stride();
        let near = &cells[cell - stride..][..=2 * stride];
        [
            near[0],
            near[1],
            near[stride - 1],
            near[stride + 1],
            near[2 * stride - 1],
            near[2 * stride],
        ]
    }

    /// Six views of `length` cells, whose first entries are the neighbours of cell `stride`.
    #[inline(always)]
    pub fn shifted<'a, T>(&self, cells: &'a [T], length: usize) -> [&'a [T]; 6] {
        let stride = self.stride();
        let view = |start: usize| &cells[start..][..length];
        [
            view(0),
            view(1),
            view(stride - 1),
            view(stride + 1),
            view(2 * stride - 1),
            view(2 * stride),
        ]
    }
}
