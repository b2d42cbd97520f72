//! `check`: the warnings that a run would give, without playing anything.

use rayon::prelude::*;

use crate::study::error::Error;
use crate::study::load::Scenario;
use crate::study::results::{ONE_REPLICATE, Remarks};

/// So many cases' warnings are in hand at a time.
const CASES_AT_ONCE: usize = 1024;

/// All but those about how precise the estimates came out.
pub fn warnings(scenario: &Scenario) -> Result<Vec<String>, Error> {
    let cases = scenario.open();
    let of_case = |index: usize| {
        let case = cases.case(index)?;
        let mut warnings = case.outline.context.warnings.clone();
        warnings.extend(case.job.setup.prepare().warnings());
        let target = &case.job.target;
        let replicates = match target.precision {
            Some(_) => target.max_replicates,
            None => scenario.common_replicates().unwrap_or(target.replicates),
        };
        if replicates == 1 {
            warnings.push(ONE_REPLICATE.to_owned());
        }
        Ok((case.outline.id, warnings))
    };
    let count = scenario.outline.case_count;
    let mut remarks = Remarks::default();
    for first in (0..count).step_by(CASES_AT_ONCE) {
        let indices = (first..count.min(first + CASES_AT_ONCE)).into_par_iter();
        for (id, warnings) in indices.map(of_case).collect::<Result<Vec<_>, Error>>()? {
            remarks.add(&id, &warnings);
        }
    }
    Ok(remarks.sentences())
}
