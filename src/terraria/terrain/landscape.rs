//! Tiles by world coordinates.

use std::ops::Range;
use std::sync::Arc;

use super::ids;
use super::material::Palette;
use super::tile::Tile;

/// Blocks that change which enemies spawn some way off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Marble,
    Granite,
    Cattail,
}

impl Landmark {
    fn of(tile: Tile) -> Option<Self> {
        match tile.block()? {
            ids::MARBLE => Some(Self::Marble),
            ids::GRANITE => Some(Self::Granite),
            ids::CATTAIL if tile.is_active() => Some(Self::Cattail),
            _ => None,
        }
    }
}

/// Rows `top..=bottom` of one column.
#[derive(Clone, Copy, Debug)]
struct Run {
    column: u16,
    top: u16,
    bottom: u16,
}

/// A rectangle of tiles, filled column by column from the top left.
#[derive(Debug)]
pub struct TileMap {
    height: usize,
    width: usize,
    tiles: Vec<Tile>,
    /// In column order, for each kind of landmark.
    landmarks: [Vec<Run>; 3],
}

impl TileMap {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, tiles: Vec::new(), landmarks: Default::default() }
    }

    /// Whether there is memory for all of its tiles.
    pub fn reserve(&mut self) -> bool {
        self.tiles.try_reserve_exact(self.width * self.height).is_ok()
    }

    /// Adds `count` tiles, which must fit in the current column.
    pub fn push(&mut self, tile: Tile, count: usize) {
        if let Some(landmark) = Landmark::of(tile) {
            let (column, top) =
                ((self.tiles.len() / self.height) as u16, (self.tiles.len() % self.height) as u16);
            let (runs, bottom) = (&mut self.landmarks[landmark as usize], top + count as u16 - 1);
            match runs.last_mut() {
                Some(last) if last.column == column && last.bottom + 1 == top => {
                    last.bottom = bottom
                }
                _ => runs.push(Run { column, top, bottom }),
            }
        }
        self.tiles.extend(std::iter::repeat_n(tile, count));
    }

    /// Empty beyond the edges.
    #[inline]
    pub fn column(&self, x: i32) -> &[Tile] {
        if (x as usize) < self.width {
            &self.tiles[x as usize * self.height..][..self.height]
        } else {
            &[]
        }
    }

    fn has_near(&self, landmark: Landmark, (x, y): (i32, i32), (across, down): (i32, i32)) -> bool {
        let runs = &self.landmarks[landmark as usize];
        let first = runs.partition_point(|run| i32::from(run.column) < x - across);
        let in_columns = |run: &&Run| i32::from(run.column) <= x + across;
        runs[first..]
            .iter()
            .take_while(in_columns)
            .any(|run| i32::from(run.top) <= y + down && i32::from(run.bottom) >= y - down)
    }
}

#[derive(Clone, Debug)]
pub enum Landscape {
    /// Endless, and solid from `floor` down.
    Flat { floor: i32, palette: Palette },
    /// A map with its top-left tile at `corner`, and `outside` all round it.
    Mapped { map: Arc<TileMap>, corner: (i32, i32), outside: Tile },
}

impl Landscape {
    pub fn of_world(map: &Arc<TileMap>) -> Self {
        Self::Mapped { map: Arc::clone(map), corner: (0, 0), outside: Tile::AIR }
    }

    #[inline]
    pub fn at(&self, x: i32, y: i32) -> Tile {
        match self {
            Self::Flat { floor, palette } => {
                if y >= *floor {
                    palette.rock
                } else {
                    palette.air
                }
            }
            Self::Mapped { map, corner, outside } => {
                map.column(x - corner.0).get((y - corner.1) as usize).copied().unwrap_or(*outside)
            }
        }
    }

    /// The first solid tile of column `x` among `rows`.
    pub fn first_solid(&self, x: i32, mut rows: Range<i32>) -> Option<i32> {
        match self {
            Self::Flat { floor, .. } => {
                Some(rows.start.max(*floor)).filter(|row| rows.contains(row))
            }
            Self::Mapped { .. } => rows.find(|&y| self.at(x, y).is_solid()),
        }
    }

    /// Fills `tiles` with column `x` from row `top` down.
    pub fn read_column(&self, x: i32, top: i32, tiles: &mut [Tile]) {
        if let Self::Mapped { map, corner, .. } = self
            && let Some(inside) = map
                .column(x - corner.0)
                .get((top - corner.1) as usize..)
                .and_then(|below| below.get(..tiles.len()))
        {
            return tiles.copy_from_slice(inside);
        }
        (top..).zip(tiles).for_each(|(y, tile)| *tile = self.at(x, y));
    }

    /// Whether a landmark lies within so many columns and rows of a tile.
    pub fn has_near(&self, landmark: Landmark, (x, y): (i32, i32), reach: (i32, i32)) -> bool {
        match self {
            Self::Flat { floor, palette } => {
                Landmark::of(palette.rock) == Some(landmark) && y + reach.1 >= *floor
            }
            Self::Mapped { map, corner, .. } => {
                map.has_near(landmark, (x - corner.0, y - corner.1), reach)
            }
        }
    }
}
