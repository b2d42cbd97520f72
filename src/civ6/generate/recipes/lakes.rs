//! Lakes: three layers of land that leave only small seas.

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
    lakes: LakeRule { large_per_continent: 4.0, begins_anywhere: true },
    wraps: true,
    has_sea_level: true,
    has_rainfall: true,
    sea_richness: 3,
    starts: StartLimits {
        civilization_fertility: 150,
        city_state_fertility: 50,
        city_state_distance: 6,
    },
};

fn land(grid: &Grid, sea: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let mut land = grid.plane(false);
    let cut = Cut::Below(sea.low_normal_high(85, 81, 77));
    Layer::Land.add(grid, &mut land, Resolution::Coarse, 3, cut, stream);
    let cut = Cut::Below(sea.low_normal_high(92, 88, 84));
    Layer::Islands.add(grid, &mut land, Resolution::Fine, 4, cut, stream);
    let cut = Cut::Below(sea.low_normal_high(99, 95, 91));
    Layer::Islands.add(grid, &mut land, Resolution::Fine, 5, cut, stream);
    land
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics {
        youth: 1.0,
        plates: 13,
        blend: (10, 5),
        land_per_mountain: Some(11),
        ..Tectonics::usual(age)
    }
}
