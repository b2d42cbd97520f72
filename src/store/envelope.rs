//! Stored state: JSON with a format version and a checksum.

use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::{Result, StoreError};

/// Raise it with any change that an older file's reader would not follow, and migrate in [`open`].
const FORMAT: u32 = 1;
pub const ENVELOPE_MARK: &str = r#"{"tool":"spawnstat""#;

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    tool: &'a str,
    format: u32,
    checksum: String,
    #[serde(borrow)]
    data: &'a RawValue,
}

pub(super) fn checksum(parts: &[impl AsRef<[u8]>]) -> String {
    let hash = parts.iter().fold(Sha256::new(), Digest::chain_update).finalize();
    hash[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn seal(state: &impl Serialize) -> String {
    const PLAIN: &str = "stored state has only plain data and text keys";
    let data = serde_json::value::to_raw_value(state).expect(PLAIN);
    serde_json::to_string(&Envelope {
        tool: "spawnstat",
        format: FORMAT,
        checksum: checksum(&[data.get()]),
        data: &data,
    })
    .expect(PLAIN)
        + "\n"
}

pub fn open<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path)
        .map_err(|error| StoreError::at(path, format_args!("cannot read: {error}")))?;
    let damaged = |cause: &dyn std::fmt::Display| {
        StoreError::at(path, format_args!("the file is cut short or damaged: {cause}"))
    };
    let envelope: Envelope<'_> = serde_json::from_slice(&bytes).map_err(|error| damaged(&error))?;
    if envelope.format != FORMAT {
        return Err(StoreError::at(
            path,
            format_args!("its format, {}, needs a newer spawnstat", envelope.format),
        ));
    }
    if envelope.checksum != checksum(&[envelope.data.get()]) {
        return Err(damaged(&"its checksum is wrong"));
    }
    serde_json::from_str(envelope.data.get()).map_err(|error| damaged(&error))
}
