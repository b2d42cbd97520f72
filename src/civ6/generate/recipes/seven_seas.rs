//! Seven Seas: the land field upside down, so that the seas lie where plates meet.

use crate::civ6::generate::fractal::Resolution;
use crate::civ6::generate::lakes::LakeRule;
use crate::civ6::generate::land::{Cut, Layer, land_masses, roll};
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
    has_sea_level: false,
    has_rainfall: true,
    sea_richness: 3,
    starts: StartLimits {
        civilization_fertility: 110,
        city_state_fertility: 25,
        city_state_distance: 6,
    },
};

fn land(grid: &Grid, _: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let mut land = land_masses(grid, 3, None, Cut::AtOrBelow(56), stream);
    roll(grid, &mut land);
    Layer::Islands.add(grid, &mut land, Resolution::Fine, 4, Cut::Above(85), stream);
    roll(grid, &mut land);
    land
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics {
        extra_mountains: 10.0,
        plates: age.new_standard_old(40, 27, 20),
        ..Tectonics::usual(age)
    }
}
