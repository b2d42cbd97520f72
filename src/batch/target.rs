//! How many replicates a case needs.

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use crate::model::Key;
use crate::stats::{Confidence, Estimate, FEW_REPLICATES};

/// When a case has played enough.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Target {
    /// With a `precision`, the number to start with.
    pub replicates: u64,
    /// The widest that half the headline's interval may be, as a share of its mean.
    pub precision: Option<f64>,
    /// Where a `precision` gives up.
    pub max_replicates: u64,
    pub confidence: Confidence,
    /// The row that `precision` applies to.
    pub headline: Key,
}

impl Target {
    /// Half the headline's interval as a share of its mean; `None` while too little was seen to say.
    pub fn precision_reached(&self, progress: &Progress) -> Option<f64> {
        let index = progress
            .metrics
            .iter()
            .position(|metric| metric.is(&self.headline.metric, &self.headline.subject))?;
        Estimate::new(
            &progress.metrics[index],
            &progress.tally.moments[index],
            progress.tally.replicates,
            self.confidence,
        )
        .relative_precision()
    }

    /// The number of replicates to have after the next round; 0 if no more are needed.
    pub(super) fn wanted(&self, progress: &Progress) -> u64 {
        // A rough early spread must not commit the run to far more than it needs.
        const MOST_GROWTH: f64 = 8.0;
        const MARGIN: f64 = 1.1;
        let Some(precision) = self.precision else { return 0 };
        let played = progress.tally.replicates;
        let growth = match self.precision_reached(progress) {
            Some(reached) if reached <= precision => return 0,
            None if played < FEW_REPLICATES => return FEW_REPLICATES.min(self.max_replicates),
            Some(reached) => (MARGIN * (reached / precision).powi(2)).min(MOST_GROWTH),
            None => MOST_GROWTH / 2.0,
        };
        ((played as f64 * growth).ceil() as u64).min(self.max_replicates)
    }
}
