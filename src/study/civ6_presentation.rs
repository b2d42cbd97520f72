//! How Civilization's rows are put to a reader.

use crate::model::{Key, PictureText, Presentation};
use crate::stats::Metric;

/// The words and charts for Civilization's rows.
pub struct RowWords;

impl Presentation for RowWords {
    fn label(&self, key: &Key) -> String {
        match key.metric.as_str() {
            "class_count" => format!("{} tiles", key.subject.replace('_', " ")),
            "count" => format!("tiles of {}", key.subject),
            _ => key.plain_label(),
        }
    }

    fn chart(&self, row: &Metric, _rows: &[Metric]) -> Option<&'static str> {
        (row.name == "count").then_some("Resources, tiles on a map")
    }

    fn may_lead_comparison(&self, row: &Metric) -> bool {
        row.name == "count"
    }

    fn has_histograms(&self) -> bool {
        true
    }

    fn picture_text(&self, index: usize, _has_spots: bool) -> Option<PictureText> {
        // One map says enough, and each is a few hundred kilobytes.
        (index == 0).then_some(PictureText {
            title: "A sample map",
            caption: "Replicate 1, before starts are placed.",
        })
    }
}
