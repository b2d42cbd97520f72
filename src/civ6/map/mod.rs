//! A map's terrain, whether read from a file or generated.

mod census;
mod file;
mod grid;
mod plots;

pub use census::{Census, STATISTICS};
pub use file::{MAX_MAP_BYTES, MOST_CONTINENTS_SERVED, MapFile};
pub use grid::{Areas, Band, Grid, TileId};
pub use plots::{MAX_CONTINENTS, MAX_LAKE_TILES, MAX_SIDE, Map, Plot};
