//! Civilization VI: maps, placement, starts and rules.

mod database;
mod files;
mod generation;
mod reference;
mod rules;
mod sample;
mod starts;
