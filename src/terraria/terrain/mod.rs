//! The tiles around the players: flat ground, text grids, generated places and real worlds.

mod generated;
mod grid;
pub mod ids;
mod landscape;
mod material;
mod surroundings;
mod tile;
mod wld;

pub use generated::Recipe;
pub use grid::{Grid, Legend};
pub use landscape::{Landmark, Landscape, TileMap};
pub use material::{Ground, Material, Palette, Wall};
pub use surroundings::{can_stand, is_buried, nearest_foothold, survey};
pub use tile::{Liquid, Tile};
pub use wld::{MAX_WORLD_BYTES, SavedWorld};
