//! From a scenario as it is written to a validated case.

mod player;
mod resolve;
mod settings;
mod unused_keys;

pub use player::{ABOUT_A_POSITION, overridden, surveyed};
pub use resolve::Timing;
pub use settings::{PlayerSettings, Settings};
