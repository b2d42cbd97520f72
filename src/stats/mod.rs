//! Mergeable integer tallies, and the estimates and intervals drawn from them.

mod estimate;
mod histogram;
mod metric;
mod moments;
mod paired;
mod quantile;
mod tally;

pub use estimate::{Estimate, Interval, Method};
pub use histogram::Histogram;
pub use metric::{Estimator, Metric, Name, Observation};
pub use moments::Moments;
pub use paired::{Comparison, Cross};
pub use quantile::Confidence;
pub use tally::{Spots, Tally};
