//! A finished scenario's estimates, whole in memory.

use super::case::CaseResults;
use super::remarks::Remarks;
use super::row::Row;
use crate::model::Key;

/// The estimates of every case of a scenario.
pub struct Results {
    pub(crate) cases: Vec<CaseResults>,
}

impl Results {
    /// Every estimate, case by case.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.cases.iter().flat_map(|case| {
            case.rows.iter().map(|(metric, estimate)| Row::new(&case.outline.id, metric, estimate))
        })
    }

    /// One estimate, by the exact spelling of its case, metric and subject.
    pub fn find(&self, case: &str, metric: &str, subject: &str) -> Option<Row<'_>> {
        let case = self.cases.iter().find(|known| known.outline.id == case)?;
        let (metric, estimate) = case.get(&Key::new(metric, subject))?;
        Some(Row::new(&case.outline.id, metric, estimate))
    }

    /// What a reader should know before trusting the estimates, in sentences whose wording may change.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Remarks::default();
        for case in &self.cases {
            warnings.add(&case.outline.id, &case.warnings);
        }
        warnings.sentences()
    }
}
