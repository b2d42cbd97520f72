//! A finished scenario's estimates, whole in memory.

use std::sync::Arc;

use super::case::CaseResults;
use super::remarks::{self, Distinct, Remarks};
use super::row::Row;
use crate::model::Key;
use crate::stats::{Comparison, Estimate, Metric};
use crate::study::outline::{CaseOutline, Outline};

/// The estimates of every case of a scenario.
pub struct Results {
    pub(crate) outline: Arc<Outline>,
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

    pub(crate) fn get(&self, case: usize, key: &Key) -> Option<(&Metric, &Estimate)> {
        self.cases[case].get(key)
    }

    pub(crate) fn comparison(&self, case: usize, key: &Key) -> Option<Comparison> {
        self.cases[case].comparison(key)
    }

    /// The different values that cases have for something, as a short list.
    pub(crate) fn distinct<'a, T: AsRef<str> + 'a>(
        &'a self,
        value: impl Fn(&'a CaseOutline) -> T,
    ) -> String {
        let mut values = Distinct::default();
        for case in &self.cases {
            values.add(value(&case.outline).as_ref());
        }
        values.list()
    }

    /// What "±" means and what the figures assume.
    pub(crate) fn legend(&self) -> String {
        remarks::legend(
            &self.distinct(|case| case.target.confidence.percent()),
            &self.distinct(|case| &case.context.assumes),
        )
    }
}
