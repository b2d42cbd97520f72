//! A shard's file, of any format.

use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::log::{Header, Log, LogWriter};
use super::v1;
use crate::store::{ENVELOPE_MARK, Folder, Result, Sealed, StoreError};

/// An intact shard, open for reading.
pub struct ShardFile {
    pub path: PathBuf,
    pub log: Log,
    /// The log that a shard of format 1 was rewritten as.
    _migrated: Option<TempPath>,
}

impl ShardFile {
    /// Whether a file's name is that of a shard.
    pub fn is_named(path: &Path) -> bool {
        let name = path.file_name().and_then(|name| name.to_str());
        name.is_some_and(|name| name.starts_with("shard-") && name.ends_with(".json"))
    }

    pub fn open(path: &Path) -> Result<Self> {
        if let Some(log) = Log::open(path)? {
            log.verify()?;
            return Ok(Self { path: path.to_owned(), log, _migrated: None });
        }
        let (header, records) = Sealed::read(path)?.parse::<v1::ShardFile>()?.upgrade(path)?;
        let migrated = NamedTempFile::new().map_err(StoreError::writing(&std::env::temp_dir()))?;
        let migrated = migrated.into_temp_path();
        let mut writer = LogWriter::create(&migrated, &header)?;
        writer.append(records)?;
        Ok(Self { path: path.to_owned(), log: writer.finish()?, _migrated: Some(migrated) })
    }

    fn name(Header { outline, shard, .. }: &Header) -> String {
        format!("{}/shard-{}-of-{}.json", outline.folder(), shard.number, shard.count)
    }

    /// Fails if a file of the user's is where the shard with this header would go.
    pub fn check_free(header: &Header, folder: &Folder) -> Result<()> {
        folder.check_free(&Self::name(header), ENVELOPE_MARK)
    }

    /// The path of the shard with this header, if it is there already and intact.
    pub fn up_to_date(header: &Header, folder: &Folder) -> Option<PathBuf> {
        let path = folder.path(&Self::name(header));
        let log = Log::open(&path).ok()??;
        (log.header.matches(header) && log.verify().is_ok()).then_some(path)
    }

    /// Publishes a finished log as a shard, and returns its path.
    pub fn write(log: &Log, folder: &Folder) -> Result<PathBuf> {
        let name = Self::name(&log.header);
        let mut file = folder.stage(&name, ENVELOPE_MARK)?;
        file.append_file(log.path())?;
        folder.commit(vec![file])?;
        Ok(folder.path(&name))
    }
}
