//! The hex grid: ids, neighbours, distances and latitude.
//!
//! A *plane* is a slice with a value for each tile, and a last one for the void beyond the map's
//! edge. A missing neighbour is that void, so looking one up needs no test.

use std::ops::Range;

use super::padded::Padded;

/// `y * width + x`, with row 0 southernmost.
pub type TileId = u32;

/// The two latitude bands of the sea phases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    High,
    Low,
}

/// One of a tile's six sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    East,
    SouthEast,
    SouthWest,
    West,
    NorthWest,
    NorthEast,
}

impl Side {
    /// Clockwise from the east, as [`Grid::around`] lists neighbours.
    pub const ALL: [Self; 6] = [
        Self::East,
        Self::SouthEast,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::NorthEast,
    ];

    /// The next side clockwise.
    pub fn clockwise(self) -> Self {
        match self {
            Self::East => Self::SouthEast,
            Self::SouthEast => Self::SouthWest,
            Self::SouthWest => Self::West,
            Self::West => Self::NorthWest,
            Self::NorthWest => Self::NorthEast,
            Self::NorthEast => Self::East,
        }
    }

    pub fn opposite(self) -> Self {
        self.clockwise().clockwise().clockwise()
    }

    /// The column and row one step this way, which may lie off the map.
    pub fn step(self, x: isize, y: isize) -> (isize, isize) {
        let east = x + (y & 1);
        match self {
            Self::East => (x + 1, y),
            Self::SouthEast => (east, y - 1),
            Self::SouthWest => (east - 1, y - 1),
            Self::West => (x - 1, y),
            Self::NorthWest => (east - 1, y + 1),
            Self::NorthEast => (east, y + 1),
        }
    }
}

/// The shape of a map. Odd rows sit half a hex east; columns may wrap, and rows never do.
#[derive(Debug)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    /// By tile, then by side. The void's neighbours are the void.
    neighbours: Vec<[TileId; 6]>,
}

impl Grid {
    /// A wrapping grid must be at least three tiles wide.
    pub fn new(width: usize, height: usize, wraps: bool) -> Self {
        let mut grid = Self { width, height, wraps, neighbours: Vec::new() };
        let mut neighbours = Vec::with_capacity(grid.tiles() + 1);
        for y in 0..height as isize {
            for x in 0..width as isize {
                neighbours.push(Side::ALL.map(|side| {
                    let (x, y) = side.step(x, y);
                    grid.at(x, y) as TileId
                }));
            }
        }
        neighbours.push([grid.void() as TileId; 6]);
        grid.neighbours = neighbours;
        grid
    }

    pub fn tiles(&self) -> usize {
        self.width * self.height
    }

    /// The id of everything off the map: one past the last tile.
    pub fn void(&self) -> usize {
        self.tiles()
    }

    /// A plane with one value throughout.
    pub fn plane<T: Clone>(&self, value: T) -> Vec<T> {
        vec![value; self.tiles() + 1]
    }

    /// The tile at a column and row, after wrapping; or the void.
    pub fn at(&self, x: isize, y: isize) -> usize {
        let columns = 0..self.width as isize;
        let x = if self.wraps && !columns.contains(&x) { x.rem_euclid(columns.end) } else { x };
        if columns.contains(&x) && (0..self.height as isize).contains(&y) {
            y as usize * self.width + x as usize
        } else {
            self.void()
        }
    }

    /// A tile's column and row.
    pub fn position(&self, tile: usize) -> (usize, usize) {
        // Dividing 32 bits is several times faster than dividing 64.
        let y = (tile as u32 / self.width as u32) as usize;
        (tile - y * self.width, y)
    }

    /// The layout in which neighbours lie at fixed offsets.
    pub fn padded(&self) -> Padded {
        Padded::new(self.width, self.height, self.wraps)
    }

    /// A tile's index in [`Self::padded`].
    pub fn cell(&self, tile: usize) -> u32 {
        let (x, y) = self.position(tile);
        self.padded().cell(x, y) as u32
    }

    /// The tiles of a row.
    pub fn row(&self, y: usize) -> Range<usize> {
        y * self.width..(y + 1) * self.width
    }

    #[inline(always)]
    pub fn around(&self, tile: usize) -> [usize; 6] {
        self.neighbours[tile].map(|id| id as usize)
    }

    #[inline(always)]
    pub fn neighbour(&self, tile: usize, side: Side) -> usize {
        self.neighbours[tile][side as usize] as usize
    }

    /// Calls `visit` with each stretch of a row that lies within `radius` steps of `tile`. No tile
    /// comes twice, however narrow the map.
    #[inline]
    pub fn visit_disc(&self, tile: usize, radius: usize, mut visit: impl FnMut(Range<usize>)) {
        let (x, y) = self.position(tile);
        let width = self.width as isize;
        for row in y.saturating_sub(radius)..self.height.min(y + radius + 1) {
            let length = (2 * radius + 1 - row.abs_diff(y)) as isize;
            // In half tiles, because odd rows are shifted.
            let centre = (2 * x + y % 2) as isize - (row % 2) as isize;
            let west = (centre - length + 1) >> 1;
            let east = west + length;
            let first = row * self.width;
            let mut visit_columns =
                |from: isize, to: isize| visit(first + from as usize..first + to as usize);
            if !self.wraps || (west >= 0 && east <= width) {
                visit_columns(west.max(0), east.min(width));
            } else if length >= width {
                visit_columns(0, width);
            } else {
                visit_columns(west.rem_euclid(width), width);
                visit_columns(0, east.rem_euclid(width));
            }
        }
    }

    /// Marks the tiles within `radius` steps of `tile`.
    pub fn mark_disc(&self, marks: &mut [bool], tile: usize, radius: usize) {
        self.visit_disc(tile, radius, |stretch| marks[stretch].fill(true));
    }

    /// The plane that holds, for each tile, its six neighbours' values combined.
    pub fn combine_neighbours<T: Copy>(&self, plane: &[T], combine: impl Fn(T, T) -> T) -> Vec<T> {
        let padded = self.padded();
        let void = plane[self.void()];
        let combined = padded.combine_neighbours(&padded.pad(plane, void), combine);
        let mut result = Vec::with_capacity(plane.len());
        for y in 0..self.height {
            result.extend_from_slice(&combined[padded.row(y)]);
        }
        result.push(void);
        result
    }

    /// The plane of tiles that have a marked neighbour.
    pub fn beside(&self, marks: &[bool]) -> Vec<bool> {
        self.combine_neighbours(marks, |a, b| a | b)
    }

    /// The plane of tiles within `radius` steps of a marked one.
    pub fn within(&self, marks: &[bool], radius: usize) -> Vec<bool> {
        let mut marks = marks.to_vec();
        for _ in 0..radius {
            let beside = self.beside(&marks);
            for (mark, beside) in marks.iter_mut().zip(beside) {
                *mark |= beside;
            }
        }
        marks
    }

    /// Twice the number of rows between row `y` and the equator, which may lie between two rows.
    pub fn half_rows_from_equator(&self, y: usize) -> usize {
        self.height.abs_diff(2 * y)
    }

    /// Row 0, the equator and the gap from 35 to 35.1 percent are in neither band.
    pub fn band(&self, y: usize) -> Option<Band> {
        match self.half_rows_from_equator(y) as f64 / self.height as f64 * 100.0 {
            percent if percent > 35.1 && percent < 100.0 => Some(Band::High),
            percent if percent > 0.0 && percent < 35.0 => Some(Band::Low),
            _ => None,
        }
    }
}

/// The plane of tiles whose value passes a test.
pub fn marks<T: Copy>(plane: &[T], test: impl Fn(T) -> bool) -> Vec<bool> {
    plane.iter().map(|&value| test(value)).collect()
}

/// Those of the first `tiles` ids that pass a test.
///
/// The test is made on all tiles first, which the compiler can do sixteen at a time. Stretches where
/// none passes are then skipped, and the rest are listed with no branch to mispredict.
#[inline(always)]
pub fn tiles_where(tiles: usize, test: impl Fn(usize) -> bool) -> Vec<TileId> {
    let mut passes = vec![false; tiles.next_multiple_of(STRETCH)];
    for (tile, passes) in passes[..tiles].iter_mut().enumerate() {
        *passes = test(tile);
    }
    list_marked(&passes)
}

const STRETCH: usize = 16;

fn list_marked(marks: &[bool]) -> Vec<TileId> {
    let mut list = Vec::with_capacity(marks.len());
    for (first, marks) in (0..).step_by(STRETCH).zip(marks.as_chunks::<STRETCH>().0) {
        if *marks != [false; STRETCH] {
            let mut slots = [0; STRETCH];
            let mut filled = 0;
            for (tile, &is_marked) in (first..).zip(marks) {
                slots[filled % STRETCH] = tile;
                filled += usize::from(is_marked);
            }
            let length = list.len() + filled;
            list.extend_from_slice(&slots);
            list.truncate(length);
        }
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPES: [(usize, usize, bool); 5] =
        [(11, 8, true), (11, 8, false), (3, 7, true), (1, 1, false), (6, 5, true)];

    #[test]
    fn odd_rows_sit_east_and_only_columns_wrap() {
        let grid = Grid::new(4, 3, true);
        assert_eq!(grid.around(0), [1, 12, 12, 3, 7, 4]);
        assert_eq!(grid.around(7), [4, 0, 3, 6, 11, 8]);
        assert_eq!(Grid::new(4, 3, false).around(7), [12, 12, 3, 6, 11, 12]);
    }

    #[test]
    fn a_cell_knows_its_tile() {
        for (width, height, wraps) in SHAPES {
            let grid = Grid::new(width, height, wraps);
            for tile in 0..grid.tiles() {
                assert_eq!(grid.padded().position(grid.cell(tile) as usize), grid.position(tile));
            }
        }
    }

    #[test]
    fn whole_planes_combine_as_single_tiles_do() {
        for (width, height, wraps) in SHAPES {
            let grid = Grid::new(width, height, wraps);
            let plane: Vec<usize> = (0..=grid.tiles()).map(|tile| tile * tile).collect();
            let sums = grid.combine_neighbours(&plane, |a, b| a + b);
            for (tile, &sum) in sums[..grid.tiles()].iter().enumerate() {
                let expected: usize = grid.around(tile).iter().map(|&other| plane[other]).sum();
                assert_eq!(sum, expected, "tile {tile} of {width} x {height}");
            }
        }
    }

    #[test]
    fn a_disc_holds_each_tile_within_so_many_steps_once() {
        for (width, height, wraps) in SHAPES {
            let grid = Grid::new(width, height, wraps);
            for (tile, radius) in (0..grid.tiles()).flat_map(|tile| (0..5).map(move |r| (tile, r)))
            {
                let mut centre = grid.plane(false);
                centre[tile] = true;
                let expected: Vec<u8> =
                    grid.within(&centre, radius).into_iter().map(u8::from).collect();
                let mut visits = grid.plane(0);
                grid.visit_disc(tile, radius, |stretch| {
                    for other in stretch {
                        visits[other] += 1;
                    }
                });
                assert_eq!(visits, expected, "tile {tile}, radius {radius}, {width} x {height}");
            }
        }
    }
}
