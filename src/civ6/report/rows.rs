//! The rows of a result, in order.

use super::counts::Counts;
use super::finished::FinishedMap;
use super::outlook::Outlook;
use super::resource_rows::ResourceRows;
use super::sink::Sink;
use super::start_rows::start_rows;
use crate::civ6::case::Case;
use crate::civ6::map::STATISTICS;
use crate::civ6::place::{Placement, Plan, Sites};
use crate::stats::{Estimator, Metric, Observation};

/// All that the rows are read from. To name them, the counts may be those of an empty map.
pub struct Rows<'a> {
    pub case: &'a Case,
    pub plan: &'a Plan,
    pub sites: &'a Sites,
    pub placement: &'a Placement,
    pub counts: &'a Counts,
}

impl<'a> Rows<'a> {
    pub fn of(finished: &FinishedMap<'a>) -> Self {
        let FinishedMap { case, plan, sites, placement, counts, .. } = *finished;
        Self { case, plan, sites, placement, counts }
    }

    /// Writes one observation for each row.
    pub fn read(&self, observations: &mut [Observation]) {
        self.walk(&mut observations.iter_mut());
    }

    pub(super) fn walk(&self, sink: &mut impl Sink) {
        let Self { case, plan, sites, placement, counts } = *self;
        let outlook = Outlook { case, plan, sites };
        ResourceRows { outlook, placement, counts }.walk(sink);
        let is_fixed = case.source.file().is_some();
        for (&(subject, unit, _), value) in STATISTICS.iter().zip(sites.census.statistics) {
            let describe = || Metric {
                reference: outlook.scripts_figure(subject),
                ..Metric::new("terrain", subject, unit, Estimator::Mean)
                    .certain_if(is_fixed)
                    .with_exact(value)
                    .in_bunches_of(outlook.terrain_step(subject, unit))
            };
            sink.put(describe, value.map(Observation::real).unwrap_or_default());
        }
        if let Some(options) = &case.starts {
            start_rows(outlook, options, &counts.starts, sink);
        }
    }
}
