//! `report.html` and `index.html`.

mod details;
mod report;
mod sweep;

pub use report::{index, report};
