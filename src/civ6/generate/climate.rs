//! Climate bands, with edges that wander.

use super::Generator;
use crate::civ6::vocabulary::Terrain;
use crate::model::Stream;

impl Generator {
    pub(super) fn set_climate(&mut self, stream: &mut Stream) {
        // Shares are of all the land, and only then cut to their bands, as the game does it.
        for (terrain, percent) in [(Terrain::Plains, 50.0), (Terrain::Desert, 22.5)] {
            self.patches(stream);
            self.queue.clone_from(&self.land);
            let count = self.land_percent(percent, stream);
            if terrain == Terrain::Plains {
                self.change_highest(count, |plot| plot.terrain = Terrain::Plains);
            } else {
                self.change_highest(count, |_| ());
                self.marks.fill(0);
                self.queue.iter().take(count).for_each(|&tile| self.marks[tile as usize] = 1);
            }
        }
        self.patches(stream);
        for &tile in &self.land {
            let latitude = self.latitude(tile) + 0.1 * self.field[tile as usize];
            let terrain = &mut self.map.plots[tile as usize].terrain;
            *terrain = match latitude {
                0.8.. => Terrain::Snow,
                0.65.. => Terrain::Tundra,
                ..0.1 => Terrain::Grass,
                0.2..0.5 if self.marks[tile as usize] == 1 => Terrain::Desert,
                _ => *terrain,
            };
        }
    }
}
