//! Monte Carlo estimates of Terraria NPC spawning and Civilization VI resource placement.

mod input;
mod model;
mod stats;
