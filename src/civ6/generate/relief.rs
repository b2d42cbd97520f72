//! Hills and mountains: along the borders between continents, then in ridges and clumps.

use super::Generator;
use crate::civ6::map::TileId;
use crate::civ6::vocabulary::{MapType, Relief};
use crate::random::{Draw, Stream};

/// At 1, 2 and 3 tiles from another continent: the chance of a mountain, and failing that of hills.
const BORDER_ROLLS: [(f64, f64); 3] = [(0.42, 0.5), (0.24, 0.4), (0.06, 0.3)];

impl Generator {
    pub(super) fn raise_relief(&mut self, stream: &mut Stream) {
        self.fold_borders(stream);
        for (relief, percent) in
            [(Relief::Mountain, self.style.mountains), (Relief::Hills, self.style.hills)]
        {
            let percent = percent * (1.0 + self.style.relief_spread * super::scatter(stream));
            self.patches(stream);
            // Ridges follow the line where the noise is 0; the second term breaks them up.
            let ragged = if relief == Relief::Hills { 0.5 } else { 0.15 };
            self.land.iter().for_each(|&tile| {
                self.field[tile as usize] =
                    ragged * stream.unit() as f32 - self.field[tile as usize].abs()
            });
            let so_far = self
                .land
                .iter()
                .filter(|&&tile| self.map.plots[tile as usize].terrain.relief() == relief)
                .count();
            self.queue_land(|plot, _| plot.terrain.relief() == Relief::Flat);
            self.change_highest(
                self.land_percent(percent, stream).saturating_sub(so_far),
                |plot| plot.terrain = plot.terrain.raised(relief),
            );
        }
    }

    fn fold_borders(&mut self, stream: &mut Stream) {
        let (grid, plots) = (&*self.map.grid, &mut self.map.plots);
        let is_border = |tile: TileId| {
            let own = plots[tile as usize].continent;
            grid.around(tile as usize).iter().fold(false, |found, &beside| {
                found | (plots[beside].continent.is_some() & (plots[beside].continent != own))
            })
        };
        super::select(&mut self.queue, self.land.iter().copied(), is_border);
        self.marks.fill(0);
        self.queue.iter().for_each(|&tile| self.marks[tile as usize] = 1);
        let mut ring = 0..self.queue.len();
        for (mountain, hills) in BORDER_ROLLS {
            for index in ring.clone() {
                let tile = self.queue[index] as usize;
                let on_pangaea_coast = || {
                    self.recipe.kind == MapType::Pangaea
                        && grid.around(tile).iter().any(|&beside| !plots[beside].is_land())
                };
                let relief = match stream.chance(mountain) {
                    true if !on_pangaea_coast() => Relief::Mountain,
                    false if !stream.chance(hills) => Relief::Flat,
                    _ => Relief::Hills,
                };
                plots[tile].terrain = plots[tile].terrain.raised(relief);
                for beside in grid.around(tile) {
                    if plots[beside].is_land() && std::mem::replace(&mut self.marks[beside], 1) == 0
                    {
                        self.queue.push(beside as TileId);
                    }
                }
            }
            ring = ring.end..self.queue.len();
        }
    }
}
