//! Format 1, which version 0.1.0 wrote.

mod convert;
mod types;

pub use types::{ShardFile, Stamp};
