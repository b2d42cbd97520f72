//! Stored state that is read whole: JSON with a format version and a checksum.

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::checksum::Checksum;
use super::error::{Result, StoreError};

/// Raise it with any change that an older file's reader would not follow; see `study::stored`.
pub const FORMAT: u32 = 2;
/// How every stored file begins.
pub const ENVELOPE_MARK: &str = r#"{"tool":"spawnstat""#;
pub const PLAIN_DATA: &str = "stored state has only plain data and text keys";

#[derive(Serialize, Deserialize)]
struct Envelope {
    tool: String,
    format: u32,
    checksum: String,
    data: Box<RawValue>,
}

/// The text of a file that holds `state` in the current format.
pub fn seal(state: &impl Serialize) -> String {
    let data = serde_json::value::to_raw_value(state).expect(PLAIN_DATA);
    let checksum = Checksum::of(data.get());
    let envelope = Envelope { tool: "spawnstat".to_owned(), format: FORMAT, checksum, data };
    serde_json::to_string(&envelope).expect(PLAIN_DATA) + "\n"
}

/// An intact file of this format or an earlier one, whose data is yet to be parsed.
pub struct Sealed {
    pub format: u32,
    path: PathBuf,
    data: Box<RawValue>,
}

impl Sealed {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(StoreError::reading(path))?;
        let Envelope { format, checksum, data, .. } =
            serde_json::from_slice(&bytes).map_err(|error| StoreError::damaged(path, error))?;
        if format > FORMAT {
            let cause = format!("its format, {format}, needs a newer spawnstat");
            return Err(StoreError::at(path, cause));
        }
        if format == 0 {
            return Err(StoreError::damaged(path, "there is no format 0"));
        }
        if checksum != Checksum::of(data.get()) {
            return Err(StoreError::damaged(path, "its checksum is wrong"));
        }
        Ok(Self { format, path: path.to_owned(), data })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(self.data.get().as_bytes())
            .map_err(|error| StoreError::damaged(&self.path, error))
    }
}
