//! TOML and CSV to values that remember their file and line; units, sweeps and errors.
//!
//! ```text
//! bytes -> text (encoding) -> Node (toml_text, table) -> a Node for each case (sweep) -> settings (de)
//! ```

mod de;
mod embedded;
mod encoding;
mod error;
mod files;
mod loader;
mod node;
mod range;
mod rule_sets;
mod scalar;
mod sweep;
mod table;
mod toml_mend;
mod toml_text;
mod units;
mod word;

pub use embedded::embedded_csv;
pub use encoding::{Encoding, EncodingNotice, Text};
pub use error::{InputError, Origin, Result};
pub use files::{MAX_TEXT_BYTES, digest, first_bytes, has_extension, read_file};
pub use loader::{FileCache, Loader};
pub use node::{Node, Value, key_parts};
pub use rule_sets::{naming_rules, rules_name};
pub use sweep::{Assignment, CaseList};
pub use table::{Table, is_note};
pub(crate) use units::text_value;
pub use units::{Fraction, Percent, Real, Ticks, Whole, WholePercent};
pub(crate) use word::words;
pub use word::{Word, ascii_form, deserialize_word, fold, same_word, unknown};

/// The `format` of scenario and rule files that this version reads.
pub type Format = Whole<1, 1>;
