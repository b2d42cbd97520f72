//! Step 2, where: the position search, tried at random or worked out exactly.

mod area;
mod one_try;
mod players_in_range;
mod slime_rain;
mod table;

pub use area::{Ending, SearchArea, SearchRules, search_window};
pub use players_in_range::PlayersInRange;
pub use slime_rain::SlimeRain;
pub use table::SearchTable;
