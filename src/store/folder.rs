//! An output folder, held by one run at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::NamedTempFile;

use super::atomic::{self, STAGED_PREFIX};
use super::checksum::Checksum;
use super::envelope::{self, Sealed};
use super::error::{Result, StoreError};

/// Holds the lock, checkpoints and the record of what is up to date. It hides itself from git.
/// While files are written, the folder that they go to has one too, so that both are on one mount.
const STATE: &str = ".spawnstat";

/// A file to publish, whole in memory.
pub struct Output {
    /// Below the folder, with `/` between its parts.
    pub name: String,
    /// Text near the start of every such file. A file without it is somebody else's.
    pub mark: &'static str,
    pub parts: Vec<String>,
}

/// A file that grows under a temporary name until [`Folder::commit`]. Dropping it removes it.
pub struct StagedFile {
    name: String,
    destination: PathBuf,
    writer: BufWriter<File>,
    checksum: Checksum,
    path: tempfile::TempPath,
    /// Last, so that it is dropped after the file in it.
    staging: Staging,
}

impl StagedFile {
    pub fn append(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_all(bytes.as_ref()).map_err(StoreError::writing(&self.destination))
    }

    pub fn append_file(&mut self, path: &Path) -> Result<()> {
        let mut file = File::open(path).map_err(StoreError::reading(path))?;
        io::copy(&mut file, self).map_err(StoreError::writing(&self.destination))?;
        Ok(())
    }

    /// Appends what was written to `other`, which is thereby used up.
    pub fn append_staged(&mut self, mut other: Self) -> Result<()> {
        other.flush().map_err(StoreError::writing(&other.destination))?;
        self.append_file(&other.path)
    }

    fn sync(&mut self) -> Result<()> {
        let flushed = self.flush().and_then(|()| self.writer.get_ref().sync_all());
        flushed.map_err(StoreError::writing(&self.destination))
    }
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer.write(bytes)?;
        self.checksum.add(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A folder of staged files, which goes with the last of them.
struct Staging(PathBuf);

impl Drop for Staging {
    fn drop(&mut self) {
        // This fails, as it should, while anything is left in it.
        let _ = fs::remove_dir(&self.0);
    }
}

/// Removes the staged files that a killed run left in `state`.
fn clear_staged(state: &Path) -> io::Result<()> {
    for entry in fs::read_dir(state).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(STAGED_PREFIX) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// The folder that `-o` names, locked against other runs.
pub struct Folder {
    root: PathBuf,
    state: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl Folder {
    /// Waits for any other run that holds the folder. `notice` hears of a wait or a missing lock.
    pub fn lock(root: &Path, notice: impl FnOnce(&str)) -> Result<Self> {
        let state = root.join(STATE);
        let prepare = || {
            fs::create_dir_all(&state)?;
            // Windows cannot lock a file that is open only for appending.
            let lock =
                File::options().create(true).read(true).append(true).open(state.join("lock"))?;
            let root = root.display();
            match lock.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    notice(&format!("another spawnstat is writing to {root}; waiting for it"));
                    lock.lock()?;
                }
                // Some cluster file systems have no locks. Every file is still replaced whole.
                Err(TryLockError::Error(error)) => notice(&format!(
                    "cannot lock {root} ({error}); let no other spawnstat write to it meanwhile"
                )),
            }
            clear_staged(&state)?;
            if fs::read(state.join(".gitignore")).unwrap_or_default().is_empty() {
                fs::write(state.join(".gitignore"), "*\n")?;
            }
            Ok(lock)
        };
        let lock = prepare().map_err(StoreError::writing(root))?;
        Ok(Self { _lock: lock, root: root.to_owned(), state })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// Fails if something that spawnstat did not write is in the way.
    pub fn check_free(&self, name: &str, mark: &str) -> Result<()> {
        let path = self.path(name);
        match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(StoreError::writing(&path)(error)),
            // A copy that was cut short, or a crash, can leave less than the mark. Nothing is lost.
            Ok(_)
                if start_of(&path).is_some_and(|start| {
                    start.contains(mark) || mark.starts_with(start.trim_end_matches('\0'))
                }) =>
            {
                Ok(())
            }
            Ok(_) => Err(StoreError::at(
                &path,
                "spawnstat did not write this and will not replace it; move it, or choose another folder with -o",
            )),
        }
    }

    /// Begins the file `name`, unless one of the user's is in its place.
    pub fn stage(&self, name: &str, mark: &str) -> Result<StagedFile> {
        self.check_free(name, mark)?;
        let destination = self.path(name);
        let staging = Staging(destination.with_file_name(STATE));
        let (file, path) = fs::create_dir_all(&staging.0)
            .and_then(|()| atomic::temporary(&staging.0))
            .map(NamedTempFile::into_parts)
            .map_err(StoreError::writing(&destination))?;
        let writer = BufWriter::with_capacity(1 << 16, file);
        let checksum = Checksum::default();
        Ok(StagedFile { name: name.to_owned(), destination, writer, checksum, path, staging })
    }

    pub fn stage_whole(&self, output: &Output) -> Result<StagedFile> {
        let mut file = self.stage(&output.name, output.mark)?;
        for part in &output.parts {
            file.append(part)?;
        }
        Ok(file)
    }

    /// Has every file on disk before it replaces any, so a full disk leaves the old set whole.
    /// Returns each file's name and checksum.
    pub fn commit(&self, mut files: Vec<StagedFile>) -> Result<Vec<(String, String)>> {
        for file in &mut files {
            file.sync()?;
        }
        let mut committed = Vec::new();
        for StagedFile { name, destination, writer, checksum, path, staging } in files {
            drop(writer);
            path.persist(&destination)
                .map_err(|failure| StoreError::writing(&destination)(failure.error))?;
            drop(staging);
            committed.push((name, checksum.finish()));
        }
        Ok(committed)
    }

    /// Stages and commits files that are whole in memory.
    pub fn publish(&self, outputs: &[Output]) -> Result<()> {
        let staged = outputs.iter().map(|output| self.stage_whole(output));
        self.commit(staged.collect::<Result<_>>()?)?;
        Ok(())
    }

    /// Removes what a killed run had staged for the subfolder `name`.
    pub fn clear_staged(&self, name: &str) -> Result<()> {
        let staging = Staging(self.path(name).join(STATE));
        clear_staged(&staging.0).map_err(StoreError::writing(&staging.0))
    }

    /// Removes an earlier run's file, if that is what it is.
    pub fn retire(&self, name: &str, mark: &str) -> Result<()> {
        let path = self.path(name);
        if start_of(&path).is_some_and(|start| start.contains(mark)) {
            fs::remove_file(&path).map_err(StoreError::writing(&path))?;
        }
        Ok(())
    }

    /// Whether the file `name` is there with the checksum that [`Self::commit`] gave.
    pub fn has(&self, name: &str, expected_checksum: &str) -> bool {
        let mut checksum = Checksum::default();
        File::open(self.path(name)).and_then(|mut file| io::copy(&mut file, &mut checksum)).is_ok()
            && checksum.finish() == expected_checksum
    }

    /// Where the state of one kind is kept for `key`, which may be any text.
    pub fn state_path(&self, kind: &str, key: &str) -> PathBuf {
        self.state.join(format!("{}.{kind}", Checksum::of(key)))
    }

    pub fn remember(&self, kind: &str, key: &str, state: &impl Serialize) -> Result<()> {
        let path = self.state_path(kind, key);
        atomic::write_whole(&path, envelope::seal(state).as_bytes())
            .map_err(StoreError::writing(&path))
    }

    pub fn recall(&self, kind: &str, key: &str) -> Option<Result<Sealed>> {
        let path = self.state_path(kind, key);
        path.exists().then(|| Sealed::read(&path))
    }

    /// All the readable state of one kind.
    pub fn recall_all(&self, kind: &str) -> impl Iterator<Item = Sealed> {
        let entries = fs::read_dir(&self.state).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(move |path| path.extension().is_some_and(|extension| extension == kind))
            .filter_map(|path| Sealed::read(&path).ok())
    }

    /// Returns whether there was such state. What lingers is checked before use, and does no harm.
    pub fn forget(&self, kind: &str, key: &str) -> bool {
        fs::remove_file(self.state_path(kind, key)).is_ok()
    }
}

/// The part of an ordinary file in which its mark would be.
fn start_of(path: &Path) -> Option<String> {
    const MARK_WITHIN: u64 = 256;
    if !fs::symlink_metadata(path).ok()?.is_file() {
        return None;
    }
    let mut start = Vec::new();
    File::open(path).ok()?.take(MARK_WITHIN).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(&start).into_owned())
}
