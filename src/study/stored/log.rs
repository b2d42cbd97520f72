//! The log: a header, then a scenario's played cases in order. An unfinished one is the checkpoint
//! of the cases that are done, a finished one is what results are rendered from, and a copy is a shard.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::packed::Packed;
use crate::batch::Shard;
use crate::model::Raster;
use crate::store::{Entry, Journal, JournalReader, Result, StoreError};
use crate::study::outline::{CaseOutline, CaseRecord, Outline};
use crate::tables::TableSpec;

/// Every block but the last has this many cases, so that the blocks of all shards line up.
pub const CASES_A_BLOCK: usize = 16;

/// How many cases are in memory at a time: whole blocks, two for each thread within limits.
pub fn window_size() -> usize {
    CASES_A_BLOCK * (2 * rayon::current_num_threads()).clamp(2, 6)
}

/// What a log is of.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    pub build: String,
    pub shard: Shard,
    /// The replicates that every case has in all shards together, if cases are paired.
    pub common_replicates: Option<u64>,
    pub outline: Arc<Outline>,
    pub tables: Vec<TableSpec>,
}

impl Header {
    /// Whether two logs would come out the same.
    pub fn matches(&self, other: &Self) -> bool {
        self.build == other.build
            && self.shard == other.shard
            && self.common_replicates == other.common_replicates
            && self.outline.fingerprint() == other.outline.fingerprint()
    }
}

/// One entry of the journal: consecutive cases.
#[derive(Serialize, Deserialize)]
struct Block {
    outlines: Vec<CaseOutline>,
    pictures: Vec<Option<Raster>>,
    progress: Packed,
}

impl Block {
    fn new(records: Vec<CaseRecord>) -> Self {
        let mut outlines = Vec::new();
        let mut pictures = Vec::new();
        let mut progress = Vec::new();
        for record in records {
            outlines.push(record.outline);
            pictures.push(record.picture);
            progress.push(record.progress);
        }
        Self { outlines, pictures, progress: Packed::new(progress) }
    }

    fn records(self) -> Option<Vec<CaseRecord>> {
        let cases = self.outlines.into_iter().zip(self.pictures).zip(self.progress.unpack()?);
        let record = |((outline, picture), progress)| CaseRecord { outline, progress, picture };
        Some(cases.map(record).collect())
    }
}

/// A log, read from its start a few cases at a time.
#[derive(Clone)]
pub struct Log {
    pub header: Arc<Header>,
    journal: JournalReader,
    cases_read: usize,
}

impl Log {
    /// `None` if the file is something other than a log of this format.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let Some(mut journal) = JournalReader::open(path)? else { return Ok(None) };
        let entry =
            journal.next_entry()?.ok_or_else(|| StoreError::damaged(path, "it is empty"))?;
        Ok(Some(Self { header: Arc::new(entry.parse(path)?), journal, cases_read: 0 }))
    }

    pub fn path(&self) -> &Path {
        self.journal.path()
    }

    pub fn cases_read(&self) -> usize {
        self.cases_read
    }

    pub fn cases_left(&self) -> usize {
        self.header.outline.case_count - self.cases_read
    }

    /// The entries that hold the next `count` cases, or as many as are left.
    fn entries(&mut self, count: usize) -> Result<Vec<Entry>> {
        let count = count.min(self.cases_left());
        let mut journal = self.journal.clone();
        let mut entries = Vec::new();
        for _ in 0..count.div_ceil(CASES_A_BLOCK) {
            let ended = || StoreError::damaged(self.path(), "some of its cases are missing");
            entries.push(journal.next_entry()?.ok_or_else(ended)?);
        }
        self.journal = journal;
        self.cases_read += count;
        Ok(entries)
    }

    /// The next `count` cases, which must be whole blocks, or as many as are left. After a damaged
    /// line the log is where it was.
    pub fn read(&mut self, count: usize) -> Result<Vec<CaseRecord>> {
        let first = self.cases_read;
        let entries = self.entries(count)?;
        let path = self.path();
        let unpack = |entry: Entry| {
            let records = entry.parse::<Block>(path)?.records();
            records.ok_or_else(|| StoreError::damaged(path, "a row has no description"))
        };
        let blocks: Vec<_> = entries.into_par_iter().map(unpack).collect::<Result<_>>()?;
        let records: Vec<CaseRecord> = blocks.into_iter().flatten().collect();
        if !records.iter().map(|record| record.outline.index).eq(first..self.cases_read) {
            return Err(StoreError::damaged(path, "its cases are out of order"));
        }
        Ok(records)
    }

    /// Passes over the next `count` cases, checking only that they are intact.
    pub fn skip(&mut self, count: usize) -> Result<()> {
        for _ in 0..count.div_ceil(CASES_A_BLOCK) {
            self.entries(CASES_A_BLOCK)?;
        }
        Ok(())
    }

    /// Fails unless the rest of the log is there and intact.
    pub fn verify(&self) -> Result<()> {
        let mut rest = self.clone();
        rest.skip(self.cases_left())?;
        match rest.journal.next_entry()? {
            None => Ok(()),
            Some(_) => Err(StoreError::damaged(self.path(), "it has too many cases")),
        }
    }
}

/// A log that cases are being added to.
pub struct LogWriter {
    journal: Journal,
    path: Box<Path>,
}

impl LogWriter {
    pub fn create(path: &Path, header: &Header) -> Result<Self> {
        let mut journal = Journal::create(path)?;
        journal.append(&Entry::new(header))?;
        Ok(Self { journal, path: path.into() })
    }

    /// Goes on after the last case that was read from `log`.
    pub fn continue_after(log: Log) -> Result<Self> {
        let path = log.path().into();
        Ok(Self { journal: Journal::continue_after(log.journal)?, path })
    }

    /// `records` must be whole blocks, or else the last cases.
    pub fn append(&mut self, records: Vec<CaseRecord>) -> Result<()> {
        let blocks = records.into_par_iter().chunks(CASES_A_BLOCK);
        let entries: Vec<Entry> = blocks.map(|block| Entry::new(&Block::new(block))).collect();
        entries.iter().try_for_each(|entry| self.journal.append(entry))
    }

    /// Closes the log, and opens it for reading.
    pub fn finish(self) -> Result<Log> {
        self.journal.close()?;
        Log::open(&self.path)?.ok_or_else(|| StoreError::damaged(&self.path, "it was replaced"))
    }
}
