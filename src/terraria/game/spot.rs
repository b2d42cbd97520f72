//! Where a search may look, what the players see of it, and where it ends.

use serde::Deserialize;

use super::player::Player;
use super::switches::Switches;
use crate::input::Whole;

/// The rectangle that tries pick from and the safe box within it, in tiles from the player.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Reach {
    pub reach_x: Whole<1, 500>,
    pub reach_y: Whole<1, 500>,
    pub safe_x: Whole<0, 500>,
    pub safe_y: Whole<0, 500>,
}

impl Reach {
    /// Whether a column is among those of this player's safe box.
    pub fn is_close(&self, x: i32, player: &Player, switches: &Switches) -> bool {
        is_safe(x - player.x, self.safe_x.0, switches)
    }

    pub fn in_safe_box(&self, x: i32, y: i32, player: &Player, switches: &Switches) -> bool {
        self.is_close(x, player, switches) && is_safe(y - player.y, self.safe_y.0, switches)
    }

    /// How far the on-screen check reaches from a player's centre, in pixels. The game adds the safe
    /// range, which is in tiles, as if it were in pixels.
    pub fn half_screen(&self, switches: &Switches) -> (i32, i32) {
        (Switches::SCREEN_WIDTH / 2 + self.safe_x.0, switches.screen_height() / 2 + self.safe_y.0)
    }
}

fn is_safe(offset: i32, safe: i32, switches: &Switches) -> bool {
    if switches.safe_box_is_half_open {
        (-safe..safe).contains(&offset)
    } else {
        offset.abs() <= safe
    }
}

/// The screens of the players near one search, for the on-screen check.
#[derive(Clone, Debug)]
pub struct Screens {
    /// In pixels.
    centres: Vec<(i32, i32)>,
    half_size: (i32, i32),
}

impl Screens {
    /// The `searching` player's scope widens everybody's screen.
    pub fn around(
        searching: &Player,
        reach: Reach,
        players: &[Player],
        switches: &Switches,
    ) -> Self {
        /// Books are looked for this many tiles beyond a spot.
        const MARGIN: i32 = 20;
        let half_size = reach.half_screen(switches);
        let columns_seen = reach.reach_x.0 + MARGIN + half_size.0 / 16;
        let near = players.iter().filter(|player| (player.x - searching.x).abs() <= columns_seen);
        let mut centres: Vec<(i32, i32)> = near.map(Player::centre_pixel).collect();
        centres.sort_unstable();
        centres.dedup();
        Self { centres, half_size }
    }

    /// Whether the tile overlaps any of them. Edges that touch do not overlap.
    pub fn show(&self, x: i32, y: i32) -> bool {
        self.centres.iter().any(|&(centre_x, centre_y)| {
            (16 * x + 8 - centre_x).abs() < self.half_size.0 + 8
                && (16 * y + 8 - centre_y).abs() < self.half_size.1 + 8
        })
    }
}

/// What the tries of one search leave behind. The game never clears these between tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// A try took the sky rule.
    pub sky: bool,
    /// A try got past the safe box within its columns.
    pub close: bool,
    /// A try went looking for a floor before any took the sky rule.
    pub sought_floor: bool,
}

impl Marks {
    /// The number of different sets of marks.
    pub const COUNT: usize = 8;

    pub fn index(self) -> usize {
        usize::from(self.sky) | usize::from(self.close) << 1 | usize::from(self.sought_floor) << 2
    }

    pub fn from_index(index: usize) -> Self {
        Self { sky: index & 1 != 0, close: index & 2 != 0, sought_floor: index & 4 != 0 }
    }

    /// The marks after one more try, which on its own would leave `next`.
    pub fn then(self, next: Self) -> Self {
        Self {
            sky: self.sky || next.sky,
            close: self.close || next.close,
            sought_floor: self.sought_floor || (next.sought_floor && !self.sky),
        }
    }
}

/// Where a search ended, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub x: i32,
    /// The floor tile, or in the sky the picked tile.
    pub y: i32,
    pub marks: Marks,
}
