//! From tallies to estimates, and the remarks that go with them.

mod case;
mod remarks;
mod row;
mod scenario;
mod warnings;

pub use case::{CaseDetail, CaseResults, Compared, estimate_all};
pub use remarks::{Distinct, Remarks, legend};
pub use row::Row;
pub use scenario::Results;
pub use warnings::ONE_REPLICATE;
