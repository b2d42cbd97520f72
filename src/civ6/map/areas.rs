//! Connected groups of like tiles: land masses, mountain chains, lakes and seas.
//!
//! Each row is cut into runs of like tiles, and runs that touch are joined. There are far fewer
//! runs than tiles, which makes this several times faster than a search from tile to tile.

use std::ops::Range;

use super::grid::Grid;

/// One connected group.
#[derive(Clone, Copy, Debug)]
pub struct Area<T> {
    /// What its tiles have in common.
    pub kind: T,
    pub tiles: usize,
}

/// Every tile of a map, sorted into connected groups of one kind.
#[derive(Debug)]
pub struct Areas<T> {
    /// In the order of their first tiles.
    pub list: Vec<Area<T>>,
    /// The tiles of each run, with the index of their area.
    runs: Vec<(Range<usize>, usize)>,
}

impl<T: Copy + PartialEq> Areas<T> {
    pub fn find(grid: &Grid, plane: &[T]) -> Self {
        let mut runs: Vec<Range<usize>> = Vec::with_capacity(grid.tiles() / 4);
        let mut sets = Sets(Vec::with_capacity(runs.capacity()));
        let mut below = 0..0;
        for y in 0..grid.height {
            let mut start = grid.row(y).start;
            for run in plane[grid.row(y)].chunk_by(|a, b| a == b) {
                sets.0.push(runs.len());
                runs.push(start..start + run.len());
                start += run.len();
            }
            let here = below.end..runs.len();
            let mut join_if_alike = |a: usize, b: usize| {
                if plane[runs[a].start] == plane[runs[b].start] {
                    sets.join(a, b);
                }
            };
            if grid.wraps {
                join_if_alike(here.start, here.end - 1);
            }
            if y > 0 {
                let (even, odd) = if y % 2 == 0 { (&here, &below) } else { (&below, &here) };
                // An odd row's tile x touches tiles x and x + 1 of the even rows beside it.
                let mut in_even = even.start;
                let mut in_odd = odd.start;
                let end_column =
                    |run: usize, row: &Range<usize>| runs[run].end - runs[row.start].start;
                while in_even < even.end && in_odd < odd.end {
                    join_if_alike(in_even, in_odd);
                    let even_ends_first = end_column(in_even, even) <= end_column(in_odd, odd);
                    in_even += usize::from(even_ends_first);
                    in_odd += usize::from(!even_ends_first);
                }
                if grid.wraps {
                    join_if_alike(even.start, odd.end - 1);
                }
            }
            below = here;
        }

        let mut areas = Self { list: Vec::new(), runs: Vec::with_capacity(runs.len()) };
        for (index, run) in runs.into_iter().enumerate() {
            let area = if sets.0[index] == index {
                areas.list.push(Area { kind: plane[run.start], tiles: 0 });
                areas.list.len() - 1
            } else {
                areas.runs[sets.0[index]].1
            };
            areas.list[area].tiles += run.len();
            areas.runs.push((run, area));
        }
        areas
    }

    /// Stretches of a row, in row order, each with the index of its area in [`Self::list`].
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> + '_ {
        self.runs.iter().cloned()
    }

    /// The plane that holds a value of each tile's area, given by its index.
    pub fn plane<V: Copy>(&self, grid: &Grid, void: V, value: impl Fn(usize) -> V) -> Vec<V> {
        let mut plane = grid.plane(void);
        for (run, area) in self.runs() {
            plane[run].fill(value(area));
        }
        plane
    }
}

/// Disjoint sets of runs. Each run points to an earlier one of its set, or the first to itself.
struct Sets(Vec<usize>);

impl Sets {
    fn first(&mut self, mut run: usize) -> usize {
        while self.0[run] != run {
            self.0[run] = self.0[self.0[run]];
            run = self.0[run];
        }
        run
    }

    fn join(&mut self, a: usize, b: usize) {
        let a = self.first(a);
        let b = self.first(b);
        self.0[a.max(b)] = a.min(b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Draw, stream};

    /// The first tile of each tile's area, by a search from tile to tile.
    fn by_search(grid: &Grid, plane: &[usize]) -> Vec<usize> {
        let mut firsts = vec![usize::MAX; grid.tiles()];
        for first in 0..grid.tiles() {
            let mut stack = vec![first];
            while let Some(tile) = stack.pop() {
                if tile != grid.void() && firsts[tile] == usize::MAX && plane[tile] == plane[first]
                {
                    firsts[tile] = first;
                    stack.extend(grid.around(tile));
                }
            }
        }
        firsts
    }

    #[test]
    fn runs_give_the_areas_that_a_search_finds() {
        let mut stream = stream(1, 0);
        for round in 0..400 {
            let grid = Grid::new(3 + stream.below(9), 1 + stream.below(9), round % 2 == 0);
            let plane: Vec<usize> =
                (0..=grid.tiles()).map(|_| stream.below(2 + round % 3)).collect();
            let areas = Areas::find(&grid, &plane);
            let indices = areas.plane(&grid, 0, |area| area);
            let firsts = by_search(&grid, &plane);
            for (tile, &first) in firsts.iter().enumerate() {
                let found = indices.iter().position(|&index| index == indices[tile]);
                assert_eq!(found, Some(first), "tile {tile} in round {round}");
                let size = firsts.iter().filter(|&&other| other == first).count();
                assert_eq!(areas.list[indices[tile]].tiles, size, "tile {tile} in round {round}");
            }
        }
    }
}
