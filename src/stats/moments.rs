//! Exact sums of observations, which merge in any order to the same value.

use serde::{Deserialize, Serialize};

use super::{Cross, Observation};

/// Squares and products may wrap: only their residuals are used, which come out right regardless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i128; 5]", into = "[i128; 5]")]
pub struct Moments {
    pub amount: i128,
    pub base: i128,
    amount_squared: i128,
    base_squared: i128,
    product: i128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, Observation { amount, base }: Observation) {
        let (amount, base) = (i128::from(amount), i128::from(base));
        self.amount += amount;
        self.base += base;
        self.amount_squared = self.amount_squared.wrapping_add(amount * amount);
        self.base_squared = self.base_squared.wrapping_add(base * base);
        self.product = self.product.wrapping_add(amount * base);
    }

    pub fn merge(&mut self, other: &Self) {
        let (mine, theirs) = (<[i128; 5]>::from(*self), <[i128; 5]>::from(*other));
        *self = std::array::from_fn(|index| mine[index].wrapping_add(theirs[index])).into();
    }

    /// The estimate before scaling; `None` with nothing to divide by.
    pub fn ratio(&self) -> Option<f64> {
        (self.base > 0).then(|| self.amount as f64 / self.base as f64)
    }

    /// The variance of [`Self::ratio`] over `n` replicates.
    pub fn variance(&self, n: u64) -> Option<f64> {
        let own = Cross([self.amount_squared, self.product, self.product, self.base_squared]);
        own.covariance(self, self, n).map(|variance| variance.max(0.0))
    }
}

impl From<[i128; 5]> for Moments {
    fn from([amount, base, amount_squared, base_squared, product]: [i128; 5]) -> Self {
        Self { amount, base, amount_squared, base_squared, product }
    }
}

impl From<Moments> for [i128; 5] {
    fn from(sums: Moments) -> Self {
        [sums.amount, sums.base, sums.amount_squared, sums.base_squared, sums.product]
    }
}
