//! Civilization VI's rules as data: constants and resources, in layers that change each other.

mod constants;
mod database;
mod layers;
mod resource;
mod table;

pub use constants::{ByAbundance, Constants};
pub use layers::{BUILT_IN, RuleSet, Rules};
pub use resource::{Resource, Resources, is_named};
