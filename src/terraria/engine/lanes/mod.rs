//! The lane loop: several plays side by side in a vector, each stopping only at its candidate ticks.
//! `docs/spawn-loop.md` derives it.
//!
//! `setup` boils a case down to `tables`, and `run` plays its replicates a vector at a time. `stops`
//! is the loop: it reads `candidates`, and keeps the NPCs in `cohort` and each player's slots in
//! `party`. `side_path` plays the rare entries.

mod candidates;
mod cohort;
mod party;
mod run;
mod setup;
mod side_path;
mod stops;
mod streams;
mod tables;
mod vector;

pub use setup::Lanes;
