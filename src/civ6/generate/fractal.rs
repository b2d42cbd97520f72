//! The game's noise: heights on a lattice, made by midpoint displacement and stretched over the map.
//!
//! A recipe seldom uses a height itself. It asks for a *level*, the height that so many percent
//! of the lattice lie under, so that the share of land or hills is much the same on every map.

use rand::Rng;

use crate::random::Stream;

/// How many cells a field has, whatever the size of the map.
#[derive(Clone, Copy, Debug)]
pub enum Resolution {
    /// 64 by 32.
    Coarse,
    /// 128 by 64.
    Fine,
}

/// What happens at a field's borders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Plain,
    /// The last column is the first.
    Wrapped,
    /// All four borders are pulled down to 0.
    Sunken,
}

/// Heights from 0 to 255 at the corners of a lattice of cells.
pub struct Field {
    /// In cells. Each row has one point more, and there is one row more.
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) heights: Vec<u8>,
}

impl Field {
    /// `grain`, from 0 to 5, cuts the field into 2^(grain + 1) by 2^grain blocks with random
    /// corners: the higher it is, the smaller the shapes.
    pub fn new(resolution: Resolution, grain: u32, edges: Edges, stream: &mut Stream) -> Self {
        let rows = match resolution {
            Resolution::Coarse => 32,
            Resolution::Fine => 64,
        };
        let mut field = Self::random(2 << grain, 1 << grain, stream);
        let mut spread = 128;
        while field.rows < rows {
            match edges {
                Edges::Plain => {}
                Edges::Wrapped => field.wrap(),
                Edges::Sunken => field.sink_borders(),
            }
            field = field.halved(spread, stream);
            spread /= 2;
        }
        if edges == Edges::Wrapped {
            field.wrap();
        }
        field
    }

    fn random(columns: usize, rows: usize, stream: &mut Stream) -> Self {
        let mut heights = vec![0; (columns + 1) * (rows + 1)];
        stream.fill_bytes(&mut heights);
        Self { columns, rows, heights }
    }

    fn row(&self, y: usize) -> &[u8] {
        &self.heights[y * (self.columns + 1)..][..self.columns + 1]
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.heights.chunks_exact_mut(self.columns + 1)
    }

    fn wrap(&mut self) {
        let last = self.columns;
        for row in self.rows_mut() {
            row[last] = row[0];
        }
    }

    fn sink_borders(&mut self) {
        let last_column = self.columns;
        let last_row = self.rows;
        for (y, row) in self.rows_mut().enumerate() {
            if y == 0 || y == last_row {
                row.fill(0);
            }
            row[0] = 0;
            row[last_column] = 0;
        }
    }

    /// The field with half the spacing. Each new point is the mean of the two or four old ones
    /// round it, moved by one of `spread` offsets centred on 0. `spread` is a power of two.
    fn halved(&self, spread: u8, stream: &mut Stream) -> Self {
        let displaced = |mean: u16, random: u8| {
            let offset = i16::from(random & (spread - 1)) - i16::from(spread / 2);
            (mean as i16 + offset).clamp(0, 255) as u8
        };
        let sum = |a: u8, b: u8| u16::from(a) + u16::from(b);
        let columns = self.columns;
        // Every point starts as the random byte that will displace it.
        let mut finer = Self::random(2 * columns, 2 * self.rows, stream);
        for (y, row) in finer.rows_mut().enumerate() {
            let south = self.row(y / 2);
            let north = self.row(y.div_ceil(2));
            let (pairs, last) = row.as_chunks_mut::<2>();
            let pairs = &mut pairs[..columns];
            if y % 2 == 0 {
                for x in 0..columns {
                    pairs[x] = [south[x], displaced(sum(south[x], south[x + 1]) / 2, pairs[x][1])];
                }
                last[0] = south[columns];
            } else {
                for x in 0..columns {
                    let west = sum(south[x], north[x]);
                    let east = sum(south[x + 1], north[x + 1]);
                    let [on_edge, in_middle] = pairs[x];
                    pairs[x] =
                        [displaced(west / 2, on_edge), displaced((west + east) / 4, in_middle)];
                }
                last[0] = displaced(sum(south[columns], north[columns]) / 2, last[0]);
            }
        }
        finer
    }

    /// Lowers a winding strip near the map's seam, so that an ocean runs from pole to pole.
    /// `grain` is that of the noise which makes it wind.
    pub fn cut_trench(&mut self, grain: u32, stream: &mut Stream) {
        const HALF_WIDTH: isize = 16;
        let course = Self::new(Resolution::Coarse, grain, Edges::Plain, stream);
        let columns = self.columns as isize;
        for (y, row) in self.rows_mut().enumerate() {
            let centre = (isize::from(course.row(y)[course.columns * 3 / 4]) - 128) / 16;
            for offset in 1 - HALF_WIDTH..HALF_WIDTH {
                // The number of columns is a power of two, so the mask wraps.
                let height = &mut row[((centre + offset) & (columns - 1)) as usize];
                *height = (isize::from(*height) * offset.abs() / HALF_WIDTH) as u8;
            }
        }
        self.wrap();
    }

    /// The heights at the tiles of a map or a part of one, in row order: the field is stretched
    /// over it and read between its points.
    pub fn stretched(&self, width: usize, height: usize) -> Vec<u8> {
        /// A place between two points is a fraction with this many bits.
        const BITS: u32 = 12;
        const WHOLE: u32 = 1 << BITS;
        let place = |tile: usize, tiles: usize, cells: usize| {
            let fixed_point = ((tile * cells) << BITS) as u32 / tiles as u32;
            ((fixed_point >> BITS) as u8, fixed_point % WHOLE)
        };
        let places: Vec<_> = (0..width).map(|x| place(x, width, self.columns)).collect();
        let mut heights = Vec::with_capacity(width * height + 1);
        let mut between_rows = [0; 257];
        for y in 0..height {
            let (row, up) = place(y, height, self.rows);
            let south = self.row(row.into());
            let north = self.row(usize::from(row) + 1);
            for ((blend, &south), &north) in between_rows.iter_mut().zip(south).zip(north) {
                *blend = u32::from(south) * (WHOLE - up) + u32::from(north) * up;
            }
            heights.extend(places.iter().map(|&(column, across)| {
                let west = between_rows[usize::from(column)];
                let east = between_rows[usize::from(column) + 1];
                ((west * (WHOLE - across) + east * across) >> (2 * BITS)) as u8
            }));
        }
        heights
    }

    /// The levels of the lattice without its last row and column.
    pub fn levels(&self) -> Levels {
        // Neighbours often share a height; counting them apart keeps the additions independent.
        let mut counts = [[0_u16; 256]; 4];
        for y in 0..self.rows {
            for four in self.row(y).as_chunks::<4>().0 {
                for (counts, &height) in counts.iter_mut().zip(four) {
                    counts[usize::from(height)] += 1;
                }
            }
        }
        let mut points = 0;
        Levels(std::array::from_fn(|height| {
            points += counts.iter().map(|counts| u32::from(counts[height])).sum::<u32>();
            points
        }))
    }
}

/// For each height, how many points of a field are no higher.
pub struct Levels([u32; 256]);

impl Levels {
    /// The game's search stops one percent late: level p is the height p + 1 percent of the way up
    /// the sorted points, and at most 254. Level 100 is 255.
    pub fn at(&self, percent: u32) -> u8 {
        if percent >= 100 {
            return u8::MAX;
        }
        let wanted = (percent + 1) * self.0[255];
        self.0.partition_point(|&points| 100 * points < wanted).min(254) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::stream;

    #[test]
    fn a_level_is_found_one_percent_up_the_sorted_points() {
        let field = Field::new(Resolution::Fine, 3, Edges::Wrapped, &mut stream(1, 0));
        let mut sorted: Vec<u8> = (0..64).flat_map(|y| field.row(y)[..128].to_vec()).collect();
        sorted.sort_unstable();
        for percent in 0..100 {
            let rank = ((percent + 1) * sorted.len()).div_ceil(100) - 1;
            assert_eq!(field.levels().at(percent as u32), sorted[rank].min(254), "level {percent}");
        }
    }

    #[test]
    fn tiles_read_the_field_bilinearly() {
        let field = Field::new(Resolution::Coarse, 2, Edges::Sunken, &mut stream(1, 0));
        for (tile, &height) in field.stretched(84, 54).iter().enumerate() {
            let x = (tile % 84) as f64 / 84.0 * 64.0;
            let y = (tile / 84) as f64 / 54.0 * 32.0;
            let along = |row: &[u8]| {
                f64::from(row[x as usize]) * (1.0 - x.fract())
                    + f64::from(row[x as usize + 1]) * x.fract()
            };
            let exact = along(field.row(y as usize)) * (1.0 - y.fract())
                + along(field.row(y as usize + 1)) * y.fract();
            assert!((-0.05..1.05).contains(&(exact - f64::from(height))), "{height} for {exact}");
        }
    }
}
