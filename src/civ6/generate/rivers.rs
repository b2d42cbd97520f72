//! Rivers. They carry floodplains, keep lakes away, and give starts their fresh water.

use super::elevation::Elevation;
use super::river_course::{Heading, Step};
use crate::civ6::map::{Areas, Grid, RiverSides, Side, TileId, lay_river, marks, tiles_where};
use crate::civ6::vocabulary::{Climate, Size};
use crate::random::{Draw, Stream};

/// All the rivers of a map.
pub struct Rivers {
    /// A plane.
    pub sides: Vec<RiverSides>,
    /// For each river, the tiles on its banks from the mouth up to the source.
    pub banks: Vec<Vec<TileId>>,
}

impl Rivers {
    fn new(grid: &Grid) -> Self {
        Self { sides: grid.plane(RiverSides::default()), banks: Vec::new() }
    }

    /// Lays a river from `first`, turning as `choose` says, until a corner touches water, a river
    /// or the map's edge. `choose` is also told the number of edges so far. Returns the edges.
    fn lay(
        &mut self,
        grid: &Grid,
        elevation: &[Elevation],
        first: Step,
        mut choose: impl FnMut([Step; 2], usize) -> Option<Step>,
    ) -> Vec<Step> {
        let mut course = Vec::with_capacity(32);
        let mut next = Some(first).filter(|first| first.is_open(grid, elevation, &self.sides));
        while let Some(step) = next {
            let (bank, side) = step.edge(grid);
            lay_river(grid, &mut self.sides, bank, side);
            course.push(step);
            let ways = step.onward(grid);
            let goes_on = ways.iter().all(|way| way.is_open(grid, elevation, &self.sides));
            next = if goes_on { choose(ways, course.len()) } else { None };
        }
        course
    }
}

/// The tiles on both banks of these edges, each once.
fn banks(grid: &Grid, course: &[Step]) -> Vec<TileId> {
    let mut banks = Vec::with_capacity(course.len() + 1);
    for step in course {
        for bank in step.banks(grid) {
            if !banks.contains(&(bank as TileId)) {
                banks.push(bank as TileId);
            }
        }
    }
    banks
}

/// How much a river dislikes each tile: its own height above all, then its neighbours'.
struct Scores<'a> {
    grid: &'a Grid,
    elevation: &'a [Elevation],
    from_neighbours: Vec<u8>,
}

impl<'a> Scores<'a> {
    fn height(elevation: Elevation) -> u8 {
        match elevation {
            Elevation::Water => 1,
            Elevation::Flat => 2,
            Elevation::Hills => 3,
            Elevation::Mountain => 4,
            Elevation::OffMap => 40,
        }
    }

    fn new(
        grid: &'a Grid,
        elevation: &'a [Elevation],
        is_flat_desert: impl Iterator<Item = bool>,
    ) -> Self {
        let weight = |(&tile, is_flat_desert)| Self::height(tile) + 4 * u8::from(is_flat_desert);
        let weights: Vec<u8> = elevation.iter().zip(is_flat_desert).map(weight).collect();
        Self { grid, elevation, from_neighbours: grid.combine_neighbours(&weights, |a, b| a + b) }
    }

    fn judge(&self, way: Step) -> usize {
        self.grid.neighbour(way.tile, way.heading.judge())
    }

    /// The way with the lowest score. The river's `first` heading counts for so many twelfths of
    /// its score, and the opposite one is barred.
    fn best(
        &self,
        ways: impl IntoIterator<Item = Step>,
        first: Option<(Heading, usize)>,
        stream: &mut Stream,
    ) -> Option<Step> {
        let score = |way: Step| {
            let judge = self.judge(way);
            let twelfths = match first {
                _ if judge == self.grid.void() => return None,
                Some((heading, _)) if way.heading == heading.opposite() => return None,
                Some((heading, twelfths)) if way.heading == heading => twelfths,
                _ => 12,
            };
            let height = 20 * usize::from(Self::height(self.elevation[judge]));
            let score = height + usize::from(self.from_neighbours[judge]) + stream.below(10);
            Some((way, score * twelfths))
        };
        ways.into_iter().filter_map(score).min_by_key(|&(_, score)| score).map(|(way, _)| way)
    }
}

/// One of the four searches for sources.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Highlands,
    Anywhere,
    DryHighlands,
    AnywhereDry,
}

/// How far a source must be from other water.
struct Clearance {
    from_fresh_land: usize,
    /// A plane of the tiles that are too close.
    is_barred: Vec<bool>,
}

impl Clearance {
    fn new(
        grid: &Grid,
        is_fresh: &[bool],
        from_fresh_land: usize,
        is_water: &[bool],
        from_water: usize,
    ) -> Self {
        let near_fresh = grid.within(is_fresh, from_fresh_land - from_water);
        let either: Vec<bool> = near_fresh.iter().zip(is_water).map(|(a, b)| a | b).collect();
        Self { from_fresh_land, is_barred: grid.within(&either, from_water) }
    }
}

/// Rivers that run downhill: first from the heights far inland, then wherever an area has too few.
pub fn from_sources(
    grid: &Grid,
    elevation: &[Elevation],
    climate: &[Climate],
    is_lake: &[bool],
    stream: &mut Stream,
) -> Rivers {
    let is_flat_desert =
        |(&tile, &climate)| (tile == Elevation::Flat) & (climate == Climate::Desert);
    let scores = Scores::new(grid, elevation, elevation.iter().zip(climate).map(is_flat_desert));
    let kinds: Vec<Elevation> = elevation.iter().map(|tile| tile.area_kind()).collect();
    let areas = Areas::find(grid, &kinds);
    let area_of = areas.plane(grid, 0, |area| area as u32);
    let mut edges_by_area = vec![0; areas.list.len()];
    let is_water = marks(elevation, Elevation::is_water);
    let mut is_fresh = grid.beside(is_lake);
    for (is_fresh, tile) in is_fresh.iter_mut().zip(elevation) {
        *is_fresh &= tile.is_passable();
    }

    let mut rivers = Rivers::new(grid);
    for pass in [Pass::Highlands, Pass::Anywhere, Pass::DryHighlands, Pass::AnywhereDry] {
        let mut clearance = match pass {
            Pass::Highlands | Pass::Anywhere => Clearance::new(grid, &is_fresh, 4, &is_water, 3),
            Pass::DryHighlands | Pass::AnywhereDry => {
                Clearance::new(grid, &is_fresh, 2, &is_water, 1)
            }
        };
        for source in tiles_where(grid.tiles(), |tile| !clearance.is_barred[tile]) {
            let source = source as usize;
            let area = area_of[source] as usize;
            let is_high = elevation[source] != Elevation::Flat;
            let is_dry = 12 * edges_by_area[area] < 12 + areas.list[area].tiles;
            let springs = !clearance.is_barred[source]
                && match pass {
                    Pass::Highlands => is_high,
                    Pass::Anywhere => stream.below(8) == 0,
                    Pass::DryHighlands => is_high && is_dry,
                    Pass::AnywhereDry => is_dry,
                };
            if !springs {
                continue;
            }
            let course = run_downhill(&scores, source, &mut rivers, stream);
            for step in &course {
                edges_by_area[area_of[step.edge(grid).0] as usize] += 1;
            }
            let mut banks = banks(grid, &course);
            for bank in banks.iter().map(|&bank| bank as usize) {
                if elevation[bank].is_passable() && !is_fresh[bank] {
                    is_fresh[bank] = true;
                    grid.mark_disc(&mut clearance.is_barred, bank, clearance.from_fresh_land);
                }
            }
            banks.reverse();
            rivers.banks.push(banks);
        }
    }
    rivers
}

fn run_downhill(
    scores: &Scores<'_>,
    source: usize,
    rivers: &mut Rivers,
    stream: &mut Stream,
) -> Vec<Step> {
    let grid = scores.grid;
    let beside = [None, Some(Side::NorthEast), Some(Side::NorthWest), Some(Side::West)];
    let tile =
        beside[stream.below(beside.len())].map_or(source, |side| grid.neighbour(source, side));
    let Some(first) = scores.best(Heading::ALL.map(|heading| Step { tile, heading }), None, stream)
    else {
        return Vec::new();
    };
    rivers.lay(grid, scores.elevation, first, |ways, _| {
        scores.best(ways, Some((first.heading, 11)), stream)
    })
}

/// The few rivers of Inland Sea, which grow upstream from the shore.
pub fn from_mouths(
    grid: &Grid,
    elevation: &[Elevation],
    size: Size,
    stream: &mut Stream,
) -> Rivers {
    const MOUTHS_APART: usize = 4;
    let usual_length = 5 + 3 * size.continents();
    let scores = Scores::new(grid, elevation, std::iter::repeat(false));
    let touches_water = grid.beside(&marks(elevation, Elevation::is_water));
    let is_outermost = grid.beside(&marks(elevation, |tile| tile == Elevation::OffMap));
    let is_inland =
        |tile: usize| elevation[tile].is_land() && !touches_water[tile] && !is_outermost[tile];

    let mut rivers = Rivers::new(grid);
    let mut near_mouth = grid.plane(false);
    for mouth in tiles_where(grid.tiles(), |tile| {
        elevation[tile].is_land() & touches_water[tile] & !is_outermost[tile]
    }) {
        let mouth = mouth as usize;
        let is_in_the_way =
            |&other: &usize| elevation[other].is_mountain() || rivers.sides[other].any();
        if near_mouth[mouth] || grid.around(mouth).iter().any(is_in_the_way) {
            continue;
        }
        let Some(seaward) = seaward_side(grid, elevation, mouth) else { continue };
        grid.mark_disc(&mut near_mouth, mouth, MOUTHS_APART);
        let first = Step::clockwise_along(grid, mouth, seaward.clockwise());
        let course = rivers.lay(grid, elevation, first, |ways, edges| {
            let mut corner = ways.iter().flat_map(|way| way.banks(grid));
            let has_risen =
                edges >= usual_length && corner.any(|tile| elevation[tile].is_mountain());
            if has_risen || 2 * edges >= 3 * usual_length {
                return None;
            }
            let inland = ways.into_iter().filter(|&way| is_inland(scores.judge(way)));
            scores.best(inland, Some((first.heading, 3)), stream)
        });
        rivers.banks.push(banks(grid, &course));
    }
    rivers
}

/// The first side with water that has land on the next three clockwise, if the script lets a
/// river flow out that way in this quarter of the map.
fn seaward_side(grid: &Grid, elevation: &[Elevation], tile: usize) -> Option<Side> {
    let at = |side: Side| elevation[grid.neighbour(tile, side)];
    let seaward = Side::ALL.into_iter().find(|&side| {
        let behind = [side.clockwise(), side.clockwise().clockwise(), side.opposite()];
        at(side).is_water() && behind.into_iter().all(|side| at(side).is_land())
    })?;
    let (x, y) = grid.position(tile);
    let is_west = 2 * x < grid.width;
    let is_south = 2 * y < grid.height;
    let allowed = match (is_south, is_west) {
        (true, true) => [Side::SouthWest, Side::West],
        (false, true) => [Side::SouthWest, Side::SouthEast],
        (true, false) => [Side::NorthEast, Side::NorthWest],
        (false, false) => [Side::NorthEast, Side::East],
    };
    allowed.contains(&seaward).then_some(seaward)
}
