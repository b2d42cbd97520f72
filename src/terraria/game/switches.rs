//! The rules of geometry and wording in which the versions of the game differ.

use serde::Deserialize;

use crate::input::Whole;

/// A rule file's `[switches]`. The defaults are 1.4.4's, and 1.4.5 turns every one of them on.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Switches {
    /// Of the screen that spawning assumes, in pixels. Default 1080.
    screen_height: Option<Whole<100, 10_000>>,
    /// A held candle does all that a placed one does.
    pub held_candles_count_as_placed: bool,
    /// An invasion reaches any depth in a world whose spawn point is below the surface line.
    pub invasions_follow_a_buried_spawn: bool,
    /// A spot in the sky must be outside the safe box too.
    pub safe_box_holds_in_the_sky: bool,
    /// The safe box leaves out its right and bottom edges.
    pub safe_box_is_half_open: bool,
    /// A spot in the world's last column has no room.
    pub last_column_has_no_room: bool,
    /// `close`, and an idle player's `no-worms`, go by the final spot and not by earlier tries.
    pub only_the_final_try_counts: bool,
    /// The dungeon, mowed grass and the sea bed go by the ground under a platform or a sky spot,
    /// and a belt shows only the tile right below it.
    pub ground_replaces_floor: bool,
    /// In the dungeon, ancient bricks are a floor and living wood stands for a wall.
    pub dungeon_takes_ancient_bricks: bool,
    /// Marble, granite and walls are looked for behind the player's centre, not at their feet or corner.
    pub nearby_tiles_go_by_centre: bool,
}

impl Switches {
    /// In pixels.
    pub const SCREEN_WIDTH: i32 = 1920;

    /// In pixels.
    pub fn screen_height(&self) -> i32 {
        self.screen_height.map_or(1080, |height| height.0)
    }
}
