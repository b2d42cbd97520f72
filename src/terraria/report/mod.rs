//! What is said about a case: its rows, warnings, derivation and picture.

mod drop_rows;
pub mod explain;
mod measure;
mod metrics;
pub mod notes;
pub mod picture;
mod presentation;
mod reasons;
mod row_names;

pub use measure::Measure;
pub use metrics::Rows;
pub use notes::{choice_gap, drop_notes, late_warnings};
pub use presentation::RowWords;
pub use reasons::why_never;
pub use row_names::find_row;
