//! Batches, the files that they write, and what they print.

mod answers;
mod baselines;
mod batches;
mod diff;
mod folders;
mod formats;
pub mod outputs;
mod released;
mod streaming;
