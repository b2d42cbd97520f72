//! An output folder, held by one run at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::atomic::{STAGED_PREFIX, Staged};
use super::envelope::{self, checksum};
use super::{Result, StoreError, writing};

/// Holds the lock, checkpoints and the record of what is up to date. It hides itself from git.
const STATE: &str = ".spawnstat";

/// A file to publish.
pub struct Output {
    /// Below the folder, with `/` between its parts.
    pub name: String,
    /// Text near the start of every such file. A file without it is somebody else's.
    pub mark: &'static str,
    pub parts: Vec<String>,
}

impl Output {
    pub fn checksum(&self) -> String {
        checksum(&self.parts)
    }
}

pub struct Folder {
    root: PathBuf,
    state: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl Folder {
    /// Waits for any other run that holds the folder, calling `on_wait` first.
    pub fn lock(root: &Path, on_wait: impl FnOnce()) -> Result<Self> {
        let state = root.join(STATE);
        let prepare = || {
            fs::create_dir_all(&state)?;
            let lock = File::options().create(true).append(true).open(state.join("lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    on_wait();
                    lock.lock()?;
                }
                // Some cluster file systems have no locks. Every file is still replaced whole.
                Err(TryLockError::Error(_)) | Ok(()) => {}
            }
            for entry in fs::read_dir(&state)?
                .flatten()
                .filter(|entry| entry.file_name().to_string_lossy().starts_with(STAGED_PREFIX))
            {
                fs::remove_file(entry.path())?;
            }
            if fs::read(state.join(".gitignore")).unwrap_or_default().is_empty() {
                fs::write(state.join(".gitignore"), "*\n")?;
            }
            Ok(lock)
        };
        Ok(Self { _lock: prepare().map_err(writing(root))?, root: root.to_owned(), state })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// Fails if something that spawnstat did not write is in the way.
    pub fn check_free(&self, name: &str, mark: &str) -> Result<()> {
        let path = self.path(name);
        match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(writing(&path)(error)),
            Ok(_) if self.is_ours(name, mark) => Ok(()),
            Ok(_) => Err(StoreError::at(
                &path,
                "spawnstat did not write this and will not replace it; move it, or choose another folder with -o",
            )),
        }
    }

    fn is_ours(&self, name: &str, mark: &str) -> bool {
        let (path, mut start) = (self.path(name), Vec::new());
        fs::symlink_metadata(&path).is_ok_and(|found| found.is_file())
            && File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
            && String::from_utf8_lossy(&start).contains(mark)
    }

    /// Writes every file in full before it replaces any, so a full disk leaves the old set whole.
    pub fn publish(&self, outputs: &[Output]) -> Result<()> {
        let stage = |output: &Output| {
            self.check_free(&output.name, output.mark)?;
            let path = self.path(&output.name);
            let staged = fs::create_dir_all(path.parent().unwrap_or(&self.root))
                .and_then(|()| Staged::new(&self.state, &output.parts));
            Ok((staged.map_err(writing(&path))?, path))
        };
        let staged = outputs.iter().map(stage).collect::<Result<Vec<_>>>()?;
        staged
            .into_iter()
            .try_for_each(|(staged, path)| staged.commit(&path).map_err(writing(&path)))
    }

    /// Removes an earlier run's file, if that is what it is.
    pub fn retire(&self, name: &str, mark: &str) -> Result<()> {
        if self.is_ours(name, mark) {
            fs::remove_file(self.path(name)).map_err(writing(&self.path(name)))
        } else {
            Ok(())
        }
    }

    pub fn has(&self, name: &str, expected_checksum: &str) -> bool {
        fs::read(self.path(name)).is_ok_and(|bytes| checksum(&[bytes]) == expected_checksum)
    }

    fn state_path(&self, kind: &str, key: &str) -> PathBuf {
        self.state.join(format!("{}.{kind}", checksum(&[key])))
    }

    pub fn remember(&self, kind: &str, key: &str, state: &impl Serialize) -> Result<()> {
        let path = self.state_path(kind, key);
        Staged::new(&self.state, &[envelope::seal(state)])
            .and_then(|staged| staged.commit(&path))
            .map_err(writing(&path))
    }

    pub fn recall<T: DeserializeOwned>(&self, kind: &str, key: &str) -> Option<Result<T>> {
        let path = self.state_path(kind, key);
        path.exists().then(|| envelope::open(&path))
    }

    /// All the readable state of one kind.
    pub fn recall_all<T: DeserializeOwned>(&self, kind: &str) -> Vec<T> {
        let paths =
            fs::read_dir(&self.state).into_iter().flatten().flatten().map(|entry| entry.path());
        paths
            .filter(|path| path.extension().is_some_and(|extension| extension == kind))
            .filter_map(|path| envelope::open(&path).ok())
            .collect()
    }

    pub fn forget(&self, kind: &str, key: &str) {
        // State that lingers is checked before use, so failing to remove it does no harm.
        let _ = fs::remove_file(self.state_path(kind, key));
    }
}
