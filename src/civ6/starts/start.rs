//! What is asked of start placement, and what it gives.

use crate::civ6::generate::StartLimits;
use crate::civ6::vocabulary::Player;

/// How one case places its starts.
#[derive(Clone, Copy, Debug)]
pub struct StartOptions {
    /// How many need a tile chosen for them, besides any that a map's author placed.
    pub civilizations: usize,
    pub city_states: usize,
    pub limits: StartLimits,
    /// False where the author's resources are kept as they are.
    pub adjusts_resources: bool,
}

/// Where one player begins.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub tile: usize,
    pub player: Player,
    /// No tile of its region passed every test, so it got the best of those that came nearest.
    pub is_fallback: bool,
}

/// The starts of one map.
#[derive(Debug, Default)]
pub struct PlacedStarts {
    /// The author's first, in the file's order.
    pub starts: Vec<Start>,
    /// By class: the resources that placing them added, less those it removed.
    pub change: [i32; 3],
}

impl PlacedStarts {
    pub fn of(&self, player: Player) -> impl Iterator<Item = &Start> {
        self.starts.iter().filter(move |start| start.player == player)
    }
}
