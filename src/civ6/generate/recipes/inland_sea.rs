//! Inland Sea: land to every edge, round one sea.

use crate::civ6::generate::fractal::{Edges, Field, Resolution};
use crate::civ6::generate::lakes::LakeRule;
use crate::civ6::generate::land::Cut;
use crate::civ6::generate::recipe::{Recipe, RiverRule, StartLimits};
use crate::civ6::generate::relief::Tectonics;
use crate::civ6::map::Grid;
use crate::civ6::vocabulary::{SeaLevel, WorldAge};
use crate::random::{Draw, Stream};

pub const RECIPE: Recipe = Recipe {
    land,
    tectonics,
    rivers: RiverRule::FromMouths,
    lakes: LakeRule::large_per_continent(0.5),
    wraps: false,
    has_sea_level: false,
    has_rainfall: false,
    sea_richness: 1,
    starts: StartLimits {
        civilization_fertility: 200,
        city_state_fertility: 50,
        city_state_distance: 6,
    },
};

fn land(grid: &Grid, _: SeaLevel, stream: &mut Stream) -> Vec<bool> {
    let mut land = grid.plane(true);
    land[grid.void()] = false;
    flood_box(grid, &mut land, stream);
    flood_ellipse(grid, &mut land);
    land
}

fn tectonics(age: WorldAge) -> Tectonics {
    Tectonics {
        extra_mountains: age.new_standard_old(2.0, 4.0, 5.0),
        land_per_mountain: Some(age.new_standard_old(18, 16, 15)),
        ..Tectonics::usual(age)
    }
}

/// The ragged part of the sea: a field stretched over the middle of the map.
fn flood_box(grid: &Grid, land: &mut [bool], stream: &mut Stream) {
    let columns = 18 * grid.width / 100 - 1..(82 * grid.width).div_ceil(100) - 1;
    let rows = 28 * grid.height / 100 - 1..(72 * grid.height).div_ceil(100) - 1;
    let grain = 1 + stream.below(2) as u32;
    let field = Field::new(Resolution::Fine, grain, Edges::Sunken, stream);
    let is_sea = Cut::AtOrAbove(60).apply(&field, columns.len(), rows.len());
    for (y, is_sea) in rows.zip(is_sea.chunks(columns.len())) {
        for (is_land, is_sea) in land[grid.row(y)][columns.clone()].iter_mut().zip(is_sea) {
            *is_land &= !is_sea;
        }
    }
}

/// The part that is always sea: an ellipse round (u, v), with half-axes u / 2 and 0.35 v.
fn flood_ellipse(grid: &Grid, land: &mut [bool]) {
    let u = grid.width as i64 / 2 - 1;
    let v = grid.height as i64 / 2 - 1;
    for y in 0..grid.height {
        for (x, is_land) in (0..).zip(&mut land[grid.row(y)]) {
            // The ellipse's equation, multiplied through by (7 u v)².
            let across = 14 * v * (x - u);
            let up = 20 * u * (y as i64 - v);
            *is_land &= across.pow(2) + up.pow(2) > (7 * u * v).pow(2);
        }
    }
}
