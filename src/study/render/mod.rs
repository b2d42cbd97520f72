//! Results to the text of each file, a few cases at a time.

mod changes;
mod csv;
mod files;
mod html;
mod names;
mod overview;
mod run_json;
mod synopsis;
mod words;

pub use files::{Files, RenderedCase};
pub use html::index;
pub use names::{TABLES, expected, possible, report_name};
