//! The hex grid: ids, neighbours, latitude and connected areas.

/// `y * width + x`, with row 0 southernmost.
pub type TileId = u32;

/// The two latitude bands of the sea phases, in the order they are swept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    High,
    Low,
}

#[derive(Debug)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    /// In order round the tile. A missing neighbour is [`Self::void`].
    neighbours: Vec<[TileId; 6]>,
}

impl Grid {
    /// Odd rows sit half a hex east. A wrapping grid must be at least three tiles wide.
    pub fn new(width: usize, height: usize, wraps: bool) -> Self {
        let id = |x: isize, y: isize| {
            let x = if wraps { x.rem_euclid(width as isize) } else { x };
            let inside = (0..width as isize).contains(&x) && (0..height as isize).contains(&y);
            (if inside { y as usize * width + x as usize } else { width * height }) as TileId
        };
        let around = |tile: usize| {
            let (x, y) = ((tile % width) as isize, (tile / width) as isize);
            let (west, east) = (x - 1 + y % 2, x + y % 2);
            [
                id(x + 1, y),
                id(east, y + 1),
                id(west, y + 1),
                id(x - 1, y),
                id(west, y - 1),
                id(east, y - 1),
            ]
        };
        Self { width, height, wraps, neighbours: (0..width * height).map(around).collect() }
    }

    pub fn tiles(&self) -> usize {
        self.neighbours.len()
    }

    /// One past the last tile. Arrays by tile have a spare entry for it, so lookups need no test.
    pub fn void(&self) -> usize {
        self.tiles()
    }

    #[inline(always)]
    pub fn around(&self, tile: usize) -> [usize; 6] {
        self.neighbours[tile].map(|id| id as usize)
    }

    pub fn position(&self, tile: usize) -> (usize, usize) {
        (tile % self.width, tile / self.width)
    }

    /// From 0 at the equator to 1 at the poles.
    pub fn latitude(&self, y: usize) -> f64 {
        let half = self.height as f64 / 2.0;
        (half - y as f64).abs() / half
    }

    /// Row 0, the equator and the gap from 35 to 35.1 percent are in neither band.
    pub fn band(&self, y: usize) -> Option<Band> {
        match self.latitude(y) * 100.0 {
            percent if percent > 35.1 && percent < 100.0 => Some(Band::High),
            percent if percent > 0.0 && percent < 35.0 => Some(Band::Low),
            _ => None,
        }
    }
}

/// The connected areas among some of a grid's tiles.
#[derive(Clone, Debug, Default)]
pub struct Areas {
    /// The members, area after area.
    tiles: Vec<TileId>,
    ends: Vec<usize>,
    unseen: Vec<bool>,
}

impl Areas {
    pub fn find(&mut self, grid: &Grid, is_member: impl Iterator<Item = bool>) {
        self.unseen.clear();
        self.unseen.extend(is_member.take(grid.tiles()).chain([false]));
        self.tiles.resize(grid.tiles() + 1, 0);
        self.ends.clear();
        let (tiles, unseen) = (&mut self.tiles[..], &mut self.unseen[..]);
        let (mut next, mut end) = (0, 0);
        for start in 0..grid.tiles() {
            if !std::mem::take(&mut unseen[start]) {
                continue;
            }
            tiles[end] = start as TileId;
            end += 1;
            while next < end {
                for neighbour in grid.around(tiles[next] as usize) {
                    // Writing always and counting only the unseen avoids an unpredictable branch.
                    tiles[end] = neighbour as TileId;
                    end += usize::from(std::mem::take(&mut unseen[neighbour]));
                }
                next += 1;
            }
            self.ends.push(end);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[TileId]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.tiles[start..end])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_rows_sit_east_and_only_columns_wrap() {
        let grid = Grid::new(4, 3, true);
        assert_eq!(grid.around(0), [1, 4, 7, 3, 12, 12]);
        assert_eq!(grid.around(7), [4, 8, 11, 6, 3, 0]);
        assert_eq!(Grid::new(4, 3, false).around(7), [12, 12, 11, 6, 3, 12]);
    }
}
