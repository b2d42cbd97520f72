//! Civilization VI: maps, placement and rules.

mod generation;
mod reference;
mod rules;
