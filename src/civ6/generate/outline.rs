//! The broad shape of each map type, which the noise then roughens.
//!
//! Eastings and northings run from -1 to 1.

use std::f32::consts::TAU;

use crate::civ6::vocabulary::MapType;
use crate::random::{Draw, Stream};

pub enum Outline {
    Even,
    /// One dome in the middle.
    Dome,
    /// One basin in the middle.
    Basin,
    /// Two landmasses between two winding seas: where the inner sea lies, and how each winds.
    Rifts {
        middle: f32,
        phases: [f32; 2],
    },
    /// Domes (`sign` 1) or basins (-1) round scattered centres, a row of them after another.
    Scattered {
        rows: Vec<Vec<(f32, f32)>>,
        sign: f32,
    },
}

fn round_the_map(a: f32, b: f32) -> f32 {
    let across = (a - b).abs();
    across.min((2.0 - across).abs())
}

fn square(x: f32) -> f32 {
    x * x
}

impl Outline {
    /// `growth` is the map's width over a Standard map's.
    pub fn new(kind: MapType, growth: f32, stream: &mut Stream) -> Self {
        let mut within = |reach: f32| reach * (2.0 * stream.unit() as f32 - 1.0);
        let islands = |across: f32, down: f32| {
            vec![((across * growth) as usize).max(2); ((down * growth) as usize).max(1)]
        };
        let (counts, span, sign) = match kind {
            MapType::Lakes | MapType::Fractal => return Self::Even,
            MapType::Pangaea => return Self::Dome,
            MapType::InlandSea => return Self::Basin,
            MapType::Continents => {
                return Self::Rifts { middle: within(0.15), phases: [within(TAU), within(TAU)] };
            }
            MapType::SevenSeas => (vec![4, 3], 0.9, -1.0),
            MapType::SmallContinents => (vec![3, 4], 0.8, 1.0),
            MapType::IslandPlates => (islands(6.0, 3.0), 0.75, 1.0),
            MapType::Archipelago => (islands(10.0, 5.0), 0.75, 1.0),
        };
        let height = 2.0 * span / counts.len() as f32;
        let row = |(row, &count): (usize, &usize)| {
            let (width, shift) = (2.0 / count as f32, within(1.0));
            let centre = |column: usize| {
                let east = (column as f32 + within(0.15)) * width + shift;
                ((east + 2.0) % 2.0 - 1.0, (row as f32 + 0.5 + within(0.15)) * height - span)
            };
            (0..count).map(centre).collect()
        };
        Self::Scattered { rows: counts.iter().enumerate().map(row).collect(), sign }
    }

    /// Adds the outline, times `strength`, to a row of heights, and lowers the row by `polar`.
    pub fn shape(&self, row: &mut [f32], north: f32, strength: f32, polar: f32) {
        /// A Standard map's height over its width.
        const ASPECT: f32 = 0.56;
        fn add(row: &mut [f32], (strength, polar): (f32, f32), height: impl Fn(f32) -> f32) {
            let step = 2.0 / row.len() as f32;
            row.iter_mut().enumerate().for_each(|(x, value)| {
                *value += strength * height((x as i32 as f32 + 0.5) * step - 1.0) - polar
            });
        }
        let by = (strength, polar);
        match self {
            Self::Even => add(row, by, |_| 0.0),
            Self::Dome => add(row, by, |east| {
                -square(east) - 0.5 * square(north) - 20.0 * square((east.abs() - 0.8).max(0.0))
            }),
            Self::Basin => add(row, by, |east| (square(east) + square(north)).sqrt()),
            Self::Rifts { middle, phases } => {
                let [outer, inner] = phases.map(|phase| 0.08 * libm::sinf(3.0 * north + phase));
                add(row, by, |east| {
                    -square(
                        (1.0 - round_the_map(east, outer - 1.0)
                            .min(round_the_map(east, middle + inner))
                            / 0.22)
                            .max(0.0),
                    )
                });
            }
            Self::Scattered { rows, sign } => {
                // Only the nearest rows of centres can hold the nearest centre.
                let nearest =
                    (((north + 1.0) / 2.0 * rows.len() as f32) as usize).min(rows.len() - 1);
                let near = &rows[nearest.saturating_sub(1)..rows.len().min(nearest + 2)];
                let distance = |east: f32| {
                    near.iter()
                        .flatten()
                        .map(|&(x, y)| {
                            square(round_the_map(east, x)) + square(ASPECT * (north - y))
                        })
                        .fold(f32::MAX, f32::min)
                        .sqrt()
                };
                add(row, by, |east| -sign * rows[0].len() as f32 * distance(east));
            }
        }
    }
}
