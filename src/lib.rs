//! Monte Carlo estimates of Terraria NPC spawning and Civilization VI resource placement.

mod civ6;
mod input;
mod model;
mod stats;
mod terraria;
