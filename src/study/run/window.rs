//! Playing a few consecutive cases of a scenario.

use std::ops::Range;

use indexmap::IndexSet;
use rayon::prelude::*;

use crate::batch::{self, Pairing, Progress, Shard, Watcher, Window};
use crate::model::Raster;
use crate::random;
use crate::study::error::Error;
use crate::study::load::{Case, Cases};
use crate::study::outline::CaseRecord;

/// A larger terrain would swamp a report.
const MOST_PICTURED_TILES: usize = 40_000;

/// One pass over all the cases. There is just one, unless paired cases have a precision target.
#[derive(Clone, Copy)]
pub struct Round {
    pub shard: Shard,
    /// The replicates that every case has at its end, if cases are paired.
    pub common_replicates: Option<u64>,
    /// Whether a report will want the terrain of the cases that it features.
    pub has_pictures: bool,
}

impl Round {
    /// The round that must follow if, after this one, the neediest case wants so many replicates.
    pub fn next(self, wanted: u64) -> Option<Self> {
        let is_short = self.common_replicates.is_some_and(|played| played < wanted);
        is_short.then_some(Self { common_replicates: Some(wanted), ..self })
    }

    /// What a case has to play in this round, on top of what it has played before.
    fn start(self, case: &Case, earlier: Option<Progress>) -> Progress {
        let target = &case.job.target;
        let replicates = self.common_replicates.unwrap_or(target.replicates);
        let left = match target.precision {
            Some(_) => self.shard.whole_case(case.outline.index, replicates),
            None => self.shard.share_of(replicates),
        };
        match earlier {
            Some(earlier) => {
                Progress { left: earlier.left.start..earlier.left.end.max(left.end), ..earlier }
            }
            None => Progress { left, ..Progress::default() },
        }
    }
}

/// The replicates that the neediest of these cases wants; 0 if none needs more.
pub fn wanted(records: &[CaseRecord]) -> u64 {
    batch::wanted_by_all(records.iter().map(|record| (&record.outline.target, &record.progress)))
}

/// Builds and plays the cases at `indices`. `earlier` gives what a case has played before, if anything.
pub fn play(
    cases: &Cases<'_>,
    indices: Range<usize>,
    round: Round,
    mut earlier: impl FnMut(usize) -> Option<Progress>,
    watcher: &dyn Watcher,
) -> Result<Vec<CaseRecord>, Error> {
    let scenario = cases.scenario;
    let build = |indices: Vec<usize>| -> Result<Vec<Case>, Error> {
        indices.into_par_iter().map(|index| cases.case(index)).collect()
    };
    let mut baseline_indices = IndexSet::new();
    let baseline_of = |index| Some(baseline_indices.insert_full(scenario.baseline_of(index)?).0);
    let of_case: Vec<Option<usize>> = indices.clone().map(baseline_of).collect();
    let baselines = build(baseline_indices.into_iter().collect())?;
    let mut own = build(indices.collect())?;
    for (case, baseline) in own.iter_mut().zip(&of_case) {
        case.outline.baseline = baseline.map(|baseline| baselines[baseline].as_baseline_of(case));
    }

    let pairing = round.common_replicates.map(|_| Pairing {
        baselines: baselines.iter().map(|baseline| &baseline.job).collect(),
        of_case,
    });
    let start = own.iter().map(|case| round.start(case, earlier(case.outline.index))).collect();
    let progress =
        Window::new(own.iter().map(|case| &case.job).collect(), pairing, start).play(watcher);

    let record = |(case, progress): (Case, Progress)| {
        let is_pictured = round.has_pictures && scenario.outline.features(case.outline.index);
        let picture = if is_pictured { picture(&case) } else { None };
        CaseRecord { outline: case.outline, progress, picture }
    };
    Ok(own.into_par_iter().zip(progress).map(record).collect())
}

fn picture(Case { job, .. }: &Case) -> Option<Raster> {
    let raster = job.setup.picture(&mut random::stream(job.seed, 0));
    (raster.cells.len() <= MOST_PICTURED_TILES).then_some(raster)
}
