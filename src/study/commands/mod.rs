//! The commands that write no results, one file for each.

mod answer;
mod check;
mod diff;
mod explain;
mod inspect;
mod sample;
mod schema;
mod scout;
mod starters;
mod whereabouts;

pub use answer::Answer;
pub use check::warnings;
pub use diff::diff;
pub use explain::explain;
pub use inspect::inspect;
pub use sample::sample;
pub use schema::SCHEMA;
pub use scout::{Ranking, Scouting, scout};
pub use starters::{rule_set, starter};
pub use whereabouts::whereabouts;
