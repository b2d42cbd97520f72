//! Land and sea, lakes, and the coast.

use std::f32::consts::TAU;

use super::{Generator, select};
use crate::civ6::map::{MAX_LAKE_TILES, Plot, TileId};
use crate::civ6::vocabulary::{MapType, Size, Terrain};
use crate::model::{Draw, Stream};

/// The game redraws a Pangaea until its largest landmass holds this much of the land.
const PANGAEA_SHARE: f64 = 0.84;
const MOST_REDRAWS: usize = 30;

impl Generator {
    pub(super) fn raise_land(&mut self, stream: &mut Stream) {
        for _ in 0..MOST_REDRAWS {
            self.draw_heights(stream);
            self.flood(stream);
            if self.recipe.kind != MapType::Pangaea || self.is_one_landmass() {
                return;
            }
        }
    }

    fn draw_heights(&mut self, stream: &mut Stream) {
        let (kind, width, height) = (self.recipe.kind, self.recipe.width, self.recipe.height);
        // Great landmasses grow with the map; lakes and islands keep their size.
        let grows = !matches!(kind, MapType::Lakes | MapType::Archipelago | MapType::IslandPlates);
        let scale = if grows { width as f32 / Size::Standard.dimensions().0 as f32 } else { 1.0 };
        self.noise.fill(
            &mut self.field,
            width,
            self.style.grain * scale,
            4,
            self.style.roughness,
            stream,
        );
        let outline = Outline::new(kind, stream);
        for (y, row) in self.field.chunks_exact_mut(width).enumerate() {
            let north = 2.0 * (y as f32 + 0.5) / height as f32 - 1.0;
            let polar = self.style.poles * (2.5 * (north.abs() - 0.5).max(0.0)).powi(2);
            outline.shape(row, north, polar);
        }
    }

    /// The highest tiles become land: enough of them to leave the type's share once lakes are dug.
    fn flood(&mut self, stream: &mut Stream) {
        let water =
            self.style.water(self.recipe.sea_level) + 0.02 * (stream.unit() - stream.unit());
        let land =
            (1.0 - water) * (1.0 + DUG_SHARE * self.style.lakes / 100.0) * self.field.len() as f64;
        self.map.plots.fill(Plot::bare(Terrain::Ocean));
        self.queue.clear();
        self.queue.extend(0..self.field.len() as TileId);
        self.change_highest(land as usize, |plot| plot.terrain = Terrain::Grass);
    }

    fn is_one_landmass(&mut self) -> bool {
        self.areas.find(&self.map.grid, self.map.plots.iter().map(Plot::is_land));
        let sizes = || self.areas.iter().map(<[_]>::len);
        sizes().max().unwrap_or(0) as f64 >= PANGAEA_SHARE * sizes().sum::<usize>() as f64
    }

    /// Each lake starts inland and grows while it stays apart from all other water.
    pub(super) fn dig_lakes(&mut self, stream: &mut Stream) {
        self.list_land();
        let mut left = self.land_percent(DUG_SHARE * self.style.lakes, stream);
        let (grid, plots) = (&*self.map.grid, &mut self.map.plots);
        for _ in 0..self.land.len() {
            let mut size = 1;
            while size < MAX_LAKE_TILES
                && stream.chance(if size == 1 {
                    1.0 - self.style.one_tile_lakes / 100.0
                } else {
                    0.55
                })
            {
                size += 1;
            }
            let (lake, mut next) =
                (&mut self.queue, self.land[stream.below(self.land.len())] as usize);
            lake.clear();
            for _ in 0..3 * size {
                let is_apart = |tile: usize| {
                    grid.around(tile).iter().all(|&beside| {
                        plots[beside].is_land() || lake.contains(&(beside as TileId))
                    })
                };
                if lake.len() < size.min(left) && plots[next].is_land() && is_apart(next) {
                    plots[next].terrain = Terrain::Coast;
                    lake.push(next as TileId);
                }
                let Some(&from) = lake.get(stream.below(lake.len().max(1))) else { break };
                next = grid.around(from as usize)[stream.below(6)];
            }
            left -= lake.len();
            if left == 0 {
                break;
            }
        }
        self.list_land();
    }

    /// Water that touches land, then three passes in which ocean beside coast turns one time in four.
    pub(super) fn lay_coast(&mut self, stream: &mut Stream) {
        let (grid, plots) = (&*self.map.grid, &mut self.map.plots);
        select(&mut self.queue, 0..grid.tiles() as TileId, |tile| {
            !plots[tile as usize].is_land() & plots[tile as usize].touches_land
        });
        self.queue.iter().for_each(|&tile| plots[tile as usize].terrain = Terrain::Coast);
        self.marks.fill(0);
        for pass in 1..=3 {
            self.marks[grid.void()] = pass;
            for index in 0..self.queue.len() {
                for beside in grid.around(self.queue[index] as usize) {
                    let gets_a_roll = (plots[beside].terrain == Terrain::Ocean)
                        & (std::mem::replace(&mut self.marks[beside], pass) != pass);
                    if gets_a_roll && stream.chance(0.25) {
                        plots[beside].terrain = Terrain::Coast;
                        self.queue.push(beside as TileId);
                    }
                }
            }
        }
    }
}

/// The rest of the lakes are hollows that the noise leaves by itself.
const DUG_SHARE: f64 = 0.8;

/// The broad shape that the noise roughens.
enum Outline {
    Even,
    /// One dome in the middle.
    Dome,
    /// Two landmasses between two winding seas: where the inner sea lies, and how each winds.
    Rifts {
        middle: f32,
        phases: [f32; 2],
    },
    /// One basin in the middle.
    Basin,
    /// Basins at these eastings and northings.
    Seas([(f32, f32); 7]),
}

impl Outline {
    fn new(kind: MapType, stream: &mut Stream) -> Self {
        let mut within = |reach: f32| reach * (2.0 * stream.unit() as f32 - 1.0);
        match kind {
            MapType::Pangaea => Self::Dome,
            MapType::Continents => {
                Self::Rifts { middle: within(0.15), phases: [within(TAU), within(TAU)] }
            }
            MapType::InlandSea => Self::Basin,
            MapType::SevenSeas => Self::Seas(std::array::from_fn(|sea| {
                let (east, north) = if sea < 4 {
                    (sea as f32 / 2.0 - 0.75, 0.45)
                } else {
                    ((sea as f32 - 5.0) / 1.5, -0.45)
                };
                (east + within(0.05), north + within(0.2))
            })),
            _ => Self::Even,
        }
    }

    /// Adds the outline to a row of heights. Eastings and northings run from -1 to 1.
    fn shape(&self, row: &mut [f32], north: f32, polar: f32) {
        fn add(row: &mut [f32], polar: f32, height: impl Fn(f32) -> f32) {
            let step = 2.0 / row.len() as f32;
            (0_u16..)
                .zip(row)
                .for_each(|(x, value)| *value += height((f32::from(x) + 0.5) * step - 1.0) - polar);
        }
        let round_the_map = |a: f32, b: f32| (a - b).abs().min(2.0 - (a - b).abs());
        match *self {
            Self::Even => add(row, polar, |_| 0.0),
            Self::Dome => add(row, 0.0, |east| {
                -2.0 * (east * east + DOME_NORTH * north * north) - 0.2 * polar
            }),
            Self::Basin => add(row, polar, |east| 3.0 * (east * east + north * north).sqrt()),
            Self::Rifts { middle, phases } => {
                let [outer, inner] = phases.map(|phase| 0.08 * libm::sinf(3.0 * north + phase));
                add(row, polar, |east| {
                    -3.0 * (1.0
                        - round_the_map(east, outer - 1.0).min(round_the_map(east, middle + inner))
                            / 0.3)
                        .max(0.0)
                        .powi(2)
                });
            }
            Self::Seas(seas) => add(row, polar, |east| {
                let distance = |&(x, y): &(f32, f32)| {
                    (1.5 * round_the_map(east, x)).powi(2) + (0.85 * (north - y)).powi(2)
                };
                4.0 * seas.iter().map(distance).fold(f32::MAX, f32::min).sqrt()
            }),
        }
    }
}

/// How much faster a Pangaea falls away to the north and south than to the east and west.
const DOME_NORTH: f32 = 0.5;
