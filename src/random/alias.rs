//! Walker's alias method: one draw picks from any weighted list.

use rand::Rng;

use super::stream::{Stream, threshold};

#[derive(Clone, Copy, Debug)]
struct Column {
    keep_below: u64,
    other: u32,
}

/// Picks indices in proportion to their weights. An index of weight zero is never picked.
#[derive(Clone, Debug, Default)]
pub struct Alias(Vec<Column>);

impl Alias {
    /// With no weight above zero, the table must not be sampled.
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let mut heights: Vec<f64> = weights.into_iter().collect();
        let scale = heights.len() as f64 / heights.iter().sum::<f64>();
        let heaviest =
            (0..heights.len()).max_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap_or(0);
        for height in &mut heights {
            *height *= scale;
        }
        let mut columns = vec![Column { keep_below: 0, other: heaviest as u32 }; heights.len()];
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
            (0..heights.len()).partition(|&index| heights[index] < 1.0);
        while let Some(low) = short.pop() {
            columns[low].keep_below = threshold(heights[low]);
            // Rounding can use up the tall columns early; what is left is then all but full.
            let Some(&high) = tall.last() else { continue };
            columns[low].other = high as u32;
            heights[high] -= 1.0 - heights[low];
            if heights[high] < 1.0 {
                short.extend(tall.pop());
            }
        }
        for full in tall {
            columns[full].other = full as u32;
        }
        Self(columns)
    }

    /// The columns in 32 bits each, for vector code. There must be 2ᵏ of them, and each is then
    /// right to within 2⁻³³ of the whole.
    ///
    /// The low k bits of a draw pick a column. If its other bits, as a signed number, are under the
    /// column's, the index is the draw's low bits. If not, it is the column's low bits.
    pub fn packed(&self) -> Vec<u32> {
        let index_bits = self.0.len().ilog2();
        let pack = |(index, column): (usize, &Column)| {
            let kept = (column.keep_below >> (31 + index_bits)).div_ceil(2);
            let unsigned =
                u32::try_from(kept << index_bits).map_or(index as u32, |kept| kept | column.other);
            unsigned ^ (1 << 31)
        };
        self.0.iter().enumerate().map(pack).collect()
    }

    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> usize {
        self.at(stream.next_u64())
    }

    /// The index that a raw draw picks.
    #[inline(always)]
    pub fn at(&self, draw: u64) -> usize {
        // The product's high half picks the column, and its low half is uniform within it.
        let product = u128::from(draw) * self.0.len() as u128;
        let index = (product >> 64) as usize;
        let column = self.0[index];
        std::hint::select_unpredictable(
            (product as u64) < column.keep_below,
            index,
            column.other as usize,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_add_up_to_the_weights() {
        let weights = [5.0, 0.0, 1e-9, 2.5, 0.25, 0.0, 9.0];
        let mut chances = [0.0; 7];
        for (index, column) in Alias::new(weights).0.iter().enumerate() {
            let kept = column.keep_below as f64 / u64::MAX as f64;
            chances[index] += kept / 7.0;
            chances[column.other as usize] += (1.0 - kept) / 7.0;
        }
        let total: f64 = weights.iter().sum();
        for (chance, weight) in chances.iter().zip(weights) {
            assert!((chance - weight / total).abs() <= 1e-12 * weight, "{chance} for {weight}");
        }
    }

    #[test]
    fn packed_columns_add_up_to_the_weights() {
        let weights = [5.0, 0.0, 1e-6, 2.5, 0.25, 0.0, 9.0, 0.0];
        let mut chances = [0.0; 8];
        for (index, column) in Alias::new(weights).packed().into_iter().enumerate() {
            let kept = f64::from((column & !7) as i32) / 2_f64.powi(32) + 0.5;
            chances[index] += kept / 8.0;
            chances[column as usize & 7] += (1.0 - kept) / 8.0;
        }
        let total: f64 = weights.iter().sum();
        for (chance, weight) in chances.into_iter().zip(weights) {
            let allowed = if weight == 0.0 { 0.0 } else { 8.0 / 2_f64.powi(33) };
            assert!((chance - weight / total).abs() <= allowed, "{chance} for {weight}");
        }
    }
}
