//! What is read off a finished map: counts, rows, the explanation and the picture.

mod context;
mod counts;
mod explain;
mod finished;
mod metrics;
mod picture;

pub use context::context;
pub use counts::Counts;
pub use explain::explain;
pub use finished::FinishedMap;
pub use picture::{picture, tiles};
