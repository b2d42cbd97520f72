//! Cutting the land into continents.

use super::Generator;
use crate::civ6::map::{Plot, TileId};
use crate::random::{Draw, Stream};

fn is_continental(plot: &Plot) -> bool {
    plot.is_land() | plot.is_lake
}

impl Generator {
    /// Each land or lake tile joins the nearest seed by land. An island with no seed joins the
    /// continent of the nearest seed as the crow flies.
    pub(super) fn cut_continents(&mut self, stream: &mut Stream) {
        self.areas.find(&self.map.grid, self.map.plots.iter().map(is_continental));
        self.sow_seeds(stream);
        let seeds = self.queue.len();
        let (grid, plots) = (&*self.map.grid, &mut self.map.plots);
        (0..)
            .zip(&self.queue)
            .for_each(|(continent, &seed)| plots[seed as usize].continent = Some(continent));
        let mut next = 0;
        while let Some(&tile) = self.queue.get(next) {
            let continent = plots[tile as usize].continent;
            for beside in grid.around(tile as usize) {
                if is_continental(&plots[beside]) & plots[beside].continent.is_none() {
                    plots[beside].continent = continent;
                    self.queue.push(beside as TileId);
                }
            }
            next += 1;
        }
        for island in self.areas.iter() {
            if self.map.plots[island[0] as usize].continent.is_none() {
                let nearest = (0..seeds)
                    .min_by_key(|&seed| self.distance(self.queue[seed], island[island.len() / 2]))
                    .map(|seed| seed as u8);
                island.iter().for_each(|&tile| self.map.plots[tile as usize].continent = nearest);
            }
        }
    }

    /// Leaves the seeds in the queue: the best of a few tries at spreading them evenly over the land.
    fn sow_seeds(&mut self, stream: &mut Stream) {
        const PROBES: usize = 48;
        const TRIES_EACH: usize = 10;
        self.queue.clear();
        if self.land.is_empty() {
            return;
        }
        let mut any_land = || self.land[stream.below(self.land.len())];
        let probes: [TileId; PROBES] = std::array::from_fn(|_| any_land());
        let count = self.recipe.continents.min(self.land.len());
        self.queue.extend((0..count).map(|seed| self.land[seed * self.land.len() / count]));
        for seed in (0..count).chain(0..count) {
            let others = |probe: TileId| {
                (0..count)
                    .filter(|&other| other != seed)
                    .map(|other| self.distance(self.queue[other], probe))
                    .min()
                    .unwrap_or(u32::MAX)
            };
            let nearest_other = probes.map(others);
            let spread = |&tile: &TileId| {
                probes
                    .iter()
                    .zip(nearest_other)
                    .map(|(&probe, other)| u64::from(self.distance(tile, probe).min(other)))
                    .sum::<u64>()
            };
            let candidates = std::iter::repeat_with(&mut any_land)
                .take(TRIES_EACH)
                .filter(|tile| !self.queue.contains(tile));
            self.queue[seed] =
                candidates.chain([self.queue[seed]]).min_by_key(spread).unwrap_or(self.queue[seed]);
        }
    }

    /// Squared, and the short way round.
    fn distance(&self, a: TileId, b: TileId) -> u32 {
        let width = self.recipe.width as u32;
        let (across, down) = ((a % width).abs_diff(b % width), (a / width).abs_diff(b / width));
        let across = if self.style.wraps { across.min(width - across) } else { across };
        across * across + down * down
    }
}
