//! Binomial draws, whose cost does not grow with the number of trials.
//!
//! `rand_distr` has them too, but it calls the platform's `exp` and `ln`, whose last digit differs
//! between machines. These call `libm`.

use super::stream::{Draw, Stream};

/// The successes in so many trials.
pub fn binomial(trials: u64, chance: f64, stream: &mut Stream) -> u64 {
    if chance > 0.5 {
        trials - binomial(trials, (1.0 - chance).max(0.0), stream)
    } else if trials as f64 * chance < 10.0 {
        by_inversion(trials, chance, stream)
    } else {
        by_rejection(trials as f64, chance, stream) as u64
    }
}

/// Walks up from no successes, which is quick while few are expected.
fn by_inversion(trials: u64, chance: f64, stream: &mut Stream) -> u64 {
    let odds = chance / (1.0 - chance);
    let mut mass = libm::exp(trials as f64 * libm::log1p(-chance));
    let mut left = stream.unit();
    let mut successes = 0;
    // Rounding may leave the masses a little short of 1.
    while left >= mass && successes < trials && mass > 0.0 {
        left -= mass;
        mass *= odds * (trials - successes) as f64 / (successes + 1) as f64;
        successes += 1;
    }
    successes
}

/// Hörmann's transformed rejection with a squeeze, BTRS (1993), whose constants these are. It needs
/// `p` ≤ ½ and `n p` ≥ 10.
fn by_rejection(n: f64, p: f64, stream: &mut Stream) -> f64 {
    let deviation = (n * p * (1.0 - p)).sqrt();
    let b = 1.15 + 2.53 * deviation;
    let a = -0.0873 + 0.0248 * b + 0.01 * p;
    let log_mass =
        |k: f64| k * libm::log(p / (1.0 - p)) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    loop {
        let u = stream.unit() - 0.5;
        let v = stream.unit();
        let from_edge = 0.5 - u.abs();
        let k = libm::floor((2.0 * a / from_edge + b) * u + n * p + 0.5);
        if !(0.0..=n).contains(&k) {
            continue;
        }
        if from_edge >= 0.07 && v <= 0.92 - 4.2 / b {
            return k;
        }
        let height = v * (2.83 + 5.1 / b) * deviation / (a / (from_edge * from_edge) + b);
        if libm::log(height) <= log_mass(k) - log_mass(libm::floor((n + 1.0) * p)) {
            return k;
        }
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, DiscreteCDF};

    use super::*;
    use crate::random::stream::stream;

    /// 63 checks at 4.5 standard errors: a false alarm about once in 2,000 seeds.
    #[test]
    fn draws_follow_the_binomial_distribution() {
        const DRAWS: usize = 200_000;
        let mut stream = stream(1, 0);
        let cases = [
            (3, 0.4),
            (19, 0.5),
            (20, 0.5),
            (50, 0.9),
            (1000, 0.011),
            (1 << 20, 1e-6),
            (50_000, 0.3),
        ];
        for (trials, chance) in cases {
            let draws: Vec<u64> =
                (0..DRAWS).map(|_| binomial(trials, chance, &mut stream)).collect();
            let exact = Binomial::new(chance, trials).unwrap();
            let mean = trials as f64 * chance;
            for z in [-3.0, -2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.0] {
                let most = (mean + z * (mean * (1.0 - chance)).sqrt()) as u64;
                let expected = exact.cdf(most);
                let found =
                    draws.iter().filter(|&&draw| draw <= most).count() as f64 / DRAWS as f64;
                assert!(
                    (found - expected).abs()
                        <= 4.5 * (expected * (1.0 - expected) / DRAWS as f64).sqrt(),
                    "at most {most} of {trials} at {chance}: {found}, not {expected}"
                );
            }
        }
    }

    #[test]
    fn sure_things_are_sure() {
        let mut stream = stream(1, 0);
        let draws = [(0, 0.3), (99, 0.0), (99, 1.0), (99, 1.0 + f64::EPSILON)]
            .map(|(trials, chance)| binomial(trials, chance, &mut stream));
        assert_eq!(draws, [0, 0, 99, 99]);
    }
}
