//! Floodplains, marsh, jungle, forest, oases, volcanoes, reefs and ice. Shares are percent of land.

use super::Generator;
use crate::civ6::map::Plot;
use crate::civ6::vocabulary::{Feature, Relief, Terrain};
use crate::random::{Draw, Stream};

fn is_open(plot: &Plot) -> bool {
    plot.feature.is_none() & (plot.terrain.relief() != Relief::Mountain)
}

fn is_temperate(plot: &Plot) -> bool {
    plot.terrain < Terrain::Desert
}

fn floodplain(plot: &Plot) -> Option<Feature> {
    match plot.terrain {
        _ if plot.feature.is_some() => None,
        Terrain::Grass => Some(Feature::FloodplainsGrassland),
        Terrain::Plains => Some(Feature::FloodplainsPlains),
        Terrain::Desert => Some(Feature::Floodplains),
        _ => None,
    }
}

impl Generator {
    pub(super) fn add_features(&mut self, stream: &mut Stream) {
        self.run_floodplains(stream);
        if self.recipe.expansion_features {
            self.scatter(
                Feature::Volcano,
                0.52,
                |plot| plot.terrain.relief() == Relief::Mountain,
                stream,
            );
            self.scatter(Feature::GeothermalFissure, 0.44, is_open, stream);
        }
        self.scatter(
            Feature::Marsh,
            2.3,
            |plot| is_open(plot) & (plot.terrain == Terrain::Grass),
            stream,
        );
        self.grow_woods(stream);
        self.spring_oases(stream);
        self.cover_sea(stream);
    }

    fn scatter(
        &mut self,
        feature: Feature,
        percent: f64,
        fits: impl Fn(&Plot) -> bool,
        stream: &mut Stream,
    ) {
        self.queue_land(|plot, _| fits(plot));
        self.change_any(
            self.land_percent(percent, stream),
            |plot| plot.feature = Some(feature),
            stream,
        );
    }

    /// Runs of 4 to 10 flat tiles that bend gently, as along a river.
    fn run_floodplains(&mut self, stream: &mut Stream) {
        const SHARE_OF_FLATS: f64 = 0.137;
        self.queue_land(|plot, _| floodplain(plot).is_some());
        let (grid, plots) = (&*self.map.grid, &mut self.map.plots);
        let mut left = (SHARE_OF_FLATS
            * (1.0 + 0.17 * super::scatter(stream))
            * self.queue.len() as f64) as usize;
        for _ in 0..self.queue.len() {
            let (mut run, mut heading) =
                ([self.queue[stream.below(self.queue.len())] as usize; 10], stream.below(6));
            let (wanted, mut length) =
                (4 + stream.below(7), usize::from(floodplain(&plots[run[0]]).is_some()));
            while (1..wanted).contains(&length) {
                let around = grid.around(run[length - 1]);
                let mut turns = [0, 1, 5];
                turns.rotate_left(stream.below(3));
                let is_free = |&way: &usize| {
                    floodplain(&plots[around[way]]).is_some()
                        && !run[..length].contains(&around[way])
                };
                let Some(way) = turns.into_iter().map(|turn| (heading + turn) % 6).find(is_free)
                else {
                    break;
                };
                (run[length], heading) = (around[way], way);
                length += 1;
            }
            if length >= 4 {
                let keeps = |&feature: &Feature| {
                    self.recipe.expansion_features || feature == Feature::Floodplains
                };
                run[..length]
                    .iter()
                    .for_each(|&tile| plots[tile].feature = floodplain(&plots[tile]).filter(keeps));
                left = left.saturating_sub(length);
            }
            if left < 4 {
                break;
            }
        }
    }

    fn grow_woods(&mut self, stream: &mut Stream) {
        /// H / 9 rows each side of the equator.
        const TROPICS: f32 = 2.0 / 9.0 + 1e-4;
        self.clumps(0.0, stream);
        self.queue_land(|plot, latitude| {
            is_open(plot) & is_temperate(plot) & (latitude <= TROPICS)
        });
        self.change_highest((0.40 * self.queue.len() as f64) as usize, |plot| {
            plot.feature = Some(Feature::Jungle);
            plot.terrain = Terrain::Plains.raised(plot.terrain.relief());
        });
        self.clumps(0.12, stream);
        self.queue_land(|plot, _| {
            is_open(plot) & (is_temperate(plot) | (plot.terrain.flattened() == Terrain::Tundra))
        });
        self.change_highest(self.land_percent(self.style.forest, stream), |plot| {
            plot.feature = Some(Feature::Forest)
        });
    }

    /// Small clumps. The game keeps forest at one share of every latitude, which crowds it where
    /// jungle or snow leave less room; `lift` does the same.
    fn clumps(&mut self, lift: f32, stream: &mut Stream) {
        self.noise.fill(&mut self.field, self.recipe.width, 2.5, 2, 1.0, stream);
        for (row, &latitude) in self.field.chunks_exact_mut(self.recipe.width).zip(&self.latitudes)
        {
            let lift = if latitude > 0.72 {
                1.5 * lift
            } else if latitude < 0.23 {
                lift
            } else {
                0.0
            };
            row.iter_mut().for_each(|value| *value += lift);
        }
    }

    fn spring_oases(&mut self, stream: &mut Stream) {
        self.queue_land(|plot, _| plot.feature.is_none() & (plot.terrain == Terrain::Desert));
        let (grid, plots) = (&*self.map.grid, &mut self.map.plots);
        for &tile in &self.queue {
            let is_remote = || {
                grid.around(tile as usize)
                    .iter()
                    .all(|&beside| plots[beside].is_land() && plots[beside].feature.is_none())
            };
            if stream.chance(0.16) && is_remote() {
                plots[tile as usize].feature = Some(Feature::Oasis);
            }
        }
    }

    fn cover_sea(&mut self, stream: &mut Stream) {
        self.noise.fill(&mut self.field, self.recipe.width, 4.0, 1, 1.0, stream);
        let rows = self
            .map
            .plots
            .chunks_exact_mut(self.recipe.width)
            .zip(self.field.chunks_exact(self.recipe.width));
        for ((plots, field), &latitude) in rows.zip(&self.latitudes) {
            for (plot, wobble) in
                plots.iter_mut().zip(field).filter(|(plot, _)| !plot.is_land() & !plot.is_lake)
            {
                if latitude + 0.09 * wobble > 0.78
                    && (!plot.touches_land || stream.chance(self.style.shore_ice))
                {
                    plot.feature = Some(Feature::Ice);
                } else if latitude < 0.7
                    && plot.terrain == Terrain::Coast
                    && self.recipe.expansion_features
                    && stream.chance(0.087)
                {
                    plot.feature = Some(Feature::Reef);
                }
            }
        }
    }
}
