//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Result, writing};

pub const STAGED_PREFIX: &str = ".spawnstat-staged-";

/// Bytes safely on disk under a temporary name. Dropping it removes them.
pub struct Staged(PathBuf);

impl Staged {
    pub fn new(folder: &Path, parts: &[impl AsRef<[u8]>]) -> io::Result<Self> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let path = folder.join(format!(
            "{STAGED_PREFIX}{}-{}",
            std::process::id(),
            SERIAL.fetch_add(1, Ordering::Relaxed)
        ));
        let mut file = io::BufWriter::with_capacity(1 << 18, File::create_new(&path)?);
        let staged = Self(path);
        parts.iter().try_for_each(|part| file.write_all(part.as_ref()))?;
        file.into_inner()?.sync_all()?;
        Ok(staged)
    }

    pub fn commit(self, path: &Path) -> io::Result<()> {
        fs::rename(&self.0, path)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        let _ = fs::remove_file(&self.0);
    }
}

/// Writes a file that the user named, through any link and keeping its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe must be written to, not replaced.
            return fs::write(path, bytes);
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let staged = Staged::new(folder, &[bytes])?;
        existing
            .map_or(Ok(()), |existing| fs::set_permissions(&staged.0, existing.permissions()))?;
        staged.commit(&path)
    };
    write().map_err(writing(path))
}
