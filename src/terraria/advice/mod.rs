//! Answers in plain words, derived from the tables: where something comes from, and why it does not.
//!
//! `routes` finds the chains of rows that give an NPC, `phrases` puts their conditions in words, and
//! `plain_place` builds the simplest place that meets them. `whereabouts` and `why_never` use those.

mod phrases;
mod plain_place;
mod routes;
mod whereabouts;
mod why_never;

pub use phrases::listed;
pub use routes::Route;
pub use whereabouts::{DropWay, Improvement, ItemWhereabouts, NpcWhereabouts, Way, Whereabouts};
pub use why_never::{missing_from_world, why_no_drop, why_no_enemies, why_no_npc};
