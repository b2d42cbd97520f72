//! From a scenario's settings to a validated case.

mod load;
mod resolve;
mod settings;
mod unused_changes;

pub use settings::{MapSettings, Settings};
