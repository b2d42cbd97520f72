//! The exact odds of a single try, from one pass over the tiles in reach.

use super::Site;
use crate::terraria::pools::Spot;
use crate::terraria::terrain::Tile;
use crate::terraria::vocabulary::Loss;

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
    pub fn new(site: &Site<'_>) -> Self {
        let mut odds = Self { landings: Vec::new(), failures: Default::default() };
        let world = &site.case.world;
        // The close mark matters only to ocean pools; elsewhere it would just split the table.
        let keeps_close =
            world.is_ocean(site.columns.start) || world.is_ocean(site.columns.end - 1);
        let ground_from = (site.sky_limit().ceil() as i32).clamp(site.rows.start, site.rows.end);
        let mut tiles = vec![Tile::AIR; site.rows.len()];
        let mut obstacles = [0_u32; 2];
        for x in site.columns.clone() {
            site.land.read_column(x, site.rows.start, &mut tiles);
            let spot =
                |y: i32, sky: bool| Spot { x, y, sky, close: keeps_close && site.is_close(x) };
            let mut y = site.rows.start;
            // Picks that will fall to the next solid tile.
            let mut falling = 0.0;
            for run in tiles.chunk_by(|above, below| site.obstacle(*above) == site.obstacle(*below))
            {
                let end = y + run.len() as i32;
                if let Some(loss) = site.obstacle(run[0]) {
                    obstacles[loss as usize] += run.len() as u32;
                    if loss == Loss::SolidTile {
                        odds.fall_to(site, Some(spot(y, false)), std::mem::take(&mut falling));
                    }
                } else {
                    for row in y..end.min(ground_from) {
                        let sky_chance = site.sky_chance(x, row);
                        odds.land(site, spot(row, true), sky_chance);
                        falling += 1.0 - sky_chance;
                    }
                    falling += f64::from((end - y.max(ground_from)).max(0));
                }
                y = end;
            }
            if falling > 0.0 {
                odds.fall_to(site, site.fall(x, y).map(|floor| spot(floor, false)), falling);
            }
        }
        for loss in [Loss::SolidTile, Loss::Wall] {
            odds.failures[loss as usize][0] = obstacles[loss as usize].into();
        }
        let picks = (site.columns.len() * site.rows.len()) as f64;
        odds.landings
            .iter_mut()
            .map(|(_, chance)| chance)
            .chain(odds.failures.as_flattened_mut())
            .for_each(|chance| *chance /= picks);
        odds
    }

    fn fall_to(&mut self, site: &Site<'_>, floor: Option<Spot>, picks: f64) {
        match floor {
            None => self.failures[Loss::NoFloor as usize][0] += picks,
            Some(spot) if site.in_safe_box(spot.x, spot.y) => {
                self.failures[Loss::SafeBox as usize][0] += picks
            }
            Some(spot) => self.land(site, spot, picks),
        }
    }

    fn land(&mut self, site: &Site<'_>, spot: Spot, picks: f64) {
        if picks == 0.0 {
            return;
        }
        if site.has_clearance(spot.x, spot.y) {
            self.landings.push((spot, picks));
        } else {
            self.failures[Loss::Clearance as usize]
                [usize::from(spot.sky) | usize::from(spot.close) << 1] += picks;
        }
    }
}
