//! What NPCs drop: the game's table by item, and a scenario's own drops.
//!
//! `table` holds the rows, `kill` answers their conditions, `drop` says what one kill gives, and
//! `amounts` turns that into waits.

mod amounts;
mod drop;
#[cfg(test)]
mod game_checks;
mod items;
mod kill;
mod origins;
mod table;

pub use amounts::Amounts;
pub use drop::{Drop, DropRule};
pub use items::Item;
pub use kill::KillPlace;
pub use origins::OtherOrigin;
pub use table::DropRow;
