//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::error::{Result, StoreError};

pub const STAGED_PREFIX: &str = ".spawnstat-staged-";

/// An empty file in `folder` that is removed unless it is persisted.
pub fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // tempfile's own files are private to their owner; results get the usual permissions.
    tempfile::Builder::new().prefix(STAGED_PREFIX).make_in(folder, |path| File::create_new(path))
}

/// Puts `bytes` in place of whatever is at `path`, keeping its permissions.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = temporary(path.parent().unwrap_or(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Ok(existing) = fs::metadata(path) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Writes a file that the user named, through any link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            // A device or a pipe must be written to, not replaced.
            return fs::write(path, bytes);
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        write_whole(&path, bytes)
    };
    write().map_err(StoreError::writing(path))
}
