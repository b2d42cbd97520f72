//! What is said about a case: its rows, warnings, derivation and picture.

pub mod explain;
mod measure;
pub mod metrics;
pub mod notes;
pub mod picture;
mod presentation;

pub use measure::Measure;
pub use metrics::Rows;
pub use notes::late_warnings;
pub use presentation::RowWords;
