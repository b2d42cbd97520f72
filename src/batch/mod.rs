//! Playing cases on rayon: blocks of replicates, shards, and the precision target.
//!
//! A replicate's stream depends on its seed and index alone and tallies are integers, so how the
//! work is cut up never shows in the results.

mod block;
mod progress;
mod shard;
mod target;
mod window;

pub use progress::{BaselineTally, Progress};
pub use shard::Shard;
pub use target::Target;
pub use window::{Job, Pairing, Unwatched, Watcher, Window, wanted_by_all};
