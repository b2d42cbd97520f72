//! What a run keeps on disk besides its results: logs, checkpoints and the notes of finished runs.
//!
//! The current format, 2, is the working types as serde writes them, and `tests/data/format-2` holds
//! files that must keep opening. A new field with `#[serde(default)]` needs nothing more. For any
//! other change, copy the types into a frozen module as `v1` does, and raise `store`'s format.

mod build;
mod checkpoint;
mod log;
mod packed;
mod shard;
mod stamp;
mod stamp_file;
mod v1;

pub use build::BUILD;
pub use checkpoint::{Checkpoint, Unusable};
pub use log::{CASES_A_BLOCK, Header, Log, LogWriter, window_size};
pub use shard::ShardFile;
pub use stamp::{Stamp, Synopsis, TextTable};
