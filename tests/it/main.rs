//! Tests of the library and the command, as their users meet them.
//!
//! Statistical tests use fixed seeds and state how often a correct program would fail them. Those
//! marked `ignore` need real worlds and maps, in the folder that `SPAWNSTAT_SHARED` names.

mod civ6;
mod engine;
mod farm;
mod input;
mod manual;
mod stats;
mod study;
mod support;
mod terraria;
mod wiki;
