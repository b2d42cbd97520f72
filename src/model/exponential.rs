//! Marsaglia and Tsang's ziggurat for the exponential distribution.
//!
//! `rand_distr` has one too, but it calls the platform's `exp` and `ln`, whose last digit differs
//! between machines. This one calls `libm`.

use std::sync::LazyLock;

use rand::Rng;

use super::{Draw, Stream};

const LAYERS: usize = 256;
/// Where the tail begins, for 256 layers of equal area.
const TAIL: f64 = 7.697_117_470_131_05;

pub struct Exponential {
    /// Each layer's width, from the base up, and 0 above the top.
    widths: [f64; LAYERS + 1],
    densities: [f64; LAYERS + 1],
}

impl Exponential {
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Exponential> = LazyLock::new(|| {
            let area = (TAIL + 1.0) * libm::exp(-TAIL);
            let mut widths = [0.0; LAYERS + 1];
            (widths[0], widths[1]) = (TAIL + 1.0, TAIL);
            for layer in 2..LAYERS {
                widths[layer] =
                    -libm::log(area / widths[layer - 1] + libm::exp(-widths[layer - 1]));
            }
            Exponential { widths, densities: widths.map(|width| libm::exp(-width)) }
        });
        &SHARED
    }

    /// A draw with mean 1.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let mut tails = 0.0;
        loop {
            let bits = stream.next_u64();
            let layer = bits as usize % LAYERS;
            let x = (bits >> 11) as i64 as f64 * (self.widths[layer] / (1_u64 << 53) as f64);
            if x < self.widths[layer + 1] {
                return tails + x;
            }
            if layer == 0 {
                // The tail is the whole distribution again, moved to the right.
                tails += TAIL;
            } else if self.is_under_curve(layer, x, stream.unit()) {
                return tails + x;
            }
        }
    }

    #[cold]
    fn is_under_curve(&self, layer: usize, x: f64, height: f64) -> bool {
        self.densities[layer] + (self.densities[layer + 1] - self.densities[layer]) * height
            < libm::exp(-x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twelve checks at 4 standard errors: a false alarm about once in 1,300 seeds.
    #[test]
    fn survival_is_exponential_from_the_peak_to_the_tail() {
        const DRAWS: usize = 4_000_000;
        let mut stream = crate::model::stream(1, 0);
        let draws: Vec<f64> =
            (0..DRAWS).map(|_| Exponential::shared().sample(&mut stream)).collect();
        for x in [0.001, 0.01, 0.05, 0.1, 0.5, 1.0, 2.0, 4.0, 7.0, 7.7, 9.0, 11.0] {
            let chance = libm::exp(-x);
            let beyond = draws.iter().filter(|&&draw| draw > x).count() as f64;
            assert!(
                (beyond - DRAWS as f64 * chance).abs()
                    < 4.0 * (DRAWS as f64 * chance * (1.0 - chance)).sqrt(),
                "{x}"
            );
        }
    }
}
