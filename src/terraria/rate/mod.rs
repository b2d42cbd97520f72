//! Step 1, how often: the rate chain and the town rule.

mod by_occupancy;
mod chain;
mod change;

pub use by_occupancy::{OccupancyBand, RatesByOccupancy, Roll};
pub use chain::{RateAndCap, Trace};
pub use change::Change;
