//! Exact sums of observations, which merge in any order to the same value.
//!
//! Squares and products may wrap: only their residuals are used, which come out right regardless.

use serde::{Deserialize, Serialize};

use super::interval::Interval;
use super::metric::Observation;

/// One metric's observations over some replicates.
///
/// It is stored as its five sums, then its least and greatest amount if they are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<i128>", into = "Vec<i128>")]
pub struct Moments {
    pub amount: i128,
    pub base: i128,
    amount_squared: i128,
    base_squared: i128,
    product: i128,
    /// Of the amounts that had a base. While there are none, `least` is above `greatest`.
    least: i64,
    greatest: i64,
}

impl Default for Moments {
    fn default() -> Self {
        Self::from([0; 5])
    }
}

impl Moments {
    #[inline]
    pub fn add(&mut self, observation: Observation) {
        let amount = i128::from(observation.amount);
        let base = i128::from(observation.base);
        self.amount += amount;
        self.base += base;
        self.amount_squared = self.amount_squared.wrapping_add(amount * amount);
        self.base_squared = self.base_squared.wrapping_add(base * base);
        self.product = self.product.wrapping_add(amount * base);
        if observation.base != 0 {
            self.least = self.least.min(observation.amount);
            self.greatest = self.greatest.max(observation.amount);
        }
    }

    /// The same as adding a count, with a base of 1, so many `times`.
    pub(super) fn add_count(&mut self, count: i64, times: u64) {
        let base = i128::from(times);
        let amount = i128::from(count) * base;
        self.merge(&Self {
            amount,
            base,
            amount_squared: amount * i128::from(count),
            base_squared: base,
            product: amount,
            least: count,
            greatest: count,
        });
    }

    pub fn merge(&mut self, other: &Self) {
        self.amount = self.amount.wrapping_add(other.amount);
        self.base = self.base.wrapping_add(other.base);
        self.amount_squared = self.amount_squared.wrapping_add(other.amount_squared);
        self.base_squared = self.base_squared.wrapping_add(other.base_squared);
        self.product = self.product.wrapping_add(other.product);
        self.least = self.least.min(other.least);
        self.greatest = self.greatest.max(other.greatest);
    }

    /// The estimate before scaling; `None` with nothing to divide by.
    pub fn ratio(&self) -> Option<f64> {
        (self.base > 0).then(|| self.amount as f64 / self.base as f64)
    }

    /// Kish's effective number of replicates. One that has no base counts for nothing, and those
    /// with unequal bases count for less than their number.
    pub(super) fn effective_replicates(&self) -> u64 {
        let base = self.base as f64;
        ((base * base / self.base_squared as f64).round() as u64).max(1)
    }

    /// Whether every base was 0 or 1, so that each amount is a replicate's value.
    pub(super) fn has_unit_bases(&self) -> bool {
        self.base_squared == self.base
    }

    /// The least and the greatest amount. Format 1 did not keep them.
    pub(super) fn extremes(&self) -> Option<Interval> {
        (self.least <= self.greatest)
            .then_some(Interval { low: self.least as f64, high: self.greatest as f64 })
    }

    /// The variance of [`Self::ratio`] over `n` replicates.
    pub fn variance(&self, n: u64) -> Option<f64> {
        let own = Cross([self.amount_squared, self.product, self.product, self.base_squared]);
        own.covariance(self, self, n).map(|variance| variance.max(0.0))
    }
}

/// The sums of observations whose base is 1, from which their [`Moments`] follow.
#[derive(Clone, Copy)]
pub(super) struct PlainSums {
    replicates: u64,
    amount: i128,
    amount_squared: i128,
    least: i64,
    greatest: i64,
}

impl Default for PlainSums {
    fn default() -> Self {
        Self { replicates: 0, amount: 0, amount_squared: 0, least: i64::MAX, greatest: i64::MIN }
    }
}

impl PlainSums {
    #[inline]
    pub fn add(&mut self, amount: i64) {
        self.replicates += 1;
        self.amount += i128::from(amount);
        self.amount_squared =
            self.amount_squared.wrapping_add(i128::from(amount) * i128::from(amount));
        self.least = self.least.min(amount);
        self.greatest = self.greatest.max(amount);
    }
}

impl From<PlainSums> for Moments {
    fn from(sums: PlainSums) -> Self {
        let PlainSums { replicates, amount, amount_squared, least, greatest } = sums;
        let base = replicates.into();
        Self { amount, base, amount_squared, base_squared: base, product: amount, least, greatest }
    }
}

/// The sums alone, as format 1 stores them: amount, base, their squares and their product.
impl From<[i128; 5]> for Moments {
    fn from([amount, base, amount_squared, base_squared, product]: [i128; 5]) -> Self {
        Self {
            amount,
            base,
            amount_squared,
            base_squared,
            product,
            least: i64::MAX,
            greatest: i64::MIN,
        }
    }
}

impl From<Moments> for [i128; 5] {
    fn from(sums: Moments) -> Self {
        [sums.amount, sums.base, sums.amount_squared, sums.base_squared, sums.product]
    }
}

impl TryFrom<Vec<i128>> for Moments {
    type Error = &'static str;

    fn try_from(numbers: Vec<i128>) -> Result<Self, Self::Error> {
        const MALFORMED: &str = "expected five sums, then perhaps a least and a greatest amount";
        let (sums, extremes) = numbers.split_first_chunk::<5>().ok_or(MALFORMED)?;
        let amount = |number: i128| i64::try_from(number).map_err(|_| MALFORMED);
        match *extremes {
            [] => Ok(Self::from(*sums)),
            [least, greatest] => {
                Ok(Self { least: amount(least)?, greatest: amount(greatest)?, ..Self::from(*sums) })
            }
            _ => Err(MALFORMED),
        }
    }
}

impl From<Moments> for Vec<i128> {
    fn from(sums: Moments) -> Self {
        let mut numbers = <[i128; 5]>::from(sums).to_vec();
        if sums.least <= sums.greatest {
            numbers.extend([i128::from(sums.least), i128::from(sums.greatest)]);
        }
        numbers
    }
}

/// Sums of products between two metrics' observations: amount by amount, amount by base, base by
/// amount, and base by base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cross(pub [i128; 4]);

impl Cross {
    pub fn add(&mut self, one: Observation, other: Observation) {
        let factors = [
            (one.amount, other.amount),
            (one.amount, other.base),
            (one.base, other.amount),
            (one.base, other.base),
        ];
        self.merge(&Self(factors.map(|(x, y)| i128::from(x) * i128::from(y))));
    }

    pub fn merge(&mut self, other: &Self) {
        for (sum, more) in self.0.iter_mut().zip(other.0) {
            *sum = sum.wrapping_add(more);
        }
    }

    /// The covariance of two ratio estimates, linearised.
    pub(super) fn covariance(&self, one: &Moments, other: &Moments, n: u64) -> Option<f64> {
        if n < 2 || one.base <= 0 || other.base <= 0 {
            return None;
        }
        // Residuals about a whole number near each ratio are exact, so the floats that follow are small.
        let whole_one = one.amount / one.base;
        let whole_other = other.amount / other.base;
        let [amounts, amount_base, base_amount, bases] = self.0;
        let less = |sum: i128, times: i128, of: i128| sum.wrapping_sub(times.wrapping_mul(of));
        let residual_base = less(amount_base, whole_one, bases);
        let base_residual = less(base_amount, whole_other, bases);
        let residuals = less(less(amounts, whole_one, base_amount), whole_other, residual_base);
        let rest = |sums: &Moments| (sums.amount % sums.base) as f64 / sums.base as f64;
        let terms = [
            residuals as f64,
            -rest(other) * residual_base as f64,
            -rest(one) * base_residual as f64,
            rest(one) * rest(other) * bases as f64,
        ];
        let sum = denoise(terms.iter().sum(), terms.iter().map(|term| term.abs()).sum());
        Some(sum * n as f64 / (n - 1) as f64 / (one.base as f64 * other.base as f64))
    }
}

/// Zero for a `sum` that is only the rounding error of terms of this `magnitude`.
pub(super) fn denoise(sum: f64, magnitude: f64) -> f64 {
    if sum.abs() <= magnitude * 4.0 * f64::EPSILON { 0.0 } else { sum }
}
