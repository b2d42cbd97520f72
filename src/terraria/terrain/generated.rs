//! "A typical such place": hills and caves from smooth noise, drawn afresh for each replicate.

use std::ops::Range;
use std::sync::Arc;

use super::landscape::Landscape;
use super::noise::{Noise, value_at_rank};
use super::palette::Palette;
use super::tile::Tile;
use super::tile_map::TileMap;
use crate::random::Stream;
use crate::terraria::game::Player;

/// Fine detail is this many times smaller than the features, and has this weight against their 1.
const DETAIL_SCALE: f64 = 2.5;
const DETAIL_WEIGHT: f64 = 0.4;

/// How to draw a place. Lengths are in tiles, and `size` is that of one hill or cave.
#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    Hills { amplitude: f64, size: f64 },
    Caves { openness: f64, size: f64 },
}

impl Recipe {
    /// Tiles over `columns` and `rows`, with room for the player to stand, and solid all round.
    pub fn landscape(
        self,
        player: &Player,
        (columns, rows): (Range<i32>, Range<i32>),
        palette: Palette,
        stream: &mut Stream,
    ) -> Landscape {
        let (width, height) = (columns.len(), rows.len());
        let player_column = (player.x - columns.start) as usize;
        let player_row = (player.y - rows.start) as usize;
        let floor = player_row + Player::HEIGHT as usize;
        let (Self::Hills { size, .. } | Self::Caves { size, .. }) = self;
        let features = Noise::new((width, height), size, stream);
        let detail = Noise::new((width, height), size / DETAIL_SCALE, stream);

        let mut tiles: Vec<Tile> = match self {
            Self::Hills { amplitude, .. } => {
                let level = |x: usize| {
                    (features.at(x, 0) + DETAIL_WEIGHT * detail.at(x, 0)) / (1.0 + DETAIL_WEIGHT)
                };
                let players_level = level(player_column);
                let mut tiles = vec![palette.rock; width * height];
                for (x, column) in tiles.chunks_mut(height).enumerate() {
                    let ground = floor as f64 + (amplitude * (level(x) - players_level)).round();
                    column[..(ground as usize).min(height)].fill(palette.air);
                }
                tiles
            }
            Self::Caves { openness, .. } => {
                let mut field = vec![0.0; width * height];
                features.add_to(&mut field, height, 1.0);
                detail.add_to(&mut field, height, DETAIL_WEIGHT);
                let open_tiles = (openness * field.len() as f64) as usize;
                let limit = value_at_rank(&field, open_tiles, 1.01 + DETAIL_WEIGHT as f32);
                let tile = |value: f32| if value < limit { palette.air } else { palette.rock };
                field.into_iter().map(tile).collect()
            }
        };
        for column in tiles.chunks_mut(height).skip(player_column).take(2) {
            for (y, tile) in column.iter_mut().enumerate().take(floor + 1).skip(player_row) {
                *tile = if y < floor { palette.air } else { palette.rock };
            }
        }
        Landscape::Mapped {
            map: Arc::new(TileMap::of_tiles(height, tiles, &[palette.air, palette.rock])),
            corner: (columns.start, rows.start),
            outside: palette.rock,
        }
    }
}
