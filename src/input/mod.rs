//! TOML and CSV to values that remember their file and line; units, sweeps and errors.

mod de;
mod encoding;
mod error;
mod files;
mod node;
mod scalar;
mod sweep;
mod table;
mod toml_text;
mod units;
mod word;

pub use encoding::decode;
pub use error::{InputError, Origin, Result};
pub use files::{
    FileCache, Loader, MAX_TEXT_BYTES, digest, first_bytes, has_extension, naming_rules, read_file,
    rules_name,
};
pub use node::{Node, Value, key_parts};
pub use sweep::{Assignment, CaseList};
pub use table::{Table, is_note};
pub(crate) use units::text_value;
pub use units::{Fraction, Real, Ticks, Whole};
pub(crate) use word::words;
pub use word::{Word, deserialize_word, fold, same_word, unknown};

/// The `format` of scenario and rule files that this version reads.
pub type Format = Whole<1, 1>;
