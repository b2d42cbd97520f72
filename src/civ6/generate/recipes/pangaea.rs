//! Pangaea: nearly all the land in one mass.

use crate::civ6::generate::lakes::LakeRule;
use crate::civ6::generate::land::{Cut, LargestMass, any_trench, land_masses};
use crate::civ6::generate::recipe::{Recipe, RiverRule, StartLimits};
use crate::civ6::generate::relief::Tectonics;
use crate::civ6::map::Grid;
use crate::civ6::vocabulary::{SeaLevel, WorldAge};
use crate::random::{Draw, Stream};

pub const RECIPE: Recipe = Recipe {
    land,
    tectonics,
    rivers: RiverRule::FromSources,
    lakes: LakeRule::large_per_continent(1.5),
    wraps: true,
    has_sea_level: true,
    has_rainfall: true,
    sea_richness: 2,
    starts: StartLimits {
        civilization_fertility: 300,
        city_state_fertility: 50,
        city_state_distance: 6,
    },
};

fn land(grid: &Grid, sea: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let cut = Cut::Above(sea.low_normal_high(53, 58, 63));
    LargestMass::AtLeast(84).draw_until_met(grid, || {
        let grain = if stream.below(7) < 4 { 1 } else { 2 };
        land_masses(grid, grain, any_trench(stream), cut, stream)
    })
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics {
        extra_mountains: 4.0,
        land_per_mountain: None,
        allows_coastal_mountains: false,
        ..Tectonics::usual(age)
    }
}
