//! The floor that an NPC stands on, and the ground that shows through a platform or a belt.

use crate::terraria::game::Switches;
use crate::terraria::terrain::{Landscape, ids};

/// A platform takes on the ground this many rows below it, at most.
const DEEPEST_GROUND: i32 = 29;

/// The id of the solid tile at a spot. A spot in the sky has none.
pub fn floor_at(land: &Landscape, x: i32, y: i32) -> Option<u16> {
    let tile = land.at(x, y);
    tile.block().filter(|_| tile.is_solid())
}

/// The floor, or the first solid tile below it that is neither a platform nor a belt.
pub fn ground_past_belts(land: &Landscape, x: i32, y: i32) -> Option<u16> {
    let floor = floor_at(land, x, y)?;
    let mut downwards = (y..=y + DEEPEST_GROUND).filter_map(|row| floor_at(land, x, row));
    Some(downwards.find(|&block| !ids::shows_ground_below(block)).unwrap_or(floor))
}

/// The ground as this version of the game finds it.
pub fn ground_at(land: &Landscape, x: i32, y: i32, switches: &Switches) -> Option<u16> {
    if !switches.ground_replaces_floor {
        return ground_past_belts(land, x, y);
    }
    let floor = floor_at(land, x, y);
    let depth = match floor {
        Some(block) if !ids::shows_ground_below(block) => return floor,
        Some(belt) if !ids::is_platform(belt) => 1,
        _ => DEEPEST_GROUND,
    };
    let mut below = (y + 1..=y + depth).filter_map(|row| floor_at(land, x, row));
    below.find(|&block| !ids::is_platform(block)).or(floor)
}

/// What the dungeon, mowed grass and the sea bed go by: the floor, or from 1.4.5 the ground.
pub fn footing_at(land: &Landscape, x: i32, y: i32, switches: &Switches) -> Option<u16> {
    if switches.ground_replaces_floor {
        ground_at(land, x, y, switches)
    } else {
        floor_at(land, x, y)
    }
}
