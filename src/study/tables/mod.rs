//! A scenario's own `[[table]]`s: checking them, and filling them from the results.

mod check;
mod fill;
mod spec;

pub use check::specs;
pub use fill::fill;
pub use spec::{Axis, Style, TableSettings, TableSpec};
