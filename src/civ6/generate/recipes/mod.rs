//! The game's nine map types, a file each.

mod archipelago;
mod continents;
mod fractal;
mod inland_sea;
mod island_plates;
mod lakes;
mod pangaea;
mod seven_seas;
mod small_continents;

use super::recipe::Recipe;
use crate::civ6::vocabulary::MapType;

/// How the game makes this type of map.
pub fn recipe(map_type: MapType) -> &'static Recipe {
    match map_type {
        MapType::Pangaea => &pangaea::RECIPE,
        MapType::Lakes => &lakes::RECIPE,
        MapType::Continents => &continents::RECIPE,
        MapType::SmallContinents => &small_continents::RECIPE,
        MapType::Fractal => &fractal::RECIPE,
        MapType::IslandPlates => &island_plates::RECIPE,
        MapType::Archipelago => &archipelago::RECIPE,
        MapType::InlandSea => &inland_sea::RECIPE,
        MapType::SevenSeas => &seven_seas::RECIPE,
    }
}
