//! Reading the game's SQLite databases: `.Civ6Map` files and `DebugGameplay.sqlite`.
//!
//! SQLite is only ever given a copy, so the user's files are never locked or written.

use std::error::Error;

use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, Row};
use tempfile::TempDir;

/// What a database's name gains in the name of its write-ahead log. While a program has the
/// database open, the latest changes are in that file only.
pub const LOG_SUFFIX: &str = "-wal";

/// A value, or why the database does not give it.
pub type Read<T> = Result<T, Box<dyn Error>>;

/// Whether a file's bytes start as a database's do.
pub fn is_database(bytes: &[u8]) -> bool {
    bytes.starts_with(b"SQLite format 3\0") && bytes.len() >= 100
}

/// A private copy of a database.
pub struct Database {
    connection: Connection,
    /// Where the copy lies if it is not in memory. It is removed after the connection closes.
    _folder: Option<TempDir>,
}

impl Database {
    /// `bytes` must pass [`is_database`]. `log` is its write-ahead log, if it has one.
    pub fn open(bytes: &[u8], log: Option<&[u8]>) -> Read<Self> {
        let mut database = match log.filter(|log| !log.is_empty()) {
            Some(log) => Self::with_log(bytes, log)?,
            None => Self::in_memory(bytes)?,
        };
        database.connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, 100_000)?;
        // A damaged file can send a query round in circles; the largest map needs a quarter of this.
        let mut thousands_of_steps = 0;
        let is_stuck = move || {
            thousands_of_steps += 1;
            thousands_of_steps > 40_000
        };
        database.connection.progress_handler(1_000, Some(is_stuck))?;
        Ok(database)
    }

    fn in_memory(bytes: &[u8]) -> Read<Self> {
        let mut connection = Connection::open_in_memory()?;
        // Bytes 18 and 19 may ask for a write-ahead log, which a copy in memory cannot have.
        let header = [&bytes[..18], &[1, 1]].concat();
        let content = std::io::Read::chain(&header[..], &bytes[20..]);
        connection.deserialize_read_exact(MAIN_DB, content, bytes.len(), true)?;
        Ok(Self { connection, _folder: None })
    }

    fn with_log(bytes: &[u8], log: &[u8]) -> Read<Self> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("copy"), bytes)?;
        std::fs::write(folder.path().join(format!("copy{LOG_SUFFIX}")), log)?;
        Ok(Self {
            connection: Connection::open(folder.path().join("copy"))?,
            _folder: Some(folder),
        })
    }

    /// A view does not count: it could compute anything.
    pub fn has_table(&self, table: &str) -> Read<bool> {
        let query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE";
        Ok(self.connection.prepare(query)?.exists([table])?)
    }

    /// Visits these columns of each row. A missing table or column is an error that names it.
    pub fn each_row(
        &self,
        table: &str,
        columns: &[&str],
        mut visit: impl FnMut(Cells<'_>) -> Read<()>,
    ) -> Read<()> {
        if !self.has_table(table)? {
            return Err(format!("there is no {table} table").into());
        }
        let everything = self.connection.prepare(&format!("SELECT * FROM {table}"))?;
        if let Some(missing) =
            columns.iter().find(|column| everything.column_index(column).is_err())
        {
            return Err(format!("the {table} table has no {missing} column").into());
        }
        let mut query =
            self.connection.prepare(&format!("SELECT {} FROM {table}", columns.join(", ")))?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            visit(Cells(row))?;
        }
        Ok(())
    }
}

/// One row. SQLite lets any column hold any type, and the game's files make use of that.
#[derive(Clone, Copy)]
pub struct Cells<'a>(&'a Row<'a>);

impl Cells<'_> {
    /// Whatever the cell holds, as trimmed text of a bounded length; empty for NULL.
    pub fn text(self, column: usize) -> String {
        match self.0.get_ref_unwrap(column) {
            ValueRef::Null => String::new(),
            ValueRef::Integer(number) => number.to_string(),
            ValueRef::Real(number) => number.to_string(),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
                String::from_utf8_lossy(bytes).trim().chars().take(100).collect()
            }
        }
    }

    /// A name such as `TERRAIN_GRASS`, in lower case and without its prefix.
    pub fn word(self, column: usize, prefix: &str) -> String {
        let text = self.text(column).to_lowercase();
        text.strip_prefix(prefix).unwrap_or(&text).to_owned()
    }

    /// A whole number that is not negative, though it may be stored as a float or as text.
    pub fn whole(self, column: usize) -> Option<usize> {
        let number: f64 = self.text(column).parse().ok()?;
        (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
    }

    /// NULL is false.
    pub fn flag(self, column: usize) -> bool {
        self.whole(column).map_or_else(|| self.word(column, "") == "true", |flag| flag != 0)
    }
}
