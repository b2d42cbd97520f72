//! A scenario's own `[[table]]`s: checked when it loads, and filled as its cases go by.

mod assumptions;
mod check;
mod look;
mod sink;
mod source;

pub use check::check;
pub use sink::ScenarioTables;
pub use source::TableSource;
