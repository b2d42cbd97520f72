//! `diff`: what moved between two output folders, beyond what chance explains.

mod compare;
mod findings;
mod noise;
mod summary;

pub use compare::diff;
