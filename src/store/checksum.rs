//! The checksum of every stored file: the first half of a SHA-256, in hexadecimal.

use std::io::{self, Write};

use sha2::{Digest, Sha256};

/// The length of a checksum, in characters.
pub const LENGTH: usize = 32;

/// A checksum of bytes that come a few at a time.
#[derive(Clone, Default)]
pub struct Checksum(Sha256);

impl Checksum {
    pub fn of(bytes: impl AsRef<[u8]>) -> String {
        Self(Sha256::new_with_prefix(bytes)).finish()
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub fn finish(self) -> String {
        base16ct::lower::encode_string(&self.0.finalize()[..LENGTH / 2])
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
