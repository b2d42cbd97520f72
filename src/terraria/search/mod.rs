//! The position search: where an attempt may land, tried at random or worked out exactly.

mod audience;
mod odds;
mod site;
mod table;

pub use audience::Audience;
pub use site::{Ending, Site};
pub use table::{Class, SearchTable};
