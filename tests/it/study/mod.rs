//! Batches, and the files that they write.

mod batches;
pub mod outputs;
mod released;
