//! What the terminal and the report show of a scenario, gathered while its cases go by.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;

use super::changes::Changes;
use super::words;
use crate::model::{Key, Presentation};
use crate::output::chart::Point;
use crate::stats::{Estimate, Estimator, Method, Metric};
use crate::study::outline::Outline;
use crate::study::results::{self, CaseDetail, CaseResults, Distinct, Remarks};
use crate::study::stored::Header;
use crate::tables::TableSpec;

/// The lead rows of so many cases from the start of the list are kept.
pub const FIRST_KEPT: usize = 60;
/// So are those of this many of the best cases, and of the worst.
pub const ENDS_KEPT: usize = 15;
const MOST_LEAD_ROWS: usize = 5;
const CHARTED_ROWS: usize = 2;
/// Stands between a case's values, which are kept as one text to save memory.
const SEPARATOR: &str = "\u{1f}";

/// One lead row over all the cases.
pub struct Series {
    pub key: Key,
    /// The index of each case in which it is defined, and its value there.
    pub points: Vec<(usize, Point)>,
    /// How many cases have the row, defined or not.
    pub cases: usize,
}

/// Its memory grows by about 150 bytes a case, for the charts.
pub struct Overview {
    pub outline: Arc<Outline>,
    pub game: &'static dyn Presentation,
    /// The rows to show that some case has, the answer first.
    pub lead: IndexSet<Key>,
    /// For the first of the lead rows.
    pub series: Vec<Series>,
    /// The lead rows of the cases that may be shown, by their index.
    pub kept: BTreeMap<usize, CaseResults>,
    /// The cases that the report shows in detail.
    pub featured: Vec<CaseDetail>,
    pub changes: Changes,
    pub notes: Remarks,
    pub warnings: Remarks,
    /// Why figures are zero or "never".
    pub reasons: Remarks,
    pub confidence: Distinct,
    pub assumes: Distinct,
    pub rules: Distinct,
    pub seeds: Distinct,
    values: Vec<Box<str>>,
    /// The rows that the scenario's tables name.
    named_rows: Vec<Key>,
}

impl Overview {
    pub fn new(header: &Header) -> Self {
        Self {
            outline: Arc::clone(&header.outline),
            game: header.outline.game.presentation(),
            lead: IndexSet::new(),
            series: Vec::new(),
            kept: BTreeMap::new(),
            featured: Vec::new(),
            changes: Changes::default(),
            notes: Remarks::default(),
            warnings: Remarks::default(),
            reasons: Remarks::default(),
            confidence: Distinct::default(),
            assumes: Distinct::default(),
            rules: Distinct::default(),
            seeds: Distinct::default(),
            values: Vec::new(),
            named_rows: header.tables.iter().flat_map(TableSpec::named_rows).collect(),
        }
    }

    pub fn add(&mut self, detail: CaseDetail) {
        let case = &detail.results;
        let outline = &case.outline;
        self.add_lead_rows(case);
        self.changes.add(&detail, self.outline.baseline.is_some(), self.game);
        self.notes.add(&outline.id, &outline.context.notes);
        self.warnings.add(&outline.id, &case.warnings);
        let reasons = self.reasons_of(&detail);
        self.reasons.add(&self.outline.short_id(&outline.id), &reasons);
        self.confidence.add(&outline.target.confidence.percent());
        self.assumes.add(&outline.context.assumes);
        self.rules.add(&outline.context.rules);
        self.seeds.add(&outline.seed.to_string());
        self.values.push(outline.values.join(SEPARATOR).into());
        if self.outline.features(outline.index) {
            self.featured.push(detail);
        }
    }

    fn add_lead_rows(&mut self, case: &CaseResults) {
        for key in &case.outline.context.lead {
            let is_new = self.lead.len() < MOST_LEAD_ROWS
                && case.get(key).is_some()
                && self.lead.insert(key.clone());
            if is_new && self.series.len() < CHARTED_ROWS {
                self.series.push(Series { key: key.clone(), points: Vec::new(), cases: 0 });
            }
        }
        let index = case.outline.index;
        for series in &mut self.series {
            if let Some((metric, estimate)) = case.get(&series.key) {
                series.cases += 1;
                series.points.extend(words::point(estimate, metric.exact).map(|at| (index, at)));
            }
        }
        self.kept.insert(index, case.keeping(|row| self.lead.iter().any(|key| key.names(row))));
    }

    /// Why the answer, or a row that a table names, came out as zero or "never" in this case.
    fn reasons_of(&self, detail: &CaseDetail) -> Vec<String> {
        let case = &detail.results;
        let answer = case.outline.context.lead.iter().find(|key| case.get(key).is_some());
        let given = |key: &Key| detail.reasons.iter().find(|(known, _)| known == key);
        let is_empty = |estimate: &Estimate| estimate.mean.is_none_or(|mean| mean == 0.0);
        let mut reasons = Vec::new();
        for key in answer.into_iter().chain(&self.named_rows) {
            if let Some(row) = case.get(key).filter(|_| given(key).is_none()) {
                reasons.extend(plain_reason(&self.game.label(key), row));
            }
        }
        for (key, reason) in &detail.reasons {
            if case.get(key).is_none_or(|(_, estimate)| is_empty(estimate)) {
                reasons.push(reason.clone());
            }
        }
        reasons
    }

    /// Drops the cases that are neither among the first nor among the best or worst so far.
    pub fn forget_unshown(&mut self) {
        let mut at_an_end = HashSet::new();
        for series in &self.series {
            let ranked = self.ranked(&series.key);
            let ends = ranked.iter().take(ENDS_KEPT).chain(ranked.iter().rev().take(ENDS_KEPT));
            at_an_end.extend(ends.map(|case| case.outline.index));
        }
        self.kept.retain(|index, _| *index < FIRST_KEPT || at_an_end.contains(index));
    }

    /// The row that answers the scenario's question: the first lead row, unless most cases lack it.
    pub fn answer(&self) -> Option<&Series> {
        let is_common = |series: &&Series| 2 * series.cases > self.outline.case_count;
        self.series.iter().find(is_common).or(self.series.first())
    }

    /// The kept cases that have a row, best first. Where it is undefined or "never" they come last.
    pub fn ranked(&self, key: &Key) -> Vec<&CaseResults> {
        let sign = if self.game.is_lower_better(key) { -1.0 } else { 1.0 };
        let scored = self.kept.values().filter_map(|case| {
            Some((case.get(key)?.1.mean.map_or(f64::NEG_INFINITY, |mean| sign * mean), case))
        });
        let mut scored: Vec<(f64, &CaseResults)> = scored.collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|(_, case)| case).collect()
    }

    /// The value of each varied key in the case at `index`.
    pub fn values(&self, index: usize) -> impl Iterator<Item = &str> {
        self.values[index].split(SEPARATOR)
    }

    pub fn short_id(&self, case: &CaseResults) -> String {
        self.outline.short_id(&case.outline.id)
    }

    /// What "±" means and what the figures assume.
    pub fn legend(&self) -> String {
        results::legend(&self.confidence.list(), &self.assumes.list())
    }
}

/// What can be said of a zero or a "never" for which the game has given no reason.
fn plain_reason(label: &str, (metric, estimate): (&Metric, &Estimate)) -> Option<String> {
    let is_wait = matches!(metric.estimator, Estimator::Wait { .. });
    if estimate.mean != Some(0.0) && !(is_wait && estimate.mean.is_none()) {
        return None;
    }
    let cause = match estimate.method {
        Method::Certain => "the rules allow none here; `spawnstat explain` shows each step",
        _ => "none was seen in these replicates, which does not rule it out",
    };
    Some(format!("{}: {cause}.", words::capitalised(label)))
}
