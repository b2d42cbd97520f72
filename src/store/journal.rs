//! Stored state that grows: a line for each entry, each with its own checksum.
//!
//! A kill or a full disk can only tear the last line, so everything before it stays usable. Once
//! closed, the file is also one JSON document in the envelope's shape, from which any version of
//! spawnstat can read the format.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checksum::{self, Checksum};
use super::envelope::{ENVELOPE_MARK, FORMAT, PLAIN_DATA};
use super::error::{Result, StoreError};

const CLOSING: &str = "null]}";

fn opening() -> String {
    format!(r#"{ENVELOPE_MARK},"format":{FORMAT},"checksum":"on each line","data":["#)
}

/// One line, `["CHECKSUM",DATA],`, that is known to be intact.
pub struct Entry(Vec<u8>);

impl Entry {
    pub fn new(data: &impl Serialize) -> Self {
        let data = serde_json::to_vec(data).expect(PLAIN_DATA);
        Self([b"[\"", Checksum::of(&data).as_bytes(), b"\",", &data, b"],\n"].concat())
    }

    /// A line's checksum and data.
    fn split(line: &[u8]) -> Option<(&[u8], &[u8])> {
        let inner = line.strip_suffix(b"\n")?.trim_ascii_end();
        let inner = inner.strip_prefix(b"[\"")?.strip_suffix(b"],")?;
        let (checksum, rest) = inner.split_at_checked(checksum::LENGTH)?;
        Some((checksum, rest.strip_prefix(b"\",")?))
    }

    fn checked(line: Vec<u8>) -> Option<Self> {
        let (checksum, data) = Self::split(&line)?;
        (checksum == Checksum::of(data).as_bytes()).then_some(Self(line))
    }

    /// `path` is the file that it came from, for the error.
    pub fn parse<T: DeserializeOwned>(&self, path: &Path) -> Result<T> {
        let (_, data) = Self::split(&self.0).expect("an entry is intact");
        serde_json::from_slice(data).map_err(|error| StoreError::damaged(path, error))
    }
}

/// A journal that is open for adding to.
pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Starts an empty journal in place of any other.
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(StoreError::writing(path))?;
        let mut journal = Self { path: path.to_owned(), file };
        journal.write(format!("{}\n", opening()).as_bytes())?;
        Ok(journal)
    }

    /// Goes on after the last entry that `reader` gave, dropping whatever follows it.
    pub fn continue_after(reader: JournalReader) -> Result<Self> {
        let JournalReader { path, offset } = reader;
        let reopen = || {
            let mut file = File::options().write(true).open(&path)?;
            file.set_len(offset)?;
            file.seek(SeekFrom::End(0))?;
            Ok(file)
        };
        let file = reopen().map_err(StoreError::writing(&path))?;
        Ok(Self { path, file })
    }

    pub fn append(&mut self, entry: &Entry) -> Result<()> {
        self.write(&entry.0)
    }

    pub fn close(mut self) -> Result<()> {
        self.write(format!("{CLOSING}\n").as_bytes())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(StoreError::writing(&self.path))
    }
}

/// A place in a journal. It holds no file open, so that thousands can be read side by side.
#[derive(Clone)]
pub struct JournalReader {
    path: PathBuf,
    /// Of the next entry, in bytes.
    offset: u64,
}

impl JournalReader {
    /// `None` if the file is something other than a journal of this format.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        const LONGEST_OPENING: u64 = 256;
        let mut line = Vec::new();
        File::open(path)
            .and_then(|file| {
                BufReader::new(file.take(LONGEST_OPENING)).read_until(b'\n', &mut line)
            })
            .map_err(StoreError::reading(path))?;
        let is_journal = line.trim_ascii_end() == opening().as_bytes();
        Ok(is_journal.then(|| Self { path: path.to_owned(), offset: line.len() as u64 }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The next entry, or `None` at the close. After an error the reader is where it was.
    pub fn next_entry(&mut self) -> Result<Option<Entry>> {
        let mut line = Vec::new();
        let mut read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(self.offset))?;
            BufReader::with_capacity(1 << 16, file).read_until(b'\n', &mut line)
        };
        let length = read().map_err(StoreError::reading(&self.path))?;
        if line.trim_ascii_end() == CLOSING.as_bytes() {
            return Ok(None);
        }
        let cause = if line.ends_with(b"\n") { "its checksum is wrong" } else { "it has no end" };
        let entry = Entry::checked(line).ok_or_else(|| StoreError::damaged(&self.path, cause))?;
        self.offset += length as u64;
        Ok(Some(entry))
    }
}
