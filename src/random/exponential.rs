//! Marsaglia and Tsang's ziggurat for the exponential distribution.
//!
//! `rand_distr` has one too, but it calls the platform's `exp` and `ln`, whose last digit differs
//! between machines. This one calls `libm`.

use std::sync::LazyLock;

use rand::Rng;

use super::stream::{Draw, Stream};

/// Four times the usual number, so that the slow path is taken 0.7% of the time and not 2.3%.
const LAYERS: usize = 1024;
/// Where the tail begins: the value at which layers of equal area end exactly at the top.
const TAIL: f64 = 9.256_164_544_265_545;
/// The bits of a draw that place it along a layer.
const STEPS: f64 = (1_u64 << 53) as f64;

/// The tables for drawing from the exponential distribution with mean 1.
pub struct Exponential {
    /// From the base up: the steps that lie wholly under the curve, and the width of a step.
    layers: [(i64, f64); LAYERS],
    /// At the right edge of each layer, and at 0.
    densities: [f64; LAYERS + 1],
}

impl Exponential {
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Exponential> = LazyLock::new(|| {
            let area = (TAIL + 1.0) * libm::exp(-TAIL);
            let mut widths = [0.0; LAYERS + 1];
            widths[0] = TAIL + 1.0;
            widths[1] = TAIL;
            for layer in 2..LAYERS {
                widths[layer] =
                    -libm::log(area / widths[layer - 1] + libm::exp(-widths[layer - 1]));
            }
            let layers = std::array::from_fn(|layer| {
                ((widths[layer + 1] / widths[layer] * STEPS) as i64, widths[layer] / STEPS)
            });
            Exponential { layers, densities: widths.map(|width| libm::exp(-width)) }
        });
        &SHARED
    }

    /// A draw with mean 1.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let bits = stream.next_u64();
        let (layer, step) = (bits as usize % LAYERS, (bits >> 11) as i64);
        let (under_curve, step_width) = self.layers[layer];
        let mut x = step as f64 * step_width;
        if step >= under_curve {
            // Passing the stream by value lets the caller's copy stay in registers.
            (x, *stream) = self.sample_edge(layer, x, stream.clone());
        }
        x
    }

    #[cold]
    #[inline(never)]
    fn sample_edge(&self, layer: usize, x: f64, mut stream: Stream) -> (f64, Stream) {
        let (low, high) = (self.densities[layer], self.densities[layer + 1]);
        let x = match layer {
            // The tail is the whole distribution again, moved to the right.
            0 => TAIL + self.sample(&mut stream),
            _ if low + (high - low) * stream.unit() < libm::exp(-x) => x,
            _ => self.sample(&mut stream),
        };
        (x, stream)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twelve checks at 4 standard errors: a false alarm about once in 1,300 seeds.
    #[test]
    fn survival_is_exponential_from_the_peak_to_the_tail() {
        const DRAWS: usize = 4_000_000;
        let mut stream = crate::random::stream(1, 0);
        let draws: Vec<f64> =
            (0..DRAWS).map(|_| Exponential::shared().sample(&mut stream)).collect();
        for x in [0.001, 0.01, 0.05, 0.1, 0.5, 1.0, 2.0, 4.0, 7.0, 9.0, 9.3, 11.0] {
            let chance = libm::exp(-x);
            let beyond = draws.iter().filter(|&&draw| draw > x).count() as f64;
            assert!(
                (beyond - DRAWS as f64 * chance).abs()
                    < 4.0 * (DRAWS as f64 * chance * (1.0 - chance)).sqrt(),
                "{beyond} of {DRAWS} beyond {x}, where the chance is {chance}"
            );
        }
    }
}
