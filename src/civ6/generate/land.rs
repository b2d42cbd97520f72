//! The tools with which recipes part land from sea. Land is a plane of marks.

use super::fractal::{Edges, Field, Resolution};
use super::ridges::Ridges;
use crate::civ6::map::{Areas, Grid, Side};
use crate::random::{Draw, Stream};

/// Which tiles of a field are taken, by the level of their height.
#[derive(Clone, Copy, Debug)]
pub enum Cut {
    Above(u32),
    AtOrAbove(u32),
    Below(u32),
    AtOrBelow(u32),
}

impl Cut {
    /// Whether each tile of a map of this size is taken, in row order.
    pub fn apply(self, field: &Field, width: usize, height: usize) -> Vec<bool> {
        let levels = field.levels();
        let level = |percent| i16::from(levels.at(percent));
        let (lowest, highest) = match self {
            Self::Above(percent) => (level(percent) + 1, 255),
            Self::AtOrAbove(percent) => (level(percent), 255),
            Self::Below(percent) => (0, level(percent) - 1),
            Self::AtOrBelow(percent) => (0, level(percent)),
        };
        let is_taken = |&height: &u8| (lowest <= height.into()) & (i16::from(height) <= highest);
        let mut taken = Vec::with_capacity(width * height + 1);
        taken.extend(field.stretched(width, height).iter().map(is_taken));
        taken
    }

    fn plane(self, field: &Field, grid: &Grid) -> Vec<bool> {
        let mut plane = self.apply(field, grid.width, grid.height);
        plane.push(false);
        plane
    }
}

/// Large land masses: a coarse field that sinks towards its borders, with a trench of the given
/// grain if any, and four plates.
pub fn land_masses(
    grid: &Grid,
    grain: u32,
    trench: Option<u32>,
    cut: Cut,
    stream: &mut Stream,
) -> Vec<bool> {
    let mut field = Field::new(Resolution::Coarse, grain, Edges::Sunken, stream);
    if let Some(grain) = trench {
        field.cut_trench(grain, stream);
    }
    Ridges { plates: 4, blend: (1, 2), is_rough: false }.raise(&mut field, stream);
    cut.plane(&field, grid)
}

/// No trench, or one of grain 1 or 2, all equally likely.
pub fn any_trench(stream: &mut Stream) -> Option<u32> {
    [None, Some(1), Some(2)][stream.below(3)]
}

/// What a layer does with the tiles that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Land,
    /// Land, but not close to the land that there is already.
    Islands,
    Sea,
}

impl Layer {
    /// The game tests the tiles, then rolls the map under them, and only then changes them.
    pub fn add(
        self,
        grid: &Grid,
        land: &mut Vec<bool>,
        resolution: Resolution,
        grain: u32,
        cut: Cut,
        stream: &mut Stream,
    ) {
        let mut taken = cut.plane(&Field::new(resolution, grain, Edges::Wrapped, stream), grid);
        if self == Self::Islands {
            // The game is one tile off, and looks round the western neighbour.
            let near_land = grid.within(land, 1);
            for (tile, taken) in taken.iter_mut().enumerate() {
                *taken &= !near_land[grid.neighbour(tile, Side::West)];
            }
        }
        roll(grid, land);
        for (land, taken) in land.iter_mut().zip(taken) {
            *land = if taken { self != Self::Sea } else { *land };
        }
    }
}

/// Slides the map, wrapping both ways, until its emptiest stretches of columns and of rows lie at
/// its edges. This keeps land off the poles and off the seam.
pub fn roll(grid: &Grid, land: &mut Vec<bool>) {
    let mut by_column = vec![0; grid.width];
    let mut by_row = vec![0; grid.height];
    for (y, in_row) in by_row.iter_mut().enumerate() {
        for (in_column, &is_land) in by_column.iter_mut().zip(&land[grid.row(y)]) {
            *in_column += u16::from(is_land);
            *in_row += u16::from(is_land);
        }
    }
    let first_column = emptiest(&by_column, grid.width / 10);
    let first_row = emptiest(&by_row, grid.height / 15);
    let mut rolled = Vec::with_capacity(land.len());
    for y in (first_row..grid.height).chain(0..first_row) {
        let (west, east) = land[grid.row(y)].split_at(first_column);
        rolled.extend_from_slice(east);
        rolled.extend_from_slice(west);
    }
    rolled.push(false);
    *land = rolled;
}

/// The first line with the least land within `reach` lines of it.
fn emptiest(land_by_line: &[u16], reach: usize) -> usize {
    let lines = land_by_line.len();
    let wrapped = [&land_by_line[lines - reach..], land_by_line, &land_by_line[..reach]].concat();
    let sums =
        wrapped.windows(2 * reach + 1).map(|near| near.iter().copied().map(u32::from).sum::<u32>());
    sums.enumerate().min_by_key(|&(_, sum)| sum).map_or(0, |(line, _)| line)
}

/// How much of the land the largest land mass must hold, in percent.
#[derive(Clone, Copy, Debug)]
pub enum LargestMass {
    AtLeast(usize),
    AtMost(usize),
}

impl LargestMass {
    /// The game would go on for ever. At its own sizes about a dozen tries are enough, so only a
    /// map of odd proportions comes near this.
    const MOST_TRIES: usize = 1000;

    /// Draws land until some is accepted, or else takes the last try.
    pub fn draw_until_met(self, grid: &Grid, mut draw: impl FnMut() -> Vec<bool>) -> Vec<bool> {
        for _ in 1..Self::MOST_TRIES {
            let land = draw();
            if self.is_met(grid, &land) {
                return land;
            }
        }
        draw()
    }

    fn is_met(self, grid: &Grid, land: &[bool]) -> bool {
        let areas = Areas::find(grid, land);
        let sizes = areas.list.iter().filter(|area| area.kind).map(|area| area.tiles);
        let largest = sizes.clone().max().unwrap_or(0);
        let total: usize = sizes.sum();
        match self {
            Self::AtLeast(percent) => 100 * largest >= percent * total,
            Self::AtMost(percent) => 100 * largest <= percent * total,
        }
    }
}
