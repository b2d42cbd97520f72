//! Small Continents: several masses, none large, among islands.

use crate::civ6::generate::fractal::Resolution;
use crate::civ6::generate::lakes::LakeRule;
use crate::civ6::generate::land::{Cut, LargestMass, Layer, land_masses, roll};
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
    sea_richness: 3,
    starts: StartLimits {
        civilization_fertility: 110,
        city_state_fertility: 25,
        city_state_distance: 5,
    },
};

fn land(grid: &Grid, sea: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let cut = Cut::AtOrAbove(sea.low_normal_high(64, 69, 74));
    let mut land =
        LargestMass::AtMost(34).draw_until_met(grid, || land_masses(grid, 3, None, cut, stream));
    roll(grid, &mut land);
    let cut = Cut::Above(sea.low_normal_high(81, 85, 89));
    Layer::Islands.add(grid, &mut land, Resolution::Fine, 4, cut, stream);
    let cut = Cut::Above(sea.low_normal_high(91, 95, 99));
    Layer::Islands.add(grid, &mut land, Resolution::Fine, 5, cut, stream);
    land
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics {
        extra_mountains: 10.0,
        plates: age.new_standard_old(40, 27, 20),
        ..Tectonics::usual(age)
    }
}
