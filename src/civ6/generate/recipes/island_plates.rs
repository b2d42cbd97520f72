//! Island Plates: two layers of islands, and a third that cuts straits through them.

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
        civilization_fertility: 85,
        city_state_fertility: 5,
        city_state_distance: 5,
    },
};

fn land(grid: &Grid, sea: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let mut land = grid.plane(false);
    let cut = Cut::Above(sea.low_normal_high(61, 65, 69));
    Layer::Land.add(grid, &mut land, Resolution::Fine, 3, cut, stream);
    let cut = Cut::Above(sea.low_normal_high(91, 95, 99));
    Layer::Land.add(grid, &mut land, Resolution::Fine, 4, cut, stream);
    let cut = Cut::Above(sea.low_normal_high(86, 90, 94));
    Layer::Sea.add(grid, &mut land, Resolution::Fine, 4, cut, stream);
    land
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics {
        youth: age.new_standard_old(3.25, 2.25, 1.25),
        extra_mountains: 0.0,
        plates: age.new_standard_old(27, 13, 13),
        blend: (5, 5),
        land_per_mountain: Some(age.new_standard_old(8, 6, 4)),
        land_per_volcano: age.new_standard_old(250, 300, 350),
        ..Tectonics::usual(age)
    }
}
