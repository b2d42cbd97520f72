//! Random streams, and the plain draws taken from them.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The source of all of one replicate's chance.
pub type Stream = Xoshiro256PlusPlus;

const TWO_TO_64: f64 = (1_u128 << 64) as f64;

/// The stream of one replicate. Its state is four outputs, used by no other replicate, of a
/// SplitMix64 sequence that the seed starts.
pub fn stream(seed: u64, replicate: u64) -> Stream {
    const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
    let start = SplitMix64::seed_from_u64(seed).next_u64();
    Stream::seed_from_u64(start.wrapping_add(replicate.wrapping_mul(SPLITMIX_STEP.wrapping_mul(4))))
}

/// The number that a raw draw stays under with this chance.
pub fn threshold(chance: f64) -> u64 {
    (chance * TWO_TO_64) as u64
}

/// A second draw from the first, for a choice that its high bits all but settle. The two choices
/// are independent to within 2⁻³² for each boundary between alternatives.
#[inline(always)]
pub fn other_half(draw: u64) -> u64 {
    draw.rotate_left(32)
}

/// Draws that each take exactly one number from the stream and do not branch.
pub trait Draw: Rng {
    /// Uniform in `0..n`; no value's chance is off by more than 2⁻⁶⁴.
    #[inline(always)]
    fn below(&mut self, n: usize) -> usize {
        ((u128::from(self.next_u64()) * n as u128) >> 64) as usize
    }

    /// Uniform in `[0, 1)`.
    #[inline(always)]
    fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as i64 as f64 / (1_u64 << 53) as f64
    }

    #[inline(always)]
    fn chance(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    /// Leaves a random choice of `count` items at the front.
    fn shuffle_front<T>(&mut self, items: &mut [T], count: usize) {
        for first in 0..count {
            items.swap(first, first + self.below(items.len() - first));
        }
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl Draw for Stream {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearby_seeds_and_replicates_share_no_stream() {
        let firsts: std::collections::HashSet<u64> = (0..100)
            .flat_map(|seed| (0..100).map(move |replicate| stream(seed, replicate).next_u64()))
            .collect();
        assert_eq!(firsts.len(), 10_000);
    }
}
