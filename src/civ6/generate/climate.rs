//! The ground of each tile by its latitude, and the shallow water round the land.

use super::elevation::Elevation;
use super::fractal::{Edges, Field, Resolution};
use crate::civ6::map::{Grid, marks, tiles_where};
use crate::civ6::vocabulary::{Climate, Temperature};
use crate::random::{Draw, Stream};

/// Latitudes are in percent of the way from the equator to a pole.
struct Zones {
    grass_under: i32,
    desert_from: i32,
    desert_under: i32,
    tundra_from: i32,
    snow_from: i32,
    /// Levels of the desert field and of the plains field.
    desert_level: u32,
    plains_level: u32,
}

impl Zones {
    fn new(temperature: Temperature) -> Self {
        Self {
            grass_under: temperature.hot_standard_cold(5, 10, 5),
            desert_from: 20,
            desert_under: temperature.hot_standard_cold(60, 50, 40),
            tundra_from: temperature.hot_standard_cold(75, 65, 50),
            snow_from: temperature.hot_standard_cold(85, 80, 80),
            desert_level: temperature.hot_standard_cold(59, 75, 91),
            plains_level: temperature.hot_standard_cold(44, 50, 44),
        }
    }
}

/// The climate that each tile has if it is land.
pub fn climates(grid: &Grid, temperature: Temperature, stream: &mut Stream) -> Vec<Climate> {
    /// A third field moves each tile's latitude by its distance from 128, divided by this.
    const DRIFT_DIVISOR: i32 = 1275;
    let zones = Zones::new(temperature);
    let edges = if grid.wraps { Edges::Wrapped } else { Edges::Plain };
    let fields = [(); 3].map(|()| Field::new(Resolution::Fine, 3, edges, stream));
    let desert_from = fields[0].levels().at(zones.desert_level);
    let plains_from = fields[1].levels().at(zones.plains_level);
    let [desert, plains, drift] = fields.map(|field| field.stretched(grid.width, grid.height));

    let height = grid.height as i32;
    let mut climates = grid.plane(Climate::Grass);
    for y in 0..grid.height {
        // The highest drift with which a tile of this row still reaches a latitude.
        let drift_to_reach = |percent: i32| {
            let surplus = 100 * grid.half_rows_from_equator(y) as i32 - percent * height;
            (128 + (surplus * DRIFT_DIVISOR).div_euclid(100 * height)) as i16
        };
        let snow = drift_to_reach(zones.snow_from);
        let tundra = drift_to_reach(zones.tundra_from);
        let past_grass = drift_to_reach(zones.grass_under);
        let into_desert = drift_to_reach(zones.desert_from);
        let past_desert = drift_to_reach(zones.desert_under);
        let row = grid.row(y);
        let heights = drift[row.clone()].iter().zip(&desert[row.clone()]).zip(&plains[row.clone()]);
        for (climate, ((&drift, &desert), &plains)) in climates[row].iter_mut().zip(heights) {
            let reaches = |highest_drift: i16| i16::from(drift) <= highest_drift;
            *climate = if reaches(snow) {
                Climate::Snow
            } else if reaches(tundra) {
                Climate::Tundra
            } else if reaches(into_desert) & !reaches(past_desert) & (desert >= desert_from) {
                Climate::Desert
            } else if reaches(past_grass) & (plains >= plains_from) {
                Climate::Plains
            } else {
                Climate::Grass
            };
        }
    }
    climates
}

/// The plane of coast: water that touches land, widened at random three times.
pub fn coast(grid: &Grid, elevation: &[Elevation], stream: &mut Stream) -> Vec<bool> {
    let mut is_coast = grid.beside(&marks(elevation, Elevation::is_land));
    for (is_coast, elevation) in is_coast.iter_mut().zip(elevation) {
        *is_coast &= elevation.is_water();
    }
    for _ in 0..3 {
        let touches_coast = grid.beside(&is_coast);
        let is_next =
            |tile: usize| touches_coast[tile] & !is_coast[tile] & elevation[tile].is_water();
        for tile in tiles_where(grid.tiles(), is_next) {
            is_coast[tile as usize] = stream.below(4) == 0;
        }
    }
    is_coast
}
