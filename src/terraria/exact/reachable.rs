//! The share of spawns that can come to the player. One that is sealed in a cave only takes a slot.

use crate::terraria::search::SearchTable;
use crate::terraria::spawner::Spawner;
use crate::terraria::terrain::{Landscape, OpenSpace};

/// A path may stray this many tiles beyond the area that tries pick from.
const DETOUR: i32 = 20;

/// Of a search's placed attempts, the share whose spots are in open space connected to the player.
/// It is 0 if none is placed.
pub fn reachable_share(table: &SearchTable, spawner: &Spawner<'_>) -> f64 {
    let surroundings = spawner.surroundings();
    let placed = table.mean_over_spots(|_| 1.0);
    if placed == 0.0 || matches!(surroundings.land, Landscape::Flat { .. }) {
        return f64::from(placed > 0.0);
    }
    let player = surroundings.player.player;
    let (columns, rows) = spawner.case.window(player, DETOUR);
    // Under 1.3.5 a try can fall far below the area.
    let lowest = table.placed_spots().map(|(spot, ..)| spot.y).fold(rows.end, i32::max);
    let space = OpenSpace::around(player, &surroundings.land, (columns, rows.start..lowest));
    table.mean_over_spots(|spot| f64::from(space.holds_spawn_on(spot.x, spot.y))) / placed
}
