//! Land and sea, lakes, and the coast.

use super::outline::Outline;
use super::{Generator, scatter, select};
use crate::civ6::map::{MAX_LAKE_TILES, Plot, TileId};
use crate::civ6::vocabulary::{MapType, Size, Terrain};
use crate::random::{Draw, Stream};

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
        let growth = width as f32 / Size::Standard.dimensions().0 as f32;
        let scale = if matches!(kind, MapType::Lakes | MapType::Archipelago | MapType::IslandPlates)
        {
            1.0
        } else {
            growth
        };
        let roughness = self.style.roughness * (1.0 + 0.1 * scatter(stream) as f32);
        self.noise.fill(&mut self.field, width, self.style.grain * scale, 4, roughness, stream);
        let outline = Outline::new(kind, growth, stream);
        for (y, row) in self.field.chunks_exact_mut(width).enumerate() {
            let north = 2.0 * (y as f32 + 0.5) / height as f32 - 1.0;
            let polar = 2.5 * (north.abs() - 0.5).max(0.0);
            outline.shape(row, north, self.style.outline, self.style.poles * polar * polar);
        }
    }

    /// The highest tiles become land: enough of them to leave the type's share once lakes are dug.
    fn flood(&mut self, stream: &mut Stream) {
        let water = self.style.water(self.recipe.sea_level)
            + self.style.water_spread / 100.0 * scatter(stream);
        let land = (1.0 - water) * (1.0 + self.style.lakes / 100.0) * self.field.len() as f64;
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
        let mut left = self.land_percent(self.style.lakes, stream);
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
