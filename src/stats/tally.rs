//! Everything a set of replicates leaves behind.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::histogram::Histogram;
use super::metric::{Metric, Observation};
use super::moments::{Cross, Moments, PlainSums};

/// Events by column and row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(i32, i32, u64)>", into = "Vec<(i32, i32, u64)>")]
pub struct Spots(BTreeMap<(i32, i32), u64>);

impl Spots {
    pub fn add(&mut self, x: i32, y: i32, events: u64) {
        let sum = self.0.entry((x, y)).or_default();
        *sum = sum.saturating_add(events);
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, i32, u64)> + '_ {
        self.0.iter().map(|(&(x, y), &events)| (x, y, events))
    }
}

impl From<Vec<(i32, i32, u64)>> for Spots {
    fn from(list: Vec<(i32, i32, u64)>) -> Self {
        Self(list.into_iter().map(|(x, y, events)| ((x, y), events)).collect())
    }
}

impl From<Spots> for Vec<(i32, i32, u64)> {
    fn from(spots: Spots) -> Self {
        spots.iter().collect()
    }
}

/// The sums of one case's replicates. The default is that of none, which merges with any other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub replicates: u64,
    /// One for each metric.
    pub moments: Vec<Moments>,
    /// With the index of their metric.
    pub histograms: Vec<(usize, Histogram)>,
    /// With the index of their metric here and in the baseline.
    pub pairs: Vec<(usize, usize, Cross)>,
    pub spots: Spots,
}

impl Tally {
    /// An empty tally of `metrics`, paired with those that `baseline` has too.
    pub fn new(metrics: &[Metric], baseline: &[Metric]) -> Self {
        let indexed = || metrics.iter().enumerate();
        let mut in_baseline = HashMap::new();
        for (index, metric) in baseline.iter().enumerate() {
            in_baseline.entry((&*metric.name, &*metric.subject)).or_insert(index);
        }
        let twin = |metric: &Metric| in_baseline.get(&(&*metric.name, &*metric.subject)).copied();
        Self {
            moments: vec![Moments::default(); metrics.len()],
            histograms: indexed()
                .filter(|(_, metric)| metric.has_histogram)
                .map(|(index, _)| (index, Histogram::default()))
                .collect(),
            pairs: indexed()
                .filter_map(|(index, metric)| Some((index, twin(metric)?, Cross::default())))
                .collect(),
            ..Self::default()
        }
    }

    /// The tally of both sets of replicates.
    pub fn merged(mut self, other: Self) -> Self {
        if self.moments.is_empty() {
            return other;
        }
        self.replicates = self.replicates.saturating_add(other.replicates);
        for (sums, more) in self.moments.iter_mut().zip(&other.moments) {
            sums.merge(more);
        }
        for ((_, histogram), (_, more)) in self.histograms.iter_mut().zip(&other.histograms) {
            histogram.merge(more);
        }
        for ((_, _, cross), (_, _, more)) in self.pairs.iter_mut().zip(&other.pairs) {
            cross.merge(more);
        }
        for (x, y, events) in other.spots.iter() {
            self.spots.add(x, y, events);
        }
        self
    }
}

/// Adds replicates to a tally.
///
/// A map has hundreds of rows, most of them counts with a histogram. Those feed their histogram
/// alone, and their sums follow from it at the end. Most other observations have a base of 1, and
/// need only two of the five sums.
pub struct Recorder {
    tally: Tally,
    /// The metrics that have no histogram, each with its index.
    summed: Vec<(usize, PlainSums)>,
}

impl Recorder {
    /// `blank` comes from [`Tally::new`].
    pub fn new(blank: Tally) -> Self {
        let mut is_summed = vec![true; blank.moments.len()];
        for (index, _) in &blank.histograms {
            is_summed[*index] = false;
        }
        let summed = (0..is_summed.len()).filter(|&index| is_summed[index]);
        let summed = summed.map(|index| (index, PlainSums::default())).collect();
        Self { tally: blank, summed }
    }

    /// Adds one replicate, with the baseline's replicate of the same number if there is a baseline.
    pub fn add(&mut self, replicate: &[Observation], baseline: &[Observation]) {
        let Tally { replicates, moments, histograms, pairs, .. } = &mut self.tally;
        *replicates += 1;
        for (index, sums) in &mut self.summed {
            match replicate[*index] {
                Observation { amount, base: 1 } => sums.add(amount),
                observation => moments[*index].add(observation),
            }
        }
        for (index, histogram) in histograms {
            let observation = replicate[*index];
            if observation.base == 1 && histogram.add_if_seen(observation.amount) {
                continue;
            }
            match usize::try_from(observation.amount) {
                Ok(count) if observation.base == 1 => histogram.add(count, 1),
                _ => moments[*index].add(observation),
            }
        }
        for (index, twin, cross) in pairs {
            cross.add(replicate[*index], baseline[*twin]);
        }
    }

    pub fn finish(mut self) -> Tally {
        for (index, sums) in self.summed {
            self.tally.moments[index].merge(&sums.into());
        }
        for (index, histogram) in &self.tally.histograms {
            for (count, times) in histogram.bars() {
                self.tally.moments[*index].add_count(count as i64, times);
            }
        }
        self.tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_the_same_by_way_of_a_histogram() {
        let plain = Metric::count("m", "plain", "u");
        let with_histogram = Metric { has_histogram: true, ..plain.clone() };
        let mut recorder = Recorder::new(Tally::new(&[plain, with_histogram], &[]));
        let mut expected = Moments::default();
        for (amount, base) in [(3, 1), (0, 1), (3, 1), (0, 0), (40, 1), (-2, 1)] {
            expected.add(Observation::ratio(amount, base));
            recorder.add(&[Observation::ratio(amount, base); 2], &[]);
        }
        let sums = recorder.finish().moments;
        assert_eq!(sums, [expected; 2]);
    }
}
