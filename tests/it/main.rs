//! Tests of the library and the command, as their users meet them.
//!
//! Statistical tests use fixed seeds and state how often a correct program would fail them. Those
//! marked `ignore` need real worlds and maps, in the folder that `SPAWNSTAT_SHARED` names.

mod batches;
mod civ6_generation;
mod civ6_reference;
mod civ6_rules;
mod errors;
mod intervals;
mod manual;
mod mutations;
mod outputs;
mod spreadsheets;
mod support;
mod terraria_engines;
mod terraria_pools;
mod terraria_reference;
mod terraria_rules;
mod terraria_worlds;
mod wiki;
