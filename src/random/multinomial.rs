//! Sharing many trials among weighted alternatives.

use rand::Rng;

use super::alias::Alias;
use super::binomial::binomial;
use super::other_half;
use super::stream::Stream;

/// A binomial draw takes about as long as this many picks from an alias table.
const PICKS_A_BINOMIAL: u64 = 40;

/// Counts how often each index comes up, in a time that stops growing with the number of trials.
#[derive(Clone, Debug, Default)]
pub struct Multinomial {
    pick: Alias,
    /// The chance of each index, given that no earlier one came up.
    given_no_earlier: Vec<f64>,
}

impl Multinomial {
    /// With no weight above zero, there must be no trials.
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let mut given_no_earlier: Vec<f64> = weights.into_iter().collect();
        let pick = Alias::new(given_no_earlier.iter().copied());
        let mut from_here = 0.0;
        for weight in given_no_earlier.iter_mut().rev().filter(|weight| **weight > 0.0) {
            from_here += *weight;
            *weight /= from_here;
        }
        Self { pick, given_no_earlier }
    }

    /// Calls `count` with indices and numbers of trials, which add up to `trials`.
    #[inline]
    pub fn split(&self, trials: u64, stream: &mut Stream, mut count: impl FnMut(usize, u64)) {
        let binomials = self.given_no_earlier.len().saturating_sub(1) as u64;
        if trials < PICKS_A_BINOMIAL * binomials {
            // A copy of the stream can live in registers.
            let mut copy = stream.clone();
            for _ in 0..trials / 2 {
                let draw = copy.next_u64();
                count(self.pick.at(draw), 1);
                count(self.pick.at(other_half(draw)), 1);
            }
            if trials % 2 == 1 {
                count(self.pick.sample(&mut copy), 1);
            }
            *stream = copy;
            return;
        }
        let mut left = trials;
        for (index, &chance) in self.given_no_earlier.iter().enumerate() {
            if left == 0 {
                break;
            }
            let here = if chance < 1.0 { binomial(left, chance, stream) } else { left };
            count(index, here);
            left -= here;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::stream::stream;

    /// 16 checks at about 4.5 standard errors: a false alarm about once in 9,000 seeds.
    #[test]
    fn few_trials_and_many_have_the_right_means_and_variances() {
        const SPLITS: f64 = 20_000.0;
        let chances = [0.0, 0.5, 0.05, 0.0, 0.25, 0.2, 0.0];
        let multinomial = Multinomial::new(chances.map(|chance| 3.0 * chance));
        let mut stream = stream(1, 0);
        for trials in [201, 1_000_000] {
            let means = chances.map(|chance| trials as f64 * chance);
            let mut errors = [0.0; 7];
            let mut squares = [0.0; 7];
            for _ in 0..SPLITS as usize {
                let mut counts = [0; 7];
                multinomial.split(trials, &mut stream, |index, times| counts[index] += times);
                assert_eq!(counts.iter().sum::<u64>(), trials);
                for (index, count) in counts.into_iter().enumerate() {
                    errors[index] += (count as f64 - means[index]) / SPLITS;
                    squares[index] += (count as f64 - means[index]).powi(2) / SPLITS;
                }
            }
            for (index, chance) in chances.into_iter().enumerate() {
                let variance = means[index] * (1.0 - chance);
                assert!(
                    errors[index].abs() <= 4.5 * (variance / SPLITS).sqrt()
                        && (squares[index] - variance).abs()
                            <= 4.6 * variance * (2.0 / SPLITS).sqrt(),
                    "{index} of {trials}: off by {}, with variance {} for {variance}",
                    errors[index],
                    squares[index]
                );
            }
        }
    }
}
