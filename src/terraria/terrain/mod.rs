//! The tiles around the players: flat ground, text grids, generated places and real worlds.
#![allow(dead_code, unused_imports, reason = "the choice of NPC is about to use the rest")]

mod biomes;
mod generated;
mod grid;
mod id_set;
pub mod ids;
mod landscape;
mod material;
mod noise;
mod rules;
mod standing;
mod tile;
mod tile_map;
mod wld;

pub use biomes::{detect_biomes, survey};
pub use generated::Recipe;
pub use grid::{Grid, Legend};
pub use id_set::IdSet;
pub use landscape::Landscape;
pub use material::{Ground, Material, Palette, Wall};
pub use rules::TerrainRules;
pub use standing::{can_stand, is_buried, nearest_foothold};
pub use tile::{Liquid, Tile};
pub use tile_map::{Landmark, TileMap};
pub use wld::{MAX_WORLD_BYTES, PassingState, SavedWorld, mod_warning};
