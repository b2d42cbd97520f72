//! Step 3, which NPC: the game's ordered rows, walked exactly and with real rolls.
//!
//! `table` holds the rows and `rows` reads them. `walk` works out the odds for one set of facts,
//! `chooser` sorts the spots of a search into such sets, and `odds` adds them up. `roll` is the plain
//! twin of those three.

mod built_in;
mod changes;
mod check;
mod chooser;
mod luck;
mod named_pools;
mod odds;
mod roll;
mod rows;
#[cfg(test)]
mod states;
mod table;
mod walk;

pub use built_in::BuiltInChoice;
pub use changes::{CHOICE_KEYS, EnemySettings};
pub use chooser::{Choosers, SortedSpots};
pub use luck::{Chance, LuckRoll};
pub use named_pools::PoolSettings;
pub use odds::{ChoiceOdds, Circumstances, FactSet};
pub use roll::RolledWalk;
pub use rows::RowSettings;
pub use table::{ChoiceTable, Entry, Gives, ListId, Row, Spawn};
pub use walk::{WalkEnd, walk_exactly};
