//! From a scenario's settings to a validated case.

mod load;
mod resolve;
mod settings;
mod unused_changes;
mod warnings;

pub use settings::{MapSettings, Settings};
