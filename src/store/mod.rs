//! Every write: atomic files, the output folder and its lock, and versioned state.

mod atomic;
mod checksum;
mod envelope;
mod error;
mod folder;
mod journal;
mod names;

pub use atomic::replace;
pub use envelope::{ENVELOPE_MARK, Sealed};
pub use error::{Result, StoreError};
pub use folder::{Folder, Output, StagedFile};
pub use journal::{Entry, Journal, JournalReader};
pub use names::{safe_name, safe_path};
