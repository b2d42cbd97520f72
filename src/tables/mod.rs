//! Figures as tables that a wiki can publish, in words that its readers know.
//!
//! A scenario's `[[table]]` is read as [`TableSettings`] and checked into a [`TableSpec`] when the
//! scenario loads. As its cases finish, [`TableFigures`] keeps the figures that it shows, and
//! [`lay_out`] turns those into rows and columns. The built-in tables of `wiki` use the same
//! [`Words`] and print their numbers through the same [`NumberFormat`].

mod assumptions;
mod axes;
mod figure;
mod gathered;
mod labels;
mod layout;
mod settings;
mod spec;
mod words;

pub use assumptions::{Assumptions, Caveat, Setting, extended_rules};
pub use figure::{Figure, NumberFormat, Sample};
pub use gathered::{CaseFacts, TableFigures};
pub use labels::{Labels, Language};
pub use layout::lay_out;
pub use settings::{Style, TableSettings};
pub use spec::{Axis, TableSpec, slug};
pub use words::{Words, english_names, without_numbers};
