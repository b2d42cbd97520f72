//! A rectangle of tiles, with an index of those that act at a distance.

use super::ids;
use super::tile::Tile;

/// Blocks and walls that change which NPCs spawn some way off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Marble,
    Granite,
    /// A grown one.
    Cattail,
    Book,
    SpiderWall,
    /// Any wall that is one in some version.
    SandstoneWall,
}

impl Landmark {
    const COUNT: usize = 6;

    /// That of the block, and that of the wall.
    fn on(tile: Tile) -> [Option<Self>; 2] {
        let block = match tile.block() {
            Some(ids::MARBLE) => Some(Self::Marble),
            Some(ids::GRANITE) => Some(Self::Granite),
            Some(ids::CATTAIL) if tile.is_active() => Some(Self::Cattail),
            Some(ids::BOOK) => Some(Self::Book),
            _ => None,
        };
        let wall = match tile.wall() {
            ids::SPIDER_WALL => Some(Self::SpiderWall),
            wall => ids::is_sandstone_wall(wall).then_some(Self::SandstoneWall),
        };
        [block, wall]
    }

    pub fn is_on(self, tile: Tile) -> bool {
        Self::on(tile).contains(&Some(self))
    }
}

/// Most places are far from any landmark, which a few squares of this side show at once.
const SQUARE: usize = 32;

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
    landmarks: [Vec<Run>; Landmark::COUNT],
    /// For each square of [`SQUARE`] tiles, column by column, a bit for each kind of landmark in it.
    squares: Vec<u8>,
}

impl TileMap {
    pub fn new(width: usize, height: usize) -> Self {
        let squares = vec![0; width.div_ceil(SQUARE) * height.div_ceil(SQUARE)];
        Self { width, height, tiles: Vec::new(), landmarks: Default::default(), squares }
    }

    /// A whole map at once, every tile of which is one of `kinds`.
    pub fn of_tiles(height: usize, tiles: Vec<Tile>, kinds: &[Tile]) -> Self {
        let mut map = Self::new(tiles.len() / height, height);
        if kinds.iter().all(|&kind| Landmark::on(kind) == [None, None]) {
            return Self { tiles, ..map };
        }
        for run in tiles.chunks(height).flat_map(|column| column.chunk_by(Tile::eq)) {
            map.push(run[0], run.len());
        }
        map
    }

    /// Whether there is memory for all of its tiles.
    pub fn reserve(&mut self) -> bool {
        self.tiles.try_reserve_exact(self.width * self.height).is_ok()
    }

    /// Adds `count` tiles, which must fit in the current column.
    #[inline]
    pub fn push(&mut self, tile: Tile, count: usize) {
        let [of_block, of_wall] = Landmark::on(tile);
        if let Some(landmark) = of_block {
            self.index(landmark, count);
        }
        if let Some(landmark) = of_wall {
            self.index(landmark, count);
        }
        self.tiles.extend(std::iter::repeat_n(tile, count));
    }

    fn index(&mut self, landmark: Landmark, count: usize) {
        let column = (self.tiles.len() / self.height) as u16;
        let top = (self.tiles.len() % self.height) as u16;
        let bottom = top + count as u16 - 1;
        let first_square = usize::from(column) / SQUARE * self.height.div_ceil(SQUARE);
        for square in usize::from(top) / SQUARE..=usize::from(bottom) / SQUARE {
            self.squares[first_square + square] |= 1 << landmark as u8;
        }
        let runs = &mut self.landmarks[landmark as usize];
        match runs.last_mut() {
            Some(last) if last.column == column && last.bottom + 1 == top => last.bottom = bottom,
            _ => runs.push(Run { column, top, bottom }),
        }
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

    /// Whether every tile within so many columns and rows of this one is on the map.
    pub fn covers(&self, (x, y): (i32, i32), (across, down): (i32, i32)) -> bool {
        (across..self.width as i32 - across).contains(&x)
            && (down..self.height as i32 - down).contains(&y)
    }

    /// Whether a landmark lies within so many columns and rows of a tile.
    pub fn has_near(
        &self,
        landmark: Landmark,
        (x, y): (i32, i32),
        (across, down): (i32, i32),
    ) -> bool {
        let runs = &self.landmarks[landmark as usize];
        let squares = |centre: i32, reach: i32, end: usize| {
            let inside = |tile: i32| tile.clamp(0, end as i32) as usize;
            inside(centre - reach) / SQUARE..inside(centre + reach + 1).div_ceil(SQUARE)
        };
        let has_it = |column: usize| {
            let from_top = &self.squares[column * self.height.div_ceil(SQUARE)..];
            from_top[squares(y, down, self.height)]
                .iter()
                .any(|bits| bits >> landmark as u8 & 1 == 1)
        };
        if runs.is_empty() || !squares(x, across, self.width).any(has_it) {
            return false;
        }
        let first = runs.partition_point(|run| i32::from(run.column) < x - across);
        runs[first..]
            .iter()
            .take_while(|run| i32::from(run.column) <= x + across)
            .any(|run| i32::from(run.top) <= y + down && i32::from(run.bottom) >= y - down)
    }
}
