//! Where a player has room to stand. Positions are those of the hitbox's top-left corner.

use super::landscape::Landscape;
use crate::terraria::game::{Player, World};

/// Whether a block is in the way of the hitbox.
pub fn is_buried(land: &Landscape, x: i32, y: i32) -> bool {
    (y..y + Player::HEIGHT).any(|row| land.at(x, row).is_block() || land.at(x + 1, row).is_block())
}

pub fn can_stand(land: &Landscape, x: i32, y: i32) -> bool {
    (x..=x + 1).any(|column| land.at(column, y + Player::HEIGHT).is_solid())
        && !is_buried(land, x, y)
}

/// The closest place to stand, if there is one within a few screens.
pub fn nearest_foothold(land: &Landscape, world: &World, x: i32, y: i32) -> Option<(i32, i32)> {
    [16, 64, 256].into_iter().find_map(|radius: i32| {
        let span =
            |centre: i32, end: i32| (centre - radius).max(0)..=(centre + radius).min(end - 2);
        let distance = |&(column, row): &(i32, i32)| (column - x).pow(2) + (row - y).pow(2);
        let places = span(x, world.width)
            .flat_map(|column| span(y, world.height).map(move |row| (column, row)));
        places
            .filter(|place| distance(place) <= radius * radius && can_stand(land, place.0, place.1))
            .min_by_key(distance)
    })
}
