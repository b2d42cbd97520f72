//! Continents: two or more large masses, with a channel between them and sea at the poles.

use crate::civ6::generate::channel;
use crate::civ6::generate::lakes::LakeRule;
use crate::civ6::generate::land::{Cut, LargestMass, any_trench, land_masses, roll};
use crate::civ6::generate::recipe::{Recipe, RiverRule, StartLimits};
use crate::civ6::generate::relief::Tectonics;
use crate::civ6::map::Grid;
use crate::civ6::vocabulary::{SeaLevel, WorldAge};
use crate::random::{Draw, Stream};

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
        civilization_fertility: 150,
        city_state_fertility: 50,
        city_state_distance: 6,
    },
};

fn land(grid: &Grid, sea: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let cut = Cut::AtOrAbove(sea.low_normal_high(57, 62, 66));
    let mut land = LargestMass::AtMost(64).draw_until_met(grid, || {
        let grain = if stream.below(7) < 4 { 2 } else { 1 };
        let mut land = land_masses(grid, grain, any_trench(stream), cut, stream);
        flood_poles(grid, &mut land, stream);
        land
    });
    roll(grid, &mut land);
    channel::cut(grid, &land, stream)
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics { blend: (10, 5), ..Tectonics::usual(age) }
}

/// The outermost rows are sea. In the next few, the k-th keeps one land tile in k + 1.
fn flood_poles(grid: &Grid, land: &mut [bool], stream: &mut Stream) {
    let last_sea_row = grid.height / 13;
    for y in 0..grid.height {
        let k = y.min(grid.height - 1 - y).saturating_sub(last_sea_row);
        if k == 0 {
            land[grid.row(y)].fill(false);
        } else if k <= grid.height / 26 {
            for is_land in &mut land[grid.row(y)] {
                *is_land &= stream.below(k + 1) == 0;
            }
        }
    }
}
