//! Tiles by world coordinates.

use std::ops::Range;
use std::sync::Arc;

use super::edit::{Area, Edit};
use super::palette::Palette;
use super::tile::Tile;
use super::tile_map::{Landmark, TileMap};

/// The tile at every column and row. Cloning one copies no tiles.
#[derive(Clone, Debug)]
pub enum Landscape {
    /// Endless, and solid from `floor` down.
    Flat { floor: i32, palette: Palette },
    /// A map with its top-left tile at `corner`, and `outside` all round it.
    Mapped { map: Arc<TileMap>, corner: (i32, i32), outside: Tile },
    /// Other terrain, seen through edits. They are made as each tile is read.
    Edited { base: Arc<Landscape>, edits: Arc<[Edit]> },
}

impl Landscape {
    pub fn of_world(map: &Arc<TileMap>) -> Self {
        Self::Mapped { map: Arc::clone(map), corner: (0, 0), outside: Tile::AIR }
    }

    pub fn edited(self, edits: &Arc<[Edit]>) -> Self {
        if edits.is_empty() {
            return self;
        }
        Self::Edited { base: Arc::new(self), edits: Arc::clone(edits) }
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
            Self::Edited { base, edits } => base.edited_at(edits, x, y),
        }
    }

    /// Apart from [`Self::at`], so that that one does not call itself and can be inlined.
    #[inline(never)]
    fn edited_at(&self, edits: &[Edit], x: i32, y: i32) -> Tile {
        let here = edits.iter().filter(|edit| edit.area.contains(x, y));
        here.fold(self.at(x, y), |tile, edit| edit.apply(tile))
    }

    /// The first solid tile of column `x` among `rows`.
    pub fn first_solid(&self, x: i32, mut rows: Range<i32>) -> Option<i32> {
        match self {
            Self::Flat { floor, .. } => {
                Some(rows.start.max(*floor)).filter(|row| rows.contains(row))
            }
            _ => rows.find(|&y| self.at(x, y).is_solid()),
        }
    }

    /// Fills `tiles` with column `x` from row `top` down.
    pub fn read_column(&self, x: i32, top: i32, tiles: &mut [Tile]) {
        if let Self::Edited { base, edits } = self {
            base.read_column(x, top, tiles);
            for edit in edits.iter().filter(|edit| edit.area.columns().contains(&x)) {
                let index = |row: i32| (row - top).clamp(0, tiles.len() as i32) as usize;
                let rows = index(*edit.area.rows().start())..index(edit.area.rows().end() + 1);
                for tile in &mut tiles[rows] {
                    *tile = edit.apply(*tile);
                }
            }
            return;
        }
        if let Self::Mapped { map, corner, .. } = self
            && let Some(inside) = map
                .column(x - corner.0)
                .get((top - corner.1) as usize..)
                .and_then(|below| below.get(..tiles.len()))
        {
            return tiles.copy_from_slice(inside);
        }
        for (y, tile) in (top..).zip(tiles) {
            *tile = self.at(x, y);
        }
    }

    /// Whether a landmark lies within so many columns and rows of a tile.
    pub fn has_near(&self, landmark: Landmark, (x, y): (i32, i32), reach: (i32, i32)) -> bool {
        match self {
            Self::Flat { floor, palette } => {
                (landmark.is_on(palette.rock) && y + reach.1 >= *floor)
                    || (landmark.is_on(palette.air) && y - reach.1 < *floor)
            }
            Self::Mapped { map, corner, outside } => {
                let on_map = (x - corner.0, y - corner.1);
                map.has_near(landmark, on_map, reach)
                    || (landmark.is_on(*outside) && !map.covers(on_map, reach))
            }
            Self::Edited { base, edits } => {
                let near = Area::around((x, y), reach);
                let touching = || edits.iter().filter(|edit| edit.area.overlaps(near));
                let was_near = base.has_near(landmark, (x, y), reach);
                if touching().next().is_none() {
                    return was_near;
                }
                let is_in_column = |x| near.rows().any(|y| landmark.is_on(self.at(x, y)));
                (was_near || touching().any(|edit| landmark.is_on(edit.apply(Tile::AIR))))
                    && near.columns().any(is_in_column)
            }
        }
    }
}
