//! Everything a set of replicates leaves behind.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cross, Histogram, Metric, Moments, Observation};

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

/// The default is the tally of no replicates, which merges with any other.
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
        let twin = |metric: &Metric| {
            baseline.iter().position(|other| other.is(&metric.name, &metric.subject))
        };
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

    pub fn add(&mut self, replicate: &[Observation], baseline: &[Observation]) {
        self.replicates += 1;
        self.moments.iter_mut().zip(replicate).for_each(|(sums, &reading)| sums.add(reading));
        self.histograms
            .iter_mut()
            .for_each(|(index, histogram)| histogram.add(replicate[*index].amount as usize, 1));
        self.pairs
            .iter_mut()
            .for_each(|(index, twin, cross)| cross.add(replicate[*index], baseline[*twin]));
    }

    pub fn merged(mut self, other: Self) -> Self {
        if self.moments.is_empty() {
            return other;
        }
        self.replicates = self.replicates.saturating_add(other.replicates);
        self.moments.iter_mut().zip(&other.moments).for_each(|(sums, more)| sums.merge(more));
        self.histograms
            .iter_mut()
            .zip(&other.histograms)
            .for_each(|(histogram, more)| histogram.1.merge(&more.1));
        self.pairs.iter_mut().zip(&other.pairs).for_each(|(pair, more)| pair.2.merge(&more.2));
        other.spots.iter().for_each(|(x, y, events)| self.spots.add(x, y, events));
        self
    }
}
