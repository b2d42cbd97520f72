//! What is read off a finished map: counts, rows, the explanation and the picture.

mod catalogue;
mod context;
mod counts;
mod explain;
mod finished;
mod inspect;
mod outlook;
mod picture;
mod presentation;
mod resource_rows;
mod rows;
mod sink;
mod start_counts;
mod start_rows;

pub use catalogue::{find_row, metrics, why_never};
pub use context::context;
pub use counts::Counts;
pub use explain::explain;
pub use finished::FinishedMap;
pub use inspect::inspect;
pub use picture::{picture, tiles};
pub use presentation::RowWords;
pub use rows::Rows;
