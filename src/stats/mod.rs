//! Mergeable integer tallies, and the estimates and intervals drawn from them.
//!
//! ```text
//! Observation -> Moments, in a Tally -> Estimate (margin) -> Comparison (paired)
//! ```

#[cfg(test)]
mod coverage;
mod estimate;
mod histogram;
mod interval;
mod margin;
mod metric;
mod moments;
mod paired;
mod quantile;
mod tally;

pub use estimate::{Estimate, Method};
pub use histogram::Histogram;
pub use interval::Interval;
pub use margin::FEW_REPLICATES;
pub use metric::{Estimator, Metric, Name, Observation, Outliers};
pub use moments::Cross;
#[cfg(test)]
pub use moments::Moments;
pub use paired::Comparison;
pub use quantile::Confidence;
pub use tally::{Recorder, Spots, Tally};
