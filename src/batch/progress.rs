//! How far one case has come.

use std::mem;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::Key;
use crate::stats::{Metric, Tally};

/// Everything that a case's replicates have left behind so far. Checkpoints and shards store it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The replicates still to play in this round.
    pub left: Range<u64>,
    /// Empty until the case has begun.
    pub metrics: Vec<Metric>,
    /// From [`crate::model::Model::warnings`].
    pub warnings: Vec<String>,
    /// From [`crate::model::Model::why_never`].
    pub reasons: Vec<(Key, String)>,
    pub tally: Tally,
    /// With this a case is compared without looking at any other.
    pub baseline: Option<BaselineTally>,
}

/// The baseline's side of the replicates that were played beside a case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BaselineTally {
    pub metrics: Vec<Metric>,
    pub tally: Tally,
}

impl Progress {
    pub fn has_begun(&self) -> bool {
        !self.metrics.is_empty()
    }

    /// Adds the tallies of further replicates of the case and of its baseline.
    pub fn add(&mut self, own: Tally, baseline: Tally) {
        self.tally = mem::take(&mut self.tally).merged(own);
        if let Some(side) = &mut self.baseline {
            side.tally = mem::take(&mut side.tally).merged(baseline);
        }
    }

    /// Adds another shard's part of the same case.
    pub fn merge(&mut self, part: Self) {
        if self.has_begun() {
            self.add(part.tally, part.baseline.unwrap_or_default().tally);
        } else {
            *self = part;
        }
    }
}
