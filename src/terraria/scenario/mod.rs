//! From a scenario as it is written to a validated case.

mod drops;
mod grid_defaults;
mod lacking;
mod player;
mod resolve;
mod settings;
mod terrain;
mod unused_keys;
mod world;

pub use grid_defaults::{grid_defaults, with_grid_defaults};
pub use player::{with_detected, with_overrides};
pub use resolve::Timing;
pub use settings::{PlayerSettings, Settings};
