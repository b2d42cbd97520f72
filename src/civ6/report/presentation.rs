//! How Civilization's rows are put to a reader.

use crate::model::{Key, PictureText, Presentation};
use crate::stats::{Estimate, Metric};

/// The words and charts for Civilization's rows.
pub struct RowWords;

impl Presentation for RowWords {
    fn label(&self, key: &Key) -> String {
        let subject = key.subject.replace('_', " ");
        match key.metric.as_str() {
            "class_count" => format!("{subject} tiles"),
            "count" => format!("tiles of {}", key.subject),
            "start_presence_2" => format!("starts with {subject} within 2"),
            "start_presence_3" => format!("starts with {subject} within 3"),
            "start_count_2" => format!("{} within 2 of a start", counted(key)),
            "start_count_3" => format!("{} within 3 of a start", counted(key)),
            "start_gap" => format!("best start's lead in {}", counted(key)),
            _ => key.plain_label(),
        }
    }

    fn chart(&self, row: &Metric, rows: &[Metric]) -> Option<&'static str> {
        let is_resource = || rows.iter().any(|other| other.is("count", &row.subject));
        match &*row.name {
            "count" => Some("Resources, tiles on a map"),
            "start_presence_3" if is_resource() => Some("Starts with it within 3 tiles"),
            _ => None,
        }
    }

    fn may_lead_comparison(&self, row: &Metric) -> bool {
        row.name == "count"
    }

    fn warning(&self, row: &Metric, estimate: &Estimate) -> Option<String> {
        /// With the game's own numbers of players, at most about one start in ten is a fallback.
        const MANY_FALLBACKS: f64 = 0.25;
        const ADVICE: &str = "Place fewer players, or take a larger map or one with more land.";
        let mean = estimate.mean?;
        if row.name == "starts_missing" && mean > 0.0 {
            let players = row.subject.replace('_', "-");
            Some(format!(
                "The map has no room for some of the {players}: they got no start, and are left out (see `starts_missing`). {ADVICE}"
            ))
        } else if row.is("start_share", "fallback") && mean > MANY_FALLBACKS {
            Some(format!(
                "The map has little room for its starts: over a quarter of them are fallbacks, which fail one of the game's tests. {ADVICE}"
            ))
        } else {
            None
        }
    }

    fn has_histograms(&self) -> bool {
        true
    }

    fn picture_text(&self, index: usize, _has_spots: bool) -> Option<PictureText> {
        // One map says enough, and each is a few hundred kilobytes.
        (index == 0).then_some(PictureText { title: "A sample map", caption: "Replicate 1." })
    }
}

/// What a row about starts counts.
fn counted(key: &Key) -> String {
    match key.subject.as_str() {
        "all" => "resources".to_owned(),
        "luxury_kinds" => "luxury kinds".to_owned(),
        subject => format!("{subject} tiles"),
    }
}
