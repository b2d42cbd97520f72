//! The exact odds of a single try, from one pass over the tiles in reach.

use super::area::SearchArea;
use crate::terraria::choice::Spot;
use crate::terraria::game::Loss;
use crate::terraria::terrain::Tile;

/// The sky mark is bit 0 of a set of marks, and the close mark bit 1.
pub const MARKS: usize = 4;
/// The losses that fail one try, which come first in [`Loss`].
pub const TRY_LOSSES: usize = Loss::Clearance as usize + 1;

pub struct TryOdds {
    /// Spots that end the search, with only the marks of this try.
    pub landings: Vec<(Spot, f64)>,
    /// By loss, then by the marks the failed try leaves behind.
    pub failures: [[f64; MARKS]; TRY_LOSSES],
}

impl TryOdds {
    pub fn new(area: &SearchArea<'_>) -> Self {
        let mut odds = Self { landings: Vec::new(), failures: Default::default() };
        let world = &area.case.world;
        // The close mark matters only to ocean pools; elsewhere it would just split the table.
        let keeps_close =
            world.is_ocean(area.columns.start) || world.is_ocean(area.columns.end - 1);
        let ground_from = (area.sky_limit().ceil() as i32).clamp(area.rows.start, area.rows.end);
        let mut tiles = vec![Tile::AIR; area.rows.len()];
        let mut obstacles = [0_u32; 2];
        for x in area.columns.clone() {
            area.land.read_column(x, area.rows.start, &mut tiles);
            let spot =
                |y: i32, sky: bool| Spot { x, y, sky, close: keeps_close && area.is_close(x) };
            let mut y = area.rows.start;
            // Picks that will fall to the next solid tile.
            let mut falling = 0.0;
            for run in tiles.chunk_by(|above, below| area.obstacle(*above) == area.obstacle(*below))
            {
                let end = y + run.len() as i32;
                if let Some(loss) = area.obstacle(run[0]) {
                    obstacles[loss as usize] += run.len() as u32;
                    if loss == Loss::SolidTile {
                        odds.fall_to(area, Some(spot(y, false)), std::mem::take(&mut falling));
                    }
                } else {
                    for row in y..end.min(ground_from) {
                        let sky_chance = area.sky_chance(x, row);
                        odds.land(area, spot(row, true), sky_chance);
                        falling += 1.0 - sky_chance;
                    }
                    falling += f64::from((end - y.max(ground_from)).max(0));
                }
                y = end;
            }
            if falling > 0.0 {
                odds.fall_to(area, area.fall(x, y).map(|floor| spot(floor, false)), falling);
            }
        }
        for loss in [Loss::SolidTile, Loss::Wall] {
            odds.failures[loss as usize][0] = obstacles[loss as usize].into();
        }
        let picks = (area.columns.len() * area.rows.len()) as f64;
        odds.landings
            .iter_mut()
            .map(|(_, chance)| chance)
            .chain(odds.failures.as_flattened_mut())
            .for_each(|chance| *chance /= picks);
        odds
    }

    fn fall_to(&mut self, area: &SearchArea<'_>, floor: Option<Spot>, picks: f64) {
        match floor {
            None => self.failures[Loss::NoFloor as usize][0] += picks,
            Some(spot) if area.in_safe_box(spot.x, spot.y) => {
                self.failures[Loss::SafeBox as usize][0] += picks
            }
            Some(spot) => self.land(area, spot, picks),
        }
    }

    fn land(&mut self, area: &SearchArea<'_>, spot: Spot, picks: f64) {
        if picks == 0.0 {
            return;
        }
        if area.has_clearance(spot.x, spot.y) {
            self.landings.push((spot, picks));
        } else {
            self.failures[Loss::Clearance as usize]
                [usize::from(spot.sky) | usize::from(spot.close) << 1] += picks;
        }
    }
}
