//! Random numbers in lanes: a stream for each play, and the waits drawn from it.

use pulp::Simd;
use rand::Rng;

use super::vector::{Floats, Words};
use crate::random::Stream;

/// No [`Logarithm`] is greater: it is 24 ln 2, rounded up.
pub const LARGEST_EXPONENTIAL: f32 = 16.64;

/// The bits of a float's fraction.
const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const FRACTION: u32 = (1 << FRACTION_BITS) - 1;
/// From here to twice as much, floats are the whole numbers, and their fractions count them.
const WHOLE: f32 = (1 << FRACTION_BITS) as f32;

/// Blackman and Vigna's xoshiro128++ in each lane.
#[derive(Clone, Copy)]
pub struct Streams<S: Simd>([Words<S>; 4]);

impl<S: Simd> Streams<S> {
    #[inline(always)]
    pub fn unseeded(simd: S) -> Self {
        Self([Words::zero(simd); 4])
    }

    pub fn seed(&mut self, lane: usize, stream: &mut Stream) {
        for word in &mut self.0 {
            word.lanes_mut()[lane] = stream.next_u32();
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Words<S> {
        let [a, b, c, d] = self.0;
        let (mixed_c, mixed_d) = (c ^ a, d ^ b);
        self.0 = [a ^ mixed_d, b ^ mixed_c, mixed_c ^ (b << 9), mixed_d.rotate_left(11)];
        (a + d).rotate_left(7) + a
    }
}

/// An exponential draw: −ln u, where u is the middle of one of 2²³ equal parts of (0, 1).
///
/// With u = m / 2ⁿ and √½ ≤ m < √2, it is n ln 2 − 2 artanh s for s = (m − 1) / (m + 1). Since
/// |s| < 0.172, four terms of the series are as near as a float can be.
#[derive(Clone, Copy)]
pub struct Logarithm<S: Simd> {
    n: Floats<S>,
    s: Floats<S>,
}

impl<S: Simd> Logarithm<S> {
    #[inline(always)]
    pub fn begin(draw: Words<S>) -> Self {
        const ROOT_HALF: u32 = std::f32::consts::FRAC_1_SQRT_2.to_bits();
        let from_one_to_two = ((draw & FRACTION) | 1_f32.to_bits()).as_floats();
        let u = (from_one_to_two - (1.0 - f32::EPSILON / 2.0)).to_bits();
        let n = (draw.all(ROOT_HALF + FRACTION) - u) >> FRACTION_BITS;
        let m = (u + (n << FRACTION_BITS)).as_floats();
        Self { n: (n | WHOLE.to_bits()).as_floats() - WHOLE, s: (m - 1.0) / (m + 1.0) }
    }

    #[inline(always)]
    pub fn finish(self) -> Floats<S> {
        let Self { n, s } = self;
        let z = s * s;
        let mut series = z.all(-2.0 / 7.0);
        for coefficient in [-2.0 / 5.0, -2.0 / 3.0, -2.0] {
            series = series.mul_add(z, z.all(coefficient));
        }
        s.mul_add(series, n * std::f32::consts::LN_2)
    }
}

/// 1 + ⌊`wait`⌋, for a wait under 2²³ ticks. A longer one gives some number over 2²³.
#[inline(always)]
pub fn whole_ticks<S: Simd>(wait: Floats<S>) -> Words<S> {
    let rounded = (wait + 0.5 + WHOLE).to_bits() - WHOLE.to_bits();
    // Ties round to even, which takes a wait of 0 to 0.
    rounded.max(rounded.all(1))
}

#[cfg(test)]
mod tests {
    use pulp::Scalar;
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro128PlusPlus;

    use super::*;

    fn word(value: u32) -> Words<Scalar> {
        Words::zero(Scalar).all(value)
    }

    #[test]
    fn a_lane_is_xoshiro128_plus_plus() {
        let state = [0x0123_4567, 0x89ab_cdef, 42, u32::MAX];
        let seed = state.map(u32::to_le_bytes).concat().try_into().unwrap();
        let mut plain = Xoshiro128PlusPlus::from_seed(seed);
        let mut streams = Streams(state.map(word));
        for _ in 0..100 {
            assert_eq!(streams.next().lanes(), [plain.next_u32()]);
        }
    }

    #[test]
    fn every_logarithm_is_near_the_true_one() {
        let mut sum = 0.0;
        for draw in 0..=FRACTION {
            let found = f32::from_bits(Logarithm::begin(word(draw)).finish().to_bits().lanes()[0]);
            let exact = -((f64::from(draw) + 0.5) / f64::from(WHOLE)).ln();
            assert!((f64::from(found) / exact - 1.0).abs() < 3e-7, "{found} for {exact}");
            assert!(found <= LARGEST_EXPONENTIAL, "{found}");
            sum += f64::from(found);
        }
        let mean = sum / f64::from(WHOLE);
        assert!((mean - 1.0).abs() < 1e-7, "{mean}");
    }

    #[test]
    fn a_wait_ends_in_the_next_whole_tick() {
        let ticks = |wait: f32| whole_ticks(word(wait.to_bits()).as_floats()).lanes()[0];
        assert_eq!(
            [0.0, 1e-9, 0.5, 0.999, 1.001, 599.5, 4e6 + 0.5].map(ticks),
            [1, 1, 1, 1, 2, 600, 4_000_001]
        );
        for wait in [1e7, 1e30, f32::INFINITY] {
            assert!((1 << 23..1 << 31).contains(&ticks(wait)), "{wait}: {}", ticks(wait));
        }
    }
}
