//! A map's terrain, whether read from a file or generated.

mod areas;
mod census;
mod file;
mod grid;
mod padded;
mod plots;

pub use areas::Areas;
pub use census::{Census, STATISTICS};
pub use file::{AuthorsStart, MAX_MAP_BYTES, MapFile};
pub use grid::{Band, Grid, Side, TileId, marks, tiles_where};
pub use padded::Padded;
pub use plots::{Lakes, MAX_CONTINENTS, MAX_SIDE, Map, Planes, Plot, RiverSides, lay_river};
