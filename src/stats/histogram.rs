//! How often a count took each value.

use serde::{Deserialize, Serialize};

/// How many replicates gave each count, from 0 up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram(Vec<u64>);

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: usize, times: u64) {
        if value >= self.0.len() {
            self.0.resize(value + 1, 0);
        }
        self.0[value] = self.0[value].saturating_add(times);
    }

    /// Adds one replicate if the histogram already reaches this value, and returns whether it did.
    #[inline]
    pub(super) fn add_if_seen(&mut self, value: i64) -> bool {
        // A negative value becomes one that is far out of reach.
        let Some(times) = self.0.get_mut(value as usize) else { return false };
        *times += 1;
        true
    }

    pub fn merge(&mut self, other: &Self) {
        // Largest first, so that the vector grows once.
        for (value, times) in other.bars().rev() {
            self.add(value, times);
        }
    }

    /// The values that occurred, rising, with how often.
    pub fn bars(&self) -> impl DoubleEndedIterator<Item = (usize, u64)> + '_ {
        self.0.iter().copied().enumerate().filter(|&(_, times)| times > 0)
    }

    /// The smallest value that at least `percent` of the readings do not exceed.
    pub fn percentile(&self, percent: u64) -> Option<usize> {
        let total: u64 = self.0.iter().sum();
        let mut seen = 0;
        for (value, times) in self.bars() {
            seen += times;
            if seen * 100 >= total * percent {
                return Some(value);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_values_that_occurred() {
        let mut histogram = Histogram::default();
        for (value, times) in [(2, 5), (7, 45), (9, 44), (30, 6)] {
            histogram.add(value, times);
        }
        assert_eq!(
            [5, 50, 95].map(|percent| histogram.percentile(percent)),
            [Some(2), Some(7), Some(30)]
        );
    }
}
