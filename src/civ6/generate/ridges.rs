//! Plate tectonics in the noise: a field is raised along the borders between random plates.

use rand::Rng;

use super::fractal::Field;
use crate::random::{Draw, Stream};

/// How a field gets its ridges.
#[derive(Clone, Copy, Debug)]
pub struct Ridges {
    pub plates: usize,
    /// The weights of the ridge and of the old height in their mean.
    pub blend: (u8, u8),
    /// Whether distances are disturbed, which makes the borders ragged.
    pub is_rough: bool,
}

/// The middle of a plate, on the field's lattice read as a hex grid that does not wrap.
struct Seed {
    x: i32,
    y: i32,
    /// Added to every distance from it.
    handicap: i8,
}

impl Seed {
    /// The first and last column of row `y` that are no further from the seed than the row itself.
    fn nearest_columns(&self, y: i32) -> (i32, i32) {
        let rows = (y - self.y).abs();
        let west = (2 * self.x + self.y % 2 - y % 2 - rows) >> 1;
        (west, west + rows)
    }

    fn distance(&self, x: i32, y: i32) -> i32 {
        let (west, east) = self.nearest_columns(y);
        (y - self.y).abs() + (west - x).max(x - east).max(0)
    }
}

/// Columns are numbered from here, so that those west of the field still fit in a byte.
const FIRST_COLUMN: i32 = 64;
/// The bytes in a vector, and the most points in a row rounded up to whole vectors.
const VECTOR: usize = 16;
const ROW: usize = 9 * VECTOR;

/// 2^32 / n, rounded up: a product and a shift then divide any 16-bit number by n exactly.
const RECIPROCALS: [u64; 256] = {
    let mut table = [0; 256];
    let mut n = 1;
    while n < 256 {
        table[n] = (1_u64 << 32).div_ceil(n as u64);
        n += 1;
    }
    table
};

fn divide(dividend: u64, divisor: u8) -> u64 {
    (dividend * RECIPROCALS[usize::from(divisor)]) >> 32
}

impl Ridges {
    /// Mixes 255 d1 / d2 into each height, where d1 and d2 are the distances to the nearest two
    /// seeds. That is highest where two plates meet.
    pub fn raise(&self, field: &mut Field, stream: &mut Stream) {
        let seeds = self.seeds(field, stream);
        let (ridge_weight, old_weight) = self.blend;
        let mut reach = i32::from(u8::MAX);
        for (y, row) in (0..).zip(field.rows_mut()) {
            let [nearest, second] = self.nearest_two(&seeds, y, row.len(), reach, stream);
            // One row on, a distance grows by at most 1, and by 2 more if it is disturbed.
            reach =
                i32::from(second[..row.len()].iter().fold(0, |most, &distance| distance.max(most)))
                    + 3;
            for ((height, nearest), second) in row.iter_mut().zip(nearest).zip(second) {
                let ridge = divide(255 * u64::from(nearest), second);
                let sum =
                    u64::from(ridge_weight) * ridge + u64::from(old_weight) * u64::from(*height);
                *height = divide(sum, ridge_weight + old_weight) as u8;
            }
        }
    }

    fn seeds(&self, field: &Field, stream: &mut Stream) -> Vec<Seed> {
        const LEAST_APART: i32 = 7;
        let mut seeds: Vec<Seed> = Vec::with_capacity(self.plates);
        while seeds.len() < self.plates {
            let x = stream.below(field.columns) as i32;
            let y = stream.below(field.rows) as i32;
            if seeds.iter().all(|seed| seed.distance(x, y) >= LEAST_APART) {
                let is_handicapped = self.is_rough && stream.below(7) >= 3;
                let handicap = if is_handicapped { stream.below(7) as i8 - 3 } else { 0 };
                seeds.push(Seed { x, y, handicap });
            }
        }
        seeds
    }

    /// The distances from each point of a row to its nearest seed and to the next, which is known
    /// to be within `reach`. This is [`Seed::distance`] in bytes, for sixteen points at a time.
    fn nearest_two(
        &self,
        seeds: &[Seed],
        y: i32,
        points: usize,
        reach: i32,
        stream: &mut Stream,
    ) -> [[u8; ROW]; 2] {
        let columns: [u8; ROW] = std::array::from_fn(|x| x as u8 + FIRST_COLUMN as u8);
        let least = u8::from(self.is_rough);
        let mut nearest = [u8::MAX; ROW];
        let mut second = [u8::MAX; ROW];
        let mut random = [0; ROW];
        for seed in seeds {
            let (west, east) = seed.nearest_columns(y);
            let to_row = (y - seed.y).abs() + i32::from(seed.handicap);
            let sideways_reach = reach - to_row;
            let first = (west - sideways_reach).max(0) as usize / VECTOR * VECTOR;
            let end = (east + sideways_reach + 1).clamp(0, points as i32) as usize;
            let end = end.next_multiple_of(VECTOR).min(ROW);
            if sideways_reach < 0 || first >= end {
                continue;
            }
            if self.is_rough {
                stream.fill_bytes(&mut random[first..end]);
            }
            let west = (west + FIRST_COLUMN) as u8;
            let east = (east + FIRST_COLUMN) as u8;
            let more = to_row.max(0) as u8;
            let less = (-to_row).max(0) as u8;
            for x in first..end {
                let sideways = west.saturating_sub(columns[x]) | columns[x].saturating_sub(east);
                let zero_to_two = u8::from(random[x] > 85) + u8::from(random[x] > 170);
                let distance = (sideways + more + zero_to_two).saturating_sub(less).max(least);
                second[x] = second[x].min(nearest[x].max(distance));
                nearest[x] = nearest[x].min(distance);
            }
        }
        [nearest, second]
    }
}

#[cfg(test)]
mod tests {
    use super::super::fractal::{Edges, Resolution};
    use super::*;
    use crate::random::stream;

    /// The textbook distance, in axial coordinates.
    fn hex_distance(seed: &Seed, x: i32, y: i32) -> i32 {
        let along = (x - y / 2) - (seed.x - seed.y / 2);
        let up = y - seed.y;
        along.abs().max(up.abs()).max((along + up).abs())
    }

    #[test]
    fn smooth_ridges_follow_the_formula_at_every_point() {
        let ridges = Ridges { plates: 18, blend: (10, 5), is_rough: false };
        let mut field = Field::new(Resolution::Fine, 3, Edges::Plain, &mut stream(1, 0));
        let before = field.heights.clone();
        let seeds = ridges.seeds(&field, &mut stream(2, 0));
        ridges.raise(&mut field, &mut stream(2, 0));
        for (point, (&old, &new)) in (0..).zip(before.iter().zip(&field.heights)) {
            let mut distances: Vec<i32> =
                seeds.iter().map(|seed| hex_distance(seed, point % 129, point / 129)).collect();
            distances.sort_unstable();
            let ridge = 255 * distances[0] / distances[1];
            assert_eq!(i32::from(new), (10 * ridge + 5 * i32::from(old)) / 15, "point {point}");
        }
    }
}
