//! Smooth random fields over tiles, and where to cut one so that a given share lies below.

use crate::random::{Draw, Stream};

/// Random values from -1 to 1 on a lattice, blended smoothly in between.
pub struct Noise {
    /// Column by column.
    values: Vec<f64>,
    rows: usize,
    /// The lattice lies at random under the player, so that no place is special.
    shift: (f64, f64),
    /// In tiles.
    spacing: f64,
}

fn blend(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

impl Noise {
    pub fn new((width, height): (usize, usize), spacing: f64, stream: &mut Stream) -> Self {
        let points = |tiles: usize| (tiles as f64 / spacing) as usize + 3;
        let values =
            (0..points(width) * points(height)).map(|_| 2.0 * stream.unit() - 1.0).collect();
        Self { values, rows: points(height), shift: (stream.unit(), stream.unit()), spacing }
    }

    /// The lattice point before a tile, and the weight of the point after it.
    fn locate(&self, tile: usize, shift: f64) -> (usize, f64) {
        let position = tile as f64 / self.spacing + shift;
        let point = position as usize;
        let past = position - point as f64;
        (point, past * past * (3.0 - 2.0 * past))
    }

    pub fn at(&self, x: usize, y: usize) -> f64 {
        let (column, across) = self.locate(x, self.shift.0);
        let (row, down) = self.locate(y, self.shift.1);
        let edge = |column: usize| {
            let above = column * self.rows + row;
            blend(self.values[above], self.values[above + 1], down)
        };
        blend(edge(column), edge(column + 1), across)
    }

    /// Adds `weight` times [`Self::at`] to every tile of a field, which is stored column by column.
    /// Each lattice column is blended down once, and the tiles are blended across from those.
    pub fn add_to(&self, field: &mut [f32], height: usize, weight: f64) {
        let rows: Vec<(usize, f64)> = (0..height).map(|y| self.locate(y, self.shift.1)).collect();
        let mut edges = Vec::with_capacity(self.values.len() / self.rows * height);
        for points in self.values.chunks(self.rows) {
            let blended = rows.iter().map(|&(row, down)| blend(points[row], points[row + 1], down));
            edges.extend(blended.map(|value| (weight * value) as f32));
        }
        for (x, tiles) in field.chunks_mut(height).enumerate() {
            let (column, across) = self.locate(x, self.shift.0);
            let (left, right) = edges[column * height..].split_at(height);
            let across = across as f32;
            for ((value, left), right) in tiles.iter_mut().zip(left).zip(right) {
                *value += left + (right - left) * across;
            }
        }
    }
}

/// The value that `rank` others come before, or infinity past the last. All lie within ±`bound`.
///
/// Counting is far cheaper than sorting, so a few counts narrow the range first.
pub fn value_at_rank(values: &[f32], rank: usize, bound: f32) -> f32 {
    const PASSES: usize = 8;
    const FEW: usize = 300;
    if rank >= values.len() {
        return f32::INFINITY;
    }
    let mut range = -bound..bound;
    let mut ranks = 0..values.len();
    for _ in 0..PASSES {
        if ranks.len() <= FEW {
            break;
        }
        // Aiming a little past the rank, towards the far end, brings that end in too.
        let aim =
            if rank - ranks.start < ranks.end - rank { rank + FEW / 3 } else { rank - FEW / 3 };
        let share = (aim - ranks.start) as f32 / ranks.len() as f32;
        let cut = range.start + (range.end - range.start) * share;
        let below = values.iter().map(|&value| u32::from(value < cut)).sum::<u32>() as usize;
        if below <= rank {
            range.start = cut;
            ranks.start = below;
        } else {
            range.end = cut;
            ranks.end = below;
        }
    }
    let is_inside = |value: f32| (value >= range.start) & (value < range.end);
    let mut inside = Vec::with_capacity(ranks.len());
    for chunk in values.chunks(16) {
        if chunk.iter().fold(false, |any, &value| any | is_inside(value)) {
            inside.extend(chunk.iter().copied().filter(|&value| is_inside(value)));
        }
    }
    *inside.select_nth_unstable_by(rank - ranks.start, f32::total_cmp).1
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn a_whole_field_and_its_ranks_are_those_of_the_plain_way() {
        let (width, height) = (176, 100);
        for (seed, spacing) in [(1, 0.8), (2, 14.0), (3, 500.0)] {
            let noise = Noise::new((width, height), spacing, &mut Stream::seed_from_u64(seed));
            let mut field = vec![0.0; width * height];
            noise.add_to(&mut field, height, 0.4);
            for (index, &value) in field.iter().enumerate() {
                let plain = 0.4 * noise.at(index / height, index % height);
                assert!((f64::from(value) - plain).abs() < 1e-6, "{value} against {plain}");
            }
            let mut sorted = field.clone();
            sorted.sort_by(f32::total_cmp);
            for rank in [0, 1, 99, 6_160, 17_599] {
                assert_eq!(value_at_rank(&field, rank, 1.0), sorted[rank], "rank {rank}");
            }
        }
        assert_eq!(value_at_rank(&[0.25; 1000], 500, 1.0), 0.25);
    }
}
