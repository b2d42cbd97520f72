//! "A typical such place": hills and caves from smooth noise, drawn afresh for each replicate.

use std::ops::Range;
use std::sync::Arc;

use super::landscape::{Landscape, TileMap};
use super::material::Palette;
use crate::random::{Draw, Stream};
use crate::terraria::game::Player;

#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    Hills { amplitude: f64, size: f64 },
    Caves { openness: f64, size: f64 },
}

/// Random values on a lattice, blended smoothly in between.
struct Noise {
    values: Vec<f64>,
    rows: usize,
    /// The lattice lies at random under the player, so that no place is special.
    shift: (f64, f64),
    spacing: f64,
}

impl Noise {
    fn new((width, height): (usize, usize), spacing: f64, stream: &mut Stream) -> Self {
        let points = |tiles: usize| (tiles as f64 / spacing) as usize + 3;
        let values =
            (0..points(width) * points(height)).map(|_| 2.0 * stream.unit() - 1.0).collect();
        Self { values, rows: points(height), shift: (stream.unit(), stream.unit()), spacing }
    }

    fn at(&self, x: usize, y: usize) -> f64 {
        let split = |tile: usize, shift: f64| {
            let position = tile as f64 / self.spacing + shift;
            let (point, t) = (position as usize, position.fract());
            (point, t * t * (3.0 - 2.0 * t))
        };
        let ((column, across), (row, down)) = (split(x, self.shift.0), split(y, self.shift.1));
        let blend = |a: f64, b: f64, t: f64| a + (b - a) * t;
        let edge = |column: usize| {
            blend(
                self.values[column * self.rows + row],
                self.values[column * self.rows + row + 1],
                down,
            )
        };
        blend(edge(column), edge(column + 1), across)
    }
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
        let extent @ (width, height) = (columns.len(), rows.len());
        let (px, py) = ((player.x - columns.start) as usize, (player.y - rows.start) as usize);
        let floor = py + Player::HEIGHT as usize;
        let (Self::Hills { size, .. } | Self::Caves { size, .. }) = self;
        let (coarse, fine) =
            (Noise::new(extent, size, stream), Noise::new(extent, size / 2.5, stream));
        let field = |x: usize, y: usize| (coarse.at(x, y) + 0.4 * fine.at(x, y)) / 1.4;
        let open: Vec<bool> = match self {
            Self::Hills { amplitude, .. } => {
                let ground =
                    |x: usize| floor as f64 + (amplitude * (field(x, 0) - field(px, 0))).round();
                (0..width)
                    .map(ground)
                    .flat_map(|ground| (0..height).map(move |y| (y as f64) < ground))
                    .collect()
            }
            Self::Caves { openness, .. } => {
                let values: Vec<f64> = (0..width)
                    .flat_map(|x| (0..height).map(move |y| (x, y)))
                    .map(|(x, y)| field(x, y))
                    .collect();
                let rank = (openness * values.len() as f64) as usize;
                let limit = if rank < values.len() {
                    *values.clone().select_nth_unstable_by(rank, f64::total_cmp).1
                } else {
                    f64::INFINITY
                };
                values.iter().map(|&value| value < limit).collect()
            }
        };
        let mut map = TileMap::new(width, height);
        for (x, column) in open.chunks(height).enumerate() {
            for (y, &open) in column.iter().enumerate() {
                let at_player = (px..=px + 1).contains(&x) && (py..=floor).contains(&y);
                let open = if at_player { y < floor } else { open };
                map.push(if open { palette.air } else { palette.rock }, 1);
            }
        }
        Landscape::Mapped {
            map: Arc::new(map),
            corner: (columns.start, rows.start),
            outside: palette.rock,
        }
    }
}
