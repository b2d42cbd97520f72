//! The exact odds of a single try, from one pass over the tiles in reach.

use super::area::SearchArea;
use crate::input::Word;
use crate::terraria::game::{Loss, Marks, Spot};
use crate::terraria::terrain::Tile;

/// Every way in which one try can end, with its chance.
pub struct TryOdds {
    /// Spots that end the search, with only the marks of this try.
    pub landings: Vec<(Spot, f64)>,
    /// By loss, then by the index of the marks that the failed try leaves behind.
    pub failures: [[f64; Marks::COUNT]; Loss::ALL.len()],
}

impl TryOdds {
    pub fn new(area: &SearchArea<'_>) -> Self {
        // Until the end, chances are counted in picked tiles.
        let mut odds = Self { landings: Vec::new(), failures: Default::default() };
        let mut tiles = vec![Tile::AIR; area.rows.len()];
        for x in area.columns.clone() {
            area.land().read_column(x, area.rows.start, &mut tiles);
            odds.add_column(area, x, &tiles);
        }
        let picks = (area.columns.len() * area.rows.len()) as f64;
        let landings = odds.landings.iter_mut().map(|(_, chance)| chance);
        for chance in landings.chain(odds.failures.as_flattened_mut()) {
            *chance /= picks;
        }
        odds
    }

    fn add_column(&mut self, area: &SearchArea<'_>, x: i32, tiles: &[Tile]) {
        let below_sky = area.sky_limit().ceil() as i32;
        let mut y = area.rows.start;
        // Picks that will fall to the next solid tile.
        let mut falling = 0.0;
        for run in tiles.chunk_by(|above, below| above == below) {
            let end = y + run.len() as i32;
            match area.obstacle(run[0]) {
                Some(loss) => {
                    self.fail(loss, Marks::default(), run.len() as f64);
                    if loss == Loss::SolidTile {
                        self.land(area, (x, y), false, std::mem::take(&mut falling));
                    }
                }
                None => {
                    for row in y..end.min(below_sky) {
                        let sky_chance = area.sky_chance(x, row);
                        self.land(area, (x, row), true, sky_chance);
                        falling += 1.0 - sky_chance;
                    }
                    falling += f64::from((end - y.max(below_sky)).max(0));
                }
            }
            y = end;
        }
        if falling > 0.0 {
            match area.fall(x, y) {
                Some(floor) => self.land(area, (x, floor), false, falling),
                None => self.fail(Loss::NoFloor, area.marks(false, None), falling),
            }
        }
    }

    fn fail(&mut self, loss: Loss, marks: Marks, picks: f64) {
        self.failures[loss as usize][marks.index()] += picks;
    }

    #[inline]
    fn land(&mut self, area: &SearchArea<'_>, (x, y): (i32, i32), in_sky: bool, picks: f64) {
        if picks == 0.0 {
            return;
        }
        if area.is_too_close(x, y, in_sky) {
            return self.fail(Loss::SafeBox, area.marks(in_sky, None), picks);
        }
        let marks = area.marks(in_sky, Some(x));
        if area.has_clearance(x, y) {
            self.landings.push((Spot { x, y, marks }, picks));
        } else {
            self.fail(Loss::Clearance, marks, picks);
        }
    }
}
