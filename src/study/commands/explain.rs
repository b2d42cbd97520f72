//! `explain`: each rule that fires for one case.

use std::path::Path;
use std::sync::Arc;

use super::answer::Answer;
use crate::input::Assignment;
use crate::model::Section;
use crate::random;
use crate::study::error::Error;
use crate::study::load::{Case, Scenario, Source};

/// The derivation of the case with the id `case`, or else of the first.
pub fn explain(path: &Path, case: Option<&str>, overrides: &[Assignment]) -> Result<Answer, Error> {
    let scenario = Scenario::new(&Source::read_or_imply(path)?, overrides, &Arc::default())?;
    let Case { job, outline, .. } = scenario.open().case(scenario.find_case(case)?)?;
    let mut title = format!("Case `{}`", outline.id);
    if let count @ 2.. = scenario.outline.case_count {
        title += &format!(", {} of {count}; --case picks another", outline.index + 1);
    }
    let mut sections = vec![Section { title, rows: Vec::new() }];
    sections.extend(job.setup.explain(&mut random::stream(job.seed, 0)));
    let warnings = [outline.context.warnings.clone(), job.setup.prepare().warnings()].concat();
    Ok(Answer { sections, notes: outline.context.notes.clone(), warnings })
}
