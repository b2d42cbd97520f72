//! Step 2, where: the position search, tried at random or worked out exactly.

mod area;
mod one_try;
mod players_in_range;
mod table;

pub use area::{Ending, SearchArea};
pub use players_in_range::PlayersInRange;
pub use table::{Class, SearchTable};
