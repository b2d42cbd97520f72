//! Climate bands, with edges that wander.

use super::Generator;
use crate::civ6::vocabulary::Terrain;
use crate::random::Stream;

impl Generator {
    /// Puts this percent of the land, in patches, at the front of the queue, and returns their number.
    fn highest_patches(&mut self, percent: f64, stream: &mut Stream) -> usize {
        self.patches(stream);
        self.queue.clone_from(&self.land);
        self.bring_forward(self.land_percent(percent, stream))
    }

    pub(super) fn set_climate(&mut self, stream: &mut Stream) {
        // Shares are of all the land, and only then cut to their bands, as the game does it.
        let plains = self.highest_patches(50.0, stream);
        self.queue[..plains]
            .iter()
            .for_each(|&tile| self.map.plots[tile as usize].terrain = Terrain::Plains);
        let dry = self.highest_patches(23.5, stream);
        self.marks.fill(0);
        self.queue[..dry].iter().for_each(|&tile| self.marks[tile as usize] = 1);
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
