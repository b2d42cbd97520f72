//! The channel that parts the land of a Continents map from pole to pole.

use std::ops::RangeInclusive;

use crate::civ6::map::{Grid, Side};
use crate::random::{Draw, Stream};

/// How far each half drifts from the line, in columns and in rows.
const DRIFT: (isize, isize) = (3, 2);

/// One straight stretch of the line, which leans east or west on its way north.
#[derive(Clone, Copy)]
enum Leg {
    WithTheLean,
    AgainstTheLean,
    /// Along the row, in the direction of the lean.
    Level,
}

/// Draws a winding line through the middle of the map, and moves the land on either side apart.
pub fn cut(grid: &Grid, land: &[bool], stream: &mut Stream) -> Vec<bool> {
    let leans_east = stream.below(2) == 0;
    let line = line(grid, leans_east, stream);
    let west_rises = if leans_east { DRIFT.1 } else { -DRIFT.1 };
    let mut parted = grid.plane(false);
    for y in 0..grid.height {
        // The game is one row off, and parts each row where the line crosses the next.
        let parting = &line[(y + 1).min(grid.height - 1)];
        for (x, &is_land) in (0..).zip(&land[grid.row(y)]) {
            if !is_land || line[y].contains(&x) || parting.contains(&x) {
                continue;
            }
            let (column, row) = if x < *parting.start() {
                (x - DRIFT.0, y as isize + west_rises)
            } else {
                (x + DRIFT.0, y as isize - west_rises)
            };
            if (0..grid.width as isize).contains(&column)
                && (0..grid.height as isize).contains(&row)
            {
                parted[grid.at(column, row)] = true;
            }
        }
    }
    parted
}

/// The columns that the line covers in each row.
fn line(grid: &Grid, leans_east: bool, stream: &mut Stream) -> Vec<RangeInclusive<isize>> {
    let lean = if leans_east { 1 } else { -1 };
    let centre = grid.width as isize / 2;
    let reach = grid.height as isize / 8;
    let mut x = centre - lean * reach;
    let mut line = vec![x..=x];
    let mut leg = Leg::WithTheLean;
    while line.len() < grid.height {
        let is_well_north = 100 * (line.len() - 1) > 28 * grid.height;
        let next = match leg {
            _ if lean * (x - centre) >= reach => Leg::AgainstTheLean,
            Leg::WithTheLean if is_well_north && stream.below(2) == 0 => Leg::Level,
            Leg::WithTheLean => Leg::AgainstTheLean,
            Leg::AgainstTheLean if stream.below(4) == 0 => Leg::Level,
            Leg::Level if stream.below(3) == 0 => Leg::AgainstTheLean,
            Leg::AgainstTheLean | Leg::Level => Leg::WithTheLean,
        };
        let (side, longest) = match (leg, leans_east) {
            (Leg::WithTheLean, true) => (Side::NorthEast, grid.height / 8),
            (Leg::WithTheLean, false) => (Side::NorthWest, grid.height / 8),
            (Leg::AgainstTheLean, true) => (Side::NorthWest, grid.height / 11),
            (Leg::AgainstTheLean, false) => (Side::NorthEast, grid.height / 11),
            (Leg::Level, true) => (Side::East, grid.height / 14),
            (Leg::Level, false) => (Side::West, grid.height / 14),
        };
        for _ in 0..stream.below(longest.max(1) + 1) {
            let y;
            (x, y) = side.step(x, line.len() as isize - 1);
            match line.get_mut(y as usize) {
                Some(columns) => *columns = x.min(*columns.start())..=x.max(*columns.end()),
                None => line.push(x..=x),
            }
        }
        leg = next;
    }
    line
}
