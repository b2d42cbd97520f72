//! The game's score of a tile: mostly its own yields, at 2 each and gold at 1.

use crate::civ6::map::{Map, Plot, marks};
use crate::civ6::place::{Board, Plan};
use crate::civ6::rules::Resource;
use crate::civ6::vocabulary::{Class, Climate, Feature, Relief};

/// The plane of fertility. Only land is scored, as only land is shared out.
pub fn of_tiles(plan: &Plan, map: &Map, board: &Board) -> Vec<u8> {
    let grid = &map.grid;
    let by_resource: Vec<i32> =
        plan.resources.iter().map(|(name, resource)| of_resource(name, resource)).collect();
    let is_landmark = |plot: &Plot| {
        u8::from(plot.is_mountain()) + u8::from(plot.feature.is_some_and(Feature::is_wonder))
    };
    let landmarks: Vec<u8> = map.plots.iter().map(is_landmark).collect();
    let landmarks_beside = grid.combine_neighbours(&landmarks, |a, b| a + b);
    let is_watered = grid
        .within(&marks(&map.plots, |plot| plot.is_lake || plot.feature == Some(Feature::Oasis)), 1);

    let mut fertility = grid.plane(0);
    for y in 0..grid.height {
        for (tile, cell) in grid.row(y).zip(board.layout.row(y)) {
            let plot = &map.plots[tile];
            let Some(ground) = of_ground(plot) else { continue };
            let water = if plot.is_river { 3 } else { 2 * i32::from(is_watered[tile]) };
            let resource =
                board.resource_at(cell as u32).map_or(0, |resource| by_resource[resource]);
            let sum = ground + water + resource + i32::from(landmarks_beside[tile]);
            fertility[tile] = sum.clamp(0, u8::MAX.into()) as u8;
        }
    }
    fertility
}

/// The worth of a tile's terrain and feature; `None` where nothing else counts either.
fn of_ground(plot: &Plot) -> Option<i32> {
    if plot.is_mountain() || plot.near_ice || plot.feature == Some(Feature::Ice) {
        return None;
    }
    let climate = match plot.terrain.climate()? {
        Climate::Grass | Climate::Plains => 4,
        Climate::Desert => 0,
        Climate::Tundra => -3,
        Climate::Snow => return None,
    };
    let hills = if plot.terrain.relief() == Relief::Hills { 2 } else { 0 };
    let feature = match plot.feature {
        Some(Feature::Forest | Feature::Jungle | Feature::Marsh | Feature::GeothermalFissure) => 2,
        Some(Feature::Floodplains | Feature::Reef) => 4,
        Some(Feature::Oasis) => 7,
        _ => 0,
    };
    Some(climate + hills + feature)
}

/// What the rules say; or else the game's value for that name, or the usual one for its class.
/// A resource counts even while it is hidden.
fn of_resource(name: &str, resource: &Resource) -> i32 {
    if let Some(fertility) = resource.fertility {
        return fertility.0;
    }
    match (resource.class, name) {
        (Class::Bonus, _) => 2,
        (Class::Strategic, "horses") => 9,
        (Class::Strategic, "iron") => 7,
        (Class::Strategic, "oil") => 6,
        (Class::Strategic, "aluminum") => 2,
        (Class::Strategic, _) => 4,
        (Class::Luxury, "citrus" | "honey" | "spices" | "sugar") => 9,
        (
            Class::Luxury,
            "amber" | "coffee" | "dyes" | "incense" | "jade" | "marble" | "mercury" | "pearls"
            | "silk" | "tea" | "tobacco" | "turtles",
        ) => 7,
        (Class::Luxury, _) => 8,
    }
}
