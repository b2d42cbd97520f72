//! What lies round a tile.

use crate::civ6::map::{Grid, Map};
use crate::civ6::place::Board;
use crate::civ6::vocabulary::Feature;

/// Land with fresh water: on a river, beside a lake or an oasis, or an oasis itself.
pub fn is_fresh(map: &Map, tile: usize) -> bool {
    let plot = &map.plots[tile];
    let waters =
        |other: usize| map.plots[other].is_lake || map.plots[other].feature == Some(Feature::Oasis);
    plot.is_land()
        && (plot.is_river || waters(tile) || map.grid.around(tile).into_iter().any(waters))
}

/// Whether a neighbour is water, and no lake.
pub fn touches_sea(map: &Map, tile: usize) -> bool {
    neighbours(&map.grid, tile)
        .any(|other| !map.plots[other].is_land() && !map.plots[other].is_lake)
}

/// Those of the six that are on the map.
pub fn neighbours(grid: &Grid, tile: usize) -> impl Iterator<Item = usize> + Clone + use<> {
    let void = grid.void();
    grid.around(tile).into_iter().filter(move |&other| other != void)
}

/// The tiles within so many steps along each of the east and north-east axes: a rhombus, which the
/// game's script takes for a disc. They come from the south-west corner, the east axis slowest.
pub fn patch(grid: &Grid, tile: usize, steps: isize) -> impl Iterator<Item = usize> + Clone + '_ {
    let (x, y) = grid.position(tile);
    let at = move |east: isize, north: isize| {
        let row = y as isize + north;
        grid.at(x as isize + east + (row >> 1) - (y as isize >> 1), row)
    };
    let tiles =
        (-steps..=steps).flat_map(move |east| (-steps..=steps).map(move |north| at(east, north)));
    tiles.filter(|&other| other != grid.void())
}

/// The resource of each tile within `radius` of this one, itself included.
pub fn resources_near(grid: &Grid, board: &Board, tile: usize, radius: usize) -> Vec<usize> {
    let mut resources = Vec::new();
    grid.visit_disc(tile, radius, |stretch| {
        let first = grid.cell(stretch.start);
        resources.extend(
            (first..first + stretch.len() as u32).filter_map(|cell| board.resource_at(cell)),
        );
    });
    resources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_is_the_disc_and_two_sharp_corners() {
        let grid = Grid::new(20, 20, true);
        for tile in [grid.at(0, 9), grid.at(10, 10)] {
            let within = |radius: usize| {
                let mut disc = grid.plane(false);
                grid.mark_disc(&mut disc, tile, radius);
                patch(&grid, tile, 2).filter(|&other| disc[other]).count()
            };
            assert_eq!([2, 3, 4].map(within), [19, 23, 25]);
        }
        assert_eq!(patch(&grid, grid.at(10, 10), 2).next(), Some(grid.at(7, 8)));
    }
}
