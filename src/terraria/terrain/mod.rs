//! The tiles around the players: flat ground, text grids, generated places and real worlds.

mod grid;
pub mod ids;
mod landscape;
mod material;
mod preset;
mod surroundings;
mod tile;

pub use grid::{Grid, Legend};
pub use landscape::{Landmark, Landscape, TileMap};
pub use material::{Ground, Material, Palette, Wall};
pub use preset::Recipe;
pub use surroundings::{can_stand, is_buried, nearest_foothold, survey};
pub use tile::{Liquid, Tile};
