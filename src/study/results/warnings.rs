//! The doubts about a case that its tallies raise.

use super::row::Row;
use crate::batch::{Progress, Target};
use crate::output::number;
use crate::stats::{Estimate, FEW_REPLICATES, Method, Metric};

pub const ONE_REPLICATE: &str =
    "One replicate has no spread, so most intervals are empty; raise `run.replicates`.";
const POOL_ERROR: &str = "The enemy pools' own sampling error (`pool_error`) exceeds the headline's `std_error`: more replicates will not make enemy figures much surer.";

/// `estimates` are those of `progress.metrics`.
pub fn of_tallies(target: &Target, progress: &Progress, estimates: &[Estimate]) -> Vec<String> {
    let rows = || progress.metrics.iter().zip(estimates);
    let headline = rows().find(|(metric, _)| target.headline.names(metric));
    let mut warnings = Vec::new();
    warnings.extend(missed_precision(target, progress, headline.map(|(_, estimate)| estimate)));
    if progress.tally.replicates == 1 {
        warnings.push(ONE_REPLICATE.to_owned());
    }
    if let Some((headline, estimate)) = headline {
        let pool_error =
            |(metric, estimate): (&Metric, &Estimate)| Row::new("", metric, estimate).pool_error;
        // A headline such as `hostile` has no pool error of its own; the rows it sums do.
        let parts = rows().filter(|(metric, _)| metric.name == headline.name);
        let pools = pool_error((headline, estimate))
            .or_else(|| parts.filter_map(pool_error).reduce(f64::max));
        if pools.zip(estimate.std_error).is_some_and(|(pools, own)| pools > own && own > 0.0) {
            warnings.push(POOL_ERROR.to_owned());
        }
    }
    warnings
}

fn missed_precision(
    target: &Target,
    progress: &Progress,
    headline: Option<&Estimate>,
) -> Option<String> {
    let wanted = target.precision?;
    if target.precision_reached(progress).is_some_and(|reached| reached <= wanted) {
        return None;
    }
    let why = match headline {
        Some(estimate) if estimate.relative_precision().is_some() => "",
        Some(estimate) if estimate.method == Method::Unanimous => {
            " before any two replicates differed"
        }
        Some(estimate) if estimate.method == Method::Student && estimate.n < FEW_REPLICATES => {
            " with too few replicates to tell"
        }
        _ => " with too few events seen",
    };
    Some(format!(
        "The precision of {}% was not reached: `run.max_replicates` ({}) ended the run{why}. Raise it for a tighter interval.",
        number::significant(100.0 * wanted, 6),
        target.max_replicates,
    ))
}
