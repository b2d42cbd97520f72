//! Archipelago: three layers of ever smaller islands.

use crate::civ6::generate::fractal::Resolution;
use crate::civ6::generate::lakes::LakeRule;
use crate::civ6::generate::land::{Cut, Layer};
use crate::civ6::generate::recipe::{Recipe, RiverRule, StartLimits};
use crate::civ6::generate::relief::Tectonics;
use crate::civ6::map::Grid;
use crate::civ6::vocabulary::{SeaLevel, WorldAge};
use crate::random::Stream;

pub const RECIPE: Recipe = Recipe {
    land,
    tectonics,
    rivers: RiverRule::FromSources,
    lakes: LakeRule::large_per_continent(0.5),
    wraps: true,
    has_sea_level: true,
    has_rainfall: true,
    sea_richness: 4,
    starts: StartLimits {
        civilization_fertility: 50,
        city_state_fertility: 5,
        city_state_distance: 5,
    },
};

fn land(grid: &Grid, sea: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let mut land = grid.plane(false);
    let cut = Cut::Above(sea.low_normal_high(71, 75, 79));
    Layer::Land.add(grid, &mut land, Resolution::Coarse, 3, cut, stream);
    let cut = Cut::Above(sea.low_normal_high(81, 85, 89));
    Layer::Islands.add(grid, &mut land, Resolution::Fine, 4, cut, stream);
    let cut = Cut::Above(sea.low_normal_high(91, 95, 99));
    Layer::Islands.add(grid, &mut land, Resolution::Fine, 5, cut, stream);
    land
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics {
        youth: 1.25,
        extra_mountains: 0.0,
        plates: 13,
        blend: (5, 5),
        land_per_mountain: Some(8),
        land_per_volcano: age.new_standard_old(250, 300, 350),
        ..Tectonics::usual(age)
    }
}
