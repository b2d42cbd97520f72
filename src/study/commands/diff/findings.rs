//! What a comparison found, largest first.

use super::noise::FALSE_ALARMS;
use super::summary::Figure;
use crate::model::{Key, Section};
use crate::output::number;
use crate::study::commands::answer::Answer;

/// Where a row is.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub scenario: &'a str,
    pub case: &'a str,
    pub key: &'a Key,
}

impl Place<'_> {
    const HEADINGS: [&'static str; 4] = ["metric", "subject", "case", "scenario"];

    fn cells(self) -> [String; 4] {
        [&self.key.metric, &self.key.subject, self.case, self.scenario].map(str::to_owned)
    }
}

/// Counts lines of a table, and keeps the largest.
struct Largest {
    most: usize,
    count: usize,
    lines: Vec<(f64, Vec<String>)>,
}

impl Largest {
    fn new(most: usize) -> Self {
        Self { most, count: 0, lines: Vec::new() }
    }

    fn add(&mut self, size: f64, cells: Vec<String>) {
        self.count += 1;
        self.lines.push((size, cells));
        if self.lines.len() > self.most.saturating_mul(2) {
            self.trim();
        }
    }

    fn trim(&mut self) {
        self.lines.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.lines.truncate(self.most);
    }

    /// `None` if there are no lines. `headings` come before those of a [`Place`].
    fn section(mut self, title: &str, headings: &[&str]) -> Option<Section> {
        self.trim();
        let mut title = format!("{title}: {}", self.count);
        if self.count > self.lines.len() {
            title += &format!(", of which these are the largest {}; --top shows more", self.most);
        }
        let mut section = Section::new(title, &[headings, &Place::HEADINGS].concat());
        section.rows.extend(self.lines.into_iter().map(|(_, cells)| cells));
        (self.count > 0).then_some(section)
    }
}

/// Which side alone has something.
#[derive(Clone, Copy)]
pub enum Turnover {
    Came,
    Went,
}

impl Turnover {
    fn word(self) -> String {
        match self {
            Self::Came => "came".to_owned(),
            Self::Went => "went".to_owned(),
        }
    }
}

/// The differences between two output folders.
pub struct Findings {
    pub(super) compared: usize,
    /// Figures that differ and have no error to go by.
    pub(super) unknown: usize,
    moved: Largest,
    turnover: Largest,
}

fn estimate(figure: &Figure) -> String {
    number::with_interval(&figure.estimate, 1.0, "")
}

impl Findings {
    /// Each list keeps its `most` largest lines.
    pub(super) fn new(most: usize) -> Self {
        Self { compared: 0, unknown: 0, moved: Largest::new(most), turnover: Largest::new(most) }
    }

    pub(super) fn estimate_moved(&mut self, place: Place<'_>, old: &Figure, new: &Figure) {
        let value = |figure: &Figure| (figure.estimate.mean.unwrap_or_default(), estimate(figure));
        self.add_move(place, value(old), value(new));
    }

    pub(super) fn exact_moved(&mut self, place: Place<'_>, old: &Figure, new: &Figure) {
        let value = |figure: &Figure| {
            let exact = figure.exact.unwrap_or_default();
            (exact, format!("{} exact", number::significant(exact, 6)))
        };
        self.add_move(place, value(old), value(new));
    }

    fn add_move(&mut self, place: Place<'_>, old: (f64, String), new: (f64, String)) {
        let change = (new.0 - old.0) / old.0.abs();
        let text = match change {
            _ if !change.is_finite() => "from 0".to_owned(),
            0.0.. => format!("+{}%", number::significant(100.0 * change, 3)),
            _ => format!("{}%", number::significant(100.0 * change, 3)),
        };
        let cells = [text, old.1, new.1].into_iter().chain(place.cells());
        self.moved.add(change.abs(), cells.collect());
    }

    pub(super) fn row(&mut self, turnover: Turnover, place: Place<'_>, figure: &Figure) {
        let cells = [turnover.word(), estimate(figure)].into_iter().chain(place.cells());
        self.turnover.add(figure.estimate.mean.unwrap_or_default().abs(), cells.collect());
    }

    /// A whole case, or with `None` a whole scenario, which is larger than any row.
    pub(super) fn whole(&mut self, turnover: Turnover, scenario: &str, case: Option<&str>) {
        let place = Place { scenario, case: case.unwrap_or("(all)"), key: &Key::new("(all)", "") };
        let cells = [turnover.word(), String::new()].into_iter().chain(place.cells());
        self.turnover.add(if case.is_some() { f64::MAX } else { f64::INFINITY }, cells.collect());
    }

    /// Whether anything moved, came or went.
    pub fn has_changes(&self) -> bool {
        self.moved.count + self.turnover.count > 0
    }

    pub fn into_answer(self) -> Answer {
        let outcome = match self.moved.count {
            0 => "none moved".to_owned(),
            moved => format!("{moved} moved"),
        };
        let note = format!(
            "Of {} figures that both have, {outcome} beyond noise. A new seed alone moves any of them less than once in {} tries.",
            self.compared,
            1.0 / FALSE_ALARMS
        );
        let mut warnings = Vec::new();
        if self.unknown > 0 {
            warnings.push(format!(
                "{} figures differ but come from one replicate, so there is no error to judge them by; raise `run.replicates`.",
                self.unknown
            ));
        }
        let sections = [
            self.moved.section("Moved", &["change", "old", "new"]),
            self.turnover.section("Came or went", &["", "value"]),
        ];
        Answer { sections: sections.into_iter().flatten().collect(), notes: vec![note], warnings }
    }
}
