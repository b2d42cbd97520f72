//! Every write: atomic files, the folder's lock, and versioned state such as checkpoints and shards.

mod atomic;
mod envelope;
mod folder;

use std::path::Path;
use std::{fmt, io};

pub use atomic::replace;
pub use envelope::{ENVELOPE_MARK, open, seal};
pub use folder::{Folder, Output};

/// A file that could not be written or read back.
#[derive(Debug)]
pub struct StoreError(String);

pub type Result<T> = std::result::Result<T, StoreError>;

impl StoreError {
    fn at(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn writing(path: &Path) -> impl Fn(io::Error) -> StoreError + '_ {
    move |error| StoreError::at(path, format_args!("cannot write: {error}"))
}
