//! The figures that one table shows, kept as the cases of its scenario go by.

use indexmap::IndexSet;

use super::figure::Figure;
use super::spec::TableSpec;
use crate::stats::{Confidence, Estimate, Metric};

/// More than any wiki page could hold. The limit keeps a table of a huge batch small in memory.
pub const MAX_FIGURES: usize = 50_000;
/// The subject of Terraria's spawns whose NPC is not modelled.
pub const UNCLASSIFIED: &str = "unclassified";

/// What a table needs to know of a case beside its figures.
pub struct CaseFacts<'a> {
    pub id: &'a str,
    /// One for each varied key.
    pub values: &'a [String],
    /// The rule set's name, or the rule file's path.
    pub rules: &'a str,
    /// Its main assumption, in English.
    pub assumes: &'a str,
    /// Hours of game time in a replicate, where time passes.
    pub hours: Option<f64>,
    pub confidence: Confidence,
}

/// One case's part of a table.
pub struct KeptCase {
    pub id: String,
    pub values: Vec<String>,
    /// Each with its index in [`TableFigures::subjects`].
    pub figures: Box<[(usize, Figure)]>,
    /// The figure of a subject that has no row in this case.
    pub absent: Figure,
}

/// All that a table keeps of a scenario's results.
#[derive(Default)]
pub struct TableFigures {
    pub(super) subjects: IndexSet<String>,
    pub(super) cases: Vec<KeptCase>,
    /// The cases that came after [`MAX_FIGURES`] was reached.
    pub(super) cases_left_out: usize,
    pub(super) rules: IndexSet<String>,
    /// Kept only for a table stored without assumptions of its own.
    pub(super) assumes: IndexSet<String>,
    /// Of the case with the shortest plays.
    pub(super) hours: Option<f64>,
    /// The lowest level of any case.
    pub(super) confidence: Option<Confidence>,
    figure_count: usize,
}

impl TableFigures {
    /// Takes what `spec` shows of the next case.
    pub fn add_case(
        &mut self,
        spec: &TableSpec,
        case: &CaseFacts<'_>,
        rows: &[(Metric, Estimate)],
    ) {
        if self.figure_count >= MAX_FIGURES {
            self.cases_left_out += 1;
            return;
        }
        if self.cases.is_empty() {
            self.subjects.extend(spec.subjects.iter().cloned());
        }
        let mut figures = Vec::new();
        let mut absent = Figure::Impossible;
        for (metric, estimate) in rows.iter().filter(|(metric, _)| metric.name == spec.metric) {
            let figure = Figure::of(metric, estimate);
            if metric.subject == UNCLASSIFIED && figure.value().is_some_and(|value| value > 0.0) {
                absent = Figure::Unknown;
            }
            if spec.subjects.is_empty() && !self.subjects.contains(&*metric.subject) {
                self.subjects.insert(metric.subject.to_string());
            }
            figures.extend(self.subjects.get_index_of(&*metric.subject).map(|at| (at, figure)));
        }
        self.figure_count += figures.len().max(1);
        let id = case.id.to_owned();
        // A copy has no spare room, which would be most of a long table's memory.
        let figures = figures.as_slice().into();
        self.cases.push(KeptCase { id, values: case.values.to_vec(), figures, absent });

        self.rules.insert(case.rules.to_owned());
        if spec.assumptions.settings.is_empty() {
            self.assumes.insert(case.assumes.to_owned());
        }
        self.hours = self.hours.into_iter().chain(case.hours).reduce(f64::min);
        if self.confidence.is_none_or(|lowest| case.confidence.0 < lowest.0) {
            self.confidence = Some(case.confidence);
        }
    }
}
