//! Reading a file of bounded size, and hashing it for the record.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::error::Result;

/// The limit for a scenario, a rule file, a table or a grid.
pub const MAX_TEXT_BYTES: u64 = 16 << 20;

/// SHA-256, in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(&Sha256::digest(bytes))
}

/// The bytes of an ordinary file of at most `limit` bytes, or why they cannot be had.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => format!("cannot read {}: there is no such file", path.display()),
        _ => format!("cannot read {}: {error}", path.display()),
    };
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(format!("{} is not an ordinary file", path.display()));
    }
    if metadata.len() > limit {
        return Err(format!(
            "{} is larger than the limit of {} MB for such a file",
            path.display(),
            limit >> 20
        ));
    }
    fs::read(path).map_err(failed)
}

/// Whether the file's name ends in `.wanted`, in any letter case.
pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The start of a regular file. A pipe is left unread.
pub fn first_bytes<const N: usize>(path: &Path) -> Option<[u8; N]> {
    if !path.is_file() {
        return None;
    }
    let mut start = [0; N];
    fs::File::open(path).ok()?.read_exact(&mut start).ok()?;
    Some(start)
}
