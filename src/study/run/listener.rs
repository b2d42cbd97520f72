//! What a run tells whoever started it.

use std::path::PathBuf;

use crate::study::error::Error;
use crate::study::stored::Synopsis;

/// Hears how a run is going. Work is in estimated nanoseconds.
pub trait Listener: Sync {
    fn planned(&self, work: u64);
    fn played(&self, work: u64);
    fn notice(&self, text: &str);
    /// Called once for each scenario, in order.
    fn finished(&self, name: &str, outcome: Result<Outcome, Error>);
}

/// What became of a scenario that did not fail.
pub enum Outcome {
    Written(Synopsis),
    UpToDate(Synopsis),
    /// The path of the shard's file.
    ShardWritten(PathBuf),
}
