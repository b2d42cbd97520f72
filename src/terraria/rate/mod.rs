//! Step 1, how often: the rate chain and the town rule.

mod by_occupancy;
mod chain;
mod change;
mod steps;

pub use by_occupancy::{OccupancyBand, RatesByOccupancy};
pub use chain::Trace;
pub use change::Change;
pub use steps::{BadLuck, RateAndCap, RateRules, rate_condition};
