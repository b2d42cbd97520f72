//! What a map type may vary. The nine recipes themselves are in `recipes`.

use super::lakes::LakeRule;
use super::relief::Tectonics;
use crate::civ6::map::Grid;
use crate::civ6::vocabulary::{SeaLevel, WorldAge};
use crate::random::Stream;

/// All that sets one of the game's map scripts apart from the others.
pub struct Recipe {
    /// Draws the plane of tiles that are land.
    pub land: fn(&Grid, SeaLevel, &mut Stream) -> Vec<bool>,
    pub tectonics: fn(WorldAge) -> Tectonics,
    pub rivers: RiverRule,
    pub lakes: LakeRule,
    /// Whether the east edge meets the west edge.
    pub wraps: bool,
    /// Whether the script reads the option.
    pub has_sea_level: bool,
    pub has_rainfall: bool,
    /// From 1 to 4: how many kinds of resource the sea gets.
    pub sea_richness: usize,
    pub starts: StartLimits,
}

/// Which end of its rivers a script begins at.
#[derive(Clone, Copy, Debug)]
pub enum RiverRule {
    FromSources,
    FromMouths,
}

/// What a script asks of the land that players start on.
#[derive(Clone, Copy, Debug)]
pub struct StartLimits {
    /// The least fertility of a continent's part of a land mass, for a civilization to start there.
    pub civilization_fertility: u32,
    /// The same for a city-state.
    pub city_state_fertility: u32,
    /// A city-state starts more than this many tiles from every civilization.
    pub city_state_distance: usize,
}
