//! The tiles around the players: flat ground, text grids, generated places and real worlds.

mod biomes;
mod edit;
mod generated;
mod grid;
mod grid_writer;
mod id_set;
pub mod ids;
mod landscape;
mod material;
mod noise;
mod open_space;
mod palette;
mod rules;
mod standing;
mod tile;
mod tile_map;
mod wld;

pub use biomes::detect_biomes;
pub use edit::{Area, Edit};
pub use generated::Recipe;
pub use grid::{Grid, Legend};
pub use grid_writer::write_grid;
pub use id_set::IdSet;
pub use landscape::Landscape;
pub use material::{Ground, Material, Wall};
pub use open_space::OpenSpace;
pub use palette::Palette;
pub use rules::TerrainRules;
pub use standing::{can_stand, is_buried, nearest_foothold};
pub use tile::{Liquid, Tile};
pub use tile_map::Landmark;
#[cfg(test)]
pub use tile_map::TileMap;
pub use wld::{MAX_WORLD_BYTES, PassingState, SavedWorld, mod_warning};
