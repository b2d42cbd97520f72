//! Neutral tables, charts and grids to text. Nothing here knows a game or touches a file.

pub mod chart;
pub mod csv;
mod markup;
pub mod number;
pub mod page;
pub mod picture;
mod svg;
mod text;

pub use markup::{Cell, Look, Markup, Table};
pub use text::{aligned, fitted, printable, wrapped};
