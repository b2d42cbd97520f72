//! What is said about a case: its rows, warnings, derivation and picture.

pub mod explain;
mod measure;
mod metrics;
pub mod notes;
pub mod picture;
mod presentation;
mod row_names;

pub use measure::Measure;
pub use metrics::Rows;
pub use notes::{choice_gap, late_warnings};
pub use presentation::RowWords;
pub use row_names::find_row;
