//! The division of the land into continents, which share out the luxuries and strategics.
//!
//! An *area* is a connected group of mountains, or of other land: a mountain chain splits a land mass.

use std::cmp::Reverse;

use super::elevation::{Elevation, count};
use crate::civ6::map::{Areas, Grid, TileId, marks, tiles_where};
use crate::random::{Draw, Stream};

/// Which continent each tile is on.
pub struct Continents {
    /// A plane. Land and lakes have one; the sea has none.
    pub labels: Vec<Option<u8>>,
    pub count: usize,
}

/// A continent's number during a search, or one of two marks.
type Label = u16;
const OPEN: Label = Label::MAX;
const BARRED: Label = Label::MAX - 1;

/// Divides the land into at most `wanted` continents.
pub fn divide(
    grid: &Grid,
    elevation: &[Elevation],
    is_lake: &[bool],
    wanted: usize,
    stream: &mut Stream,
) -> Continents {
    let kinds: Vec<Elevation> = elevation.iter().map(|tile| tile.area_kind()).collect();
    let areas = Areas::find(grid, &kinds);
    let area_of = areas.plane(grid, u32::MAX, |area| area as u32);

    let mut labels = grid.plane(OPEN);
    labels[grid.void()] = BARRED;
    let mut continents = 0;
    for (area, share) in shares(&areas, count(elevation, Elevation::is_land), wanted) {
        let mut is_member = marks(&area_of, |other| other as usize == area);
        if share > 1 {
            add_enclosed_mountains(grid, elevation, &mut is_member);
        }
        let parts = split(grid, &is_member, share);
        for (label, &part) in labels.iter_mut().zip(&parts.labels) {
            *label = if part < BARRED { continents + part } else { *label };
        }
        continents += parts.count;
    }
    join_small_areas(grid, &areas, &mut labels);

    let needs_label: Vec<bool> =
        elevation.iter().zip(is_lake).map(|(tile, &is_lake)| tile.is_land() | is_lake).collect();
    let rest = tiles_where(grid.tiles(), |tile| needs_label[tile] & (labels[tile] == OPEN));
    spread_until_reached(grid, &mut labels, &rest);

    // The game serves continents in the order of their names, which it draws at random.
    let mut numbers: Vec<u8> = (0..continents).map(|number| number as u8).collect();
    stream.shuffle(&mut numbers);
    let number = |(&label, needs_label): (&Label, bool)| {
        numbers.get(usize::from(label)).copied().filter(|_| needs_label)
    };
    Continents {
        labels: labels.iter().zip(needs_label).map(number).collect(),
        count: numbers.len(),
    }
}

/// The large areas, each with its number of continents.
fn shares(areas: &Areas<Elevation>, land: usize, wanted: usize) -> Vec<(usize, usize)> {
    let tiles = |area: usize| areas.list[area].tiles;
    let mut largest: Vec<usize> =
        (0..areas.list.len()).filter(|&area| areas.list[area].kind.is_land()).collect();
    largest.sort_by_key(|&area| Reverse(tiles(area)));
    let large = largest.iter().filter(|&&area| tiles(area) > land / wanted / 3).count();
    largest.truncate(large.clamp(1, wanted));

    let mut shares: Vec<(usize, usize)> = largest.into_iter().map(|area| (area, 1)).collect();
    for _ in shares.len()..wanted {
        let roomiest = shares.iter_mut().min_by(|a, b| (tiles(b.0) * a.1).cmp(&(tiles(a.0) * b.1)));
        if let Some((_, share)) = roomiest {
            *share += 1;
        }
    }
    shares.retain(|&(area, share)| share > 1 || !areas.list[area].kind.is_mountain());
    shares
}

/// Adds each mountain that has at least five neighbours in the area.
fn add_enclosed_mountains(grid: &Grid, elevation: &[Elevation], is_member: &mut [bool]) {
    let members: Vec<u8> = is_member.iter().map(|&is_member| is_member.into()).collect();
    let neighbours = grid.combine_neighbours(&members, |a, b| a + b);
    for ((is_member, elevation), neighbours) in is_member.iter_mut().zip(elevation).zip(neighbours)
    {
        *is_member |= elevation.is_mountain() & (neighbours >= 5);
    }
}

struct Parts {
    /// A plane of numbers from 0, barred outside the area.
    labels: Vec<Label>,
    count: Label,
}

/// Each part grows from a seed: the tile furthest from the area's rim and from the earlier seeds.
fn split(grid: &Grid, is_member: &[bool], parts: usize) -> Parts {
    let blank = |inside: Label| -> Vec<Label> {
        is_member.iter().map(|&is_member| if is_member { inside } else { BARRED }).collect()
    };
    if parts == 1 {
        return Parts { labels: blank(0), count: 1 };
    }
    // The map's edge is not part of the rim.
    let mut is_outside = marks(is_member, |is_member| !is_member);
    is_outside[grid.void()] = false;
    let touches_outside = grid.beside(&is_outside);
    let rim = tiles_where(grid.tiles(), |tile| is_member[tile] & touches_outside[tile]);

    let mut seeds: Vec<TileId> = Vec::new();
    for _ in 0..parts {
        let mut labels = blank(OPEN);
        let mut search = Search::new(grid);
        for &tile in rim.iter().chain(&seeds) {
            search.start_at(tile, 0, &mut labels);
        }
        search.run(grid, &mut labels, |_| false);
        let last = search.reached().iter().rev().find(|tile| !seeds.contains(tile)).copied();
        // An area with no rim is the whole map, where any tile will do.
        seeds.extend(last.or(seeds.is_empty().then_some(0)));
    }
    let mut labels = blank(OPEN);
    let mut search = Search::new(grid);
    for (label, &seed) in (0..).zip(&seeds) {
        search.start_at(seed, label, &mut labels);
    }
    search.run(grid, &mut labels, |_| false);
    Parts { labels, count: seeds.len() as Label }
}

/// Each other area that is not mountain joins, whole, the continent nearest to its centre.
fn join_small_areas(grid: &Grid, areas: &Areas<Elevation>, labels: &mut [Label]) {
    let is_left =
        |area: usize, tile: usize| areas.list[area].kind.is_passable() && labels[tile] == OPEN;
    let runs: Vec<_> = areas.runs().filter(|(run, area)| is_left(*area, run.start)).collect();
    let mut sums = vec![(0, 0); areas.list.len()];
    for (run, area) in &runs {
        let (x, y) = grid.position(run.start);
        sums[*area].0 += (x..x + run.len()).sum::<usize>();
        sums[*area].1 += y * run.len();
    }
    let centre = |area: usize| {
        let tiles = areas.list[area].tiles;
        (sums[area].1 / tiles * grid.width + sums[area].0 / tiles) as TileId
    };
    let centres: Vec<TileId> = runs.iter().map(|&(_, area)| centre(area)).collect();
    let mut nearest = labels.to_vec();
    spread_until_reached(grid, &mut nearest, &centres);
    for ((run, _), centre) in runs.into_iter().zip(centres) {
        labels[run].fill(nearest[centre as usize]);
    }
}

/// Spreads the continents over land and sea alike, at least as far as the `goals`.
fn spread_until_reached(grid: &Grid, labels: &mut [Label], mut goals: &[TileId]) {
    let touches_open = grid.beside(&marks(labels, |label| label == OPEN));
    let mut search = Search::new(grid);
    search.resume_from(&tiles_where(grid.tiles(), |tile| {
        touches_open[tile] & (labels[tile] != OPEN)
    }));
    search.run(grid, labels, |labels| {
        let reached = goals.iter().take_while(|&&goal| labels[goal as usize] != OPEN).count();
        goals = &goals[reached..];
        goals.is_empty()
    });
}

/// A breadth-first search in which each open tile takes the label of the tile that reaches it.
struct Search {
    /// The tiles in the order reached, and room for the rest.
    queue: Vec<TileId>,
    length: usize,
}

impl Search {
    fn new(grid: &Grid) -> Self {
        Self { queue: grid.plane(0), length: 0 }
    }

    fn start_at(&mut self, tile: TileId, label: Label, labels: &mut [Label]) {
        if labels[tile as usize] == OPEN {
            labels[tile as usize] = label;
            self.resume_from(&[tile]);
        }
    }

    /// Adds tiles that have their labels already.
    fn resume_from(&mut self, tiles: &[TileId]) {
        self.queue[self.length..][..tiles.len()].copy_from_slice(tiles);
        self.length += tiles.len();
    }

    /// `is_done` is asked before each further step outwards.
    fn run(
        &mut self,
        grid: &Grid,
        labels: &mut [Label],
        mut is_done: impl FnMut(&[Label]) -> bool,
    ) {
        let queue = &mut self.queue[..];
        let mut length = self.length;
        let mut ring = 0..length;
        while !ring.is_empty() && !is_done(labels) {
            for next in ring.clone() {
                let tile = queue[next] as usize;
                let label = labels[tile];
                for neighbour in grid.around(tile) {
                    // Writing always and counting only the open avoids an unpredictable branch.
                    let is_open = labels[neighbour] == OPEN;
                    labels[neighbour] =
                        std::hint::select_unpredictable(is_open, label, labels[neighbour]);
                    queue[length] = neighbour as TileId;
                    length += usize::from(is_open);
                }
            }
            ring = ring.end..length;
        }
        self.length = length;
    }

    fn reached(&self) -> &[TileId] {
        &self.queue[..self.length]
    }
}
