//! A file that could not be written or read back.

use std::path::Path;
use std::{fmt, io};

/// Shown as `file: cause`.
#[derive(Debug)]
pub struct StoreError(String);

pub type Result<T> = std::result::Result<T, StoreError>;

impl StoreError {
    pub fn at(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }

    pub fn damaged(path: &Path, cause: impl fmt::Display) -> Self {
        Self::at(path, format_args!("the file is cut short or damaged: {cause}"))
    }

    /// For `map_err` on a write to `path`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        move |error| Self::at(path, format_args!("cannot write: {error}"))
    }

    /// For `map_err` on a read of `path`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        move |error| Self::at(path, format_args!("cannot read: {error}"))
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
