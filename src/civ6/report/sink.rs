//! Where a walk through the rows puts them. One walk both names the rows and reads them off a map,
//! so that the two cannot fall out of step.

use crate::stats::{Estimator, Metric, Name, Observation};

/// Takes either each row's description or its value.
pub trait Sink {
    fn put(&mut self, describe: impl FnOnce() -> Metric, observation: Observation);

    /// A row for each resource, from its `tiles`.
    fn put_each(
        &mut self,
        tiles: &[u32],
        describe: impl Fn(usize) -> Metric,
        observe: impl Fn(u32) -> Observation,
    );
}

impl Sink for Vec<Metric> {
    fn put(&mut self, describe: impl FnOnce() -> Metric, _: Observation) {
        self.push(describe());
    }

    fn put_each(
        &mut self,
        tiles: &[u32],
        describe: impl Fn(usize) -> Metric,
        _: impl Fn(u32) -> Observation,
    ) {
        self.extend((0..tiles.len()).map(describe));
    }
}

impl Sink for std::slice::IterMut<'_, Observation> {
    #[inline(always)]
    fn put(&mut self, _: impl FnOnce() -> Metric, observation: Observation) {
        *self.next().expect("there is an observation for each metric") = observation;
    }

    #[inline(always)]
    fn put_each(
        &mut self,
        tiles: &[u32],
        _: impl Fn(usize) -> Metric,
        observe: impl Fn(u32) -> Observation,
    ) {
        let (own, later) = std::mem::take(self).into_slice().split_at_mut(tiles.len());
        for (observation, &tiles) in own.iter_mut().zip(tiles) {
            *observation = observe(tiles);
        }
        *self = later.iter_mut();
    }
}

/// A whole number on each map, with its histogram.
pub fn counted(metric: &'static str, subject: impl Into<Name>, unit: &'static str) -> Metric {
    Metric { has_histogram: true, ..Metric::count(metric, subject, unit) }
}

/// A value from 0 to 1 on each map that has one.
pub fn share(metric: &'static str, subject: impl Into<Name>) -> Metric {
    Metric::new(metric, subject, "share", Estimator::MeanShare)
}

/// Yes or no on each map.
pub fn chance(metric: &'static str, subject: impl Into<Name>) -> Metric {
    Metric::new(metric, subject, "share of maps", Estimator::Proportion)
}

pub fn count(tiles: u32) -> Observation {
    Observation::count(tiles.into())
}
