//! Fractal: whatever the noise gives, with islands where plates meet at sea.

use crate::civ6::generate::lakes::LakeRule;
use crate::civ6::generate::land::{Cut, land_masses, roll};
use crate::civ6::generate::recipe::{Recipe, RiverRule, StartLimits};
use crate::civ6::generate::relief::Tectonics;
use crate::civ6::map::Grid;
use crate::civ6::vocabulary::{SeaLevel, WorldAge};
use crate::random::Stream;

pub const RECIPE: Recipe = Recipe {
    land,
    tectonics,
    rivers: RiverRule::FromSources,
    lakes: LakeRule::large_per_continent(1.0),
    wraps: true,
    has_sea_level: true,
    has_rainfall: true,
    sea_richness: 2,
    starts: StartLimits {
        civilization_fertility: 175,
        city_state_fertility: 50,
        city_state_distance: 6,
    },
};

fn land(grid: &Grid, sea: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let cut = Cut::Above(sea.low_normal_high(59, 62, 68));
    let mut land = land_masses(grid, 3, Some(0), cut, stream);
    roll(grid, &mut land);
    land
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics {
        land_per_mountain: Some(age.new_standard_old(21, 17, 15)),
        raises_islands: true,
        ..Tectonics::usual(age)
    }
}
