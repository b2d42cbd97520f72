//! How Terraria's rows are put to a reader.

use super::metrics::{DROPS, SPAWNS, WAITS};
use crate::model::{Key, PictureText, Presentation};
use crate::stats::Metric;

/// The words and charts for Terraria's rows.
pub struct RowWords;

fn is_wait(key: &Key) -> bool {
    WAITS.iter().any(|(name, _)| key.metric == *name)
}

impl Presentation for RowWords {
    fn label(&self, key: &Key) -> String {
        let subject = key.subject.as_str();
        match (key.metric.as_str(), subject) {
            (SPAWNS, "all") => "spawns per hour".to_owned(),
            (SPAWNS, "hostile" | "friendly") => format!("{subject} spawns per hour"),
            (SPAWNS, _) if subject.starts_with("player-") => {
                format!("spawns per hour for {subject}")
            }
            (SPAWNS | DROPS, _) => format!("{subject} per hour"),
            ("wait_median", _) => format!("median hours to {subject}"),
            ("wait_p90", _) => format!("90th percentile hours to {subject}"),
            _ => key.plain_label(),
        }
    }

    fn chart(&self, row: &Metric, rows: &[Metric]) -> Option<&'static str> {
        let is_npc = || rows.iter().any(|share| share.is("enemy_share", &row.subject));
        match &*row.name {
            SPAWNS if is_npc() => Some("What spawns, per hour"),
            "lost_per_hour" => Some("Where rolls are lost, per hour"),
            _ => None,
        }
    }

    fn may_lead_comparison(&self, row: &Metric) -> bool {
        row.name == DROPS || (row.name == SPAWNS && row.subject != "all")
    }

    fn is_asked_for(&self, key: &Key) -> bool {
        key.metric == DROPS || is_wait(key)
    }

    fn is_lower_better(&self, key: &Key) -> bool {
        is_wait(key) || key.metric == "lost_per_hour"
    }

    fn has_histograms(&self) -> bool {
        false
    }

    fn picture_text(&self, _index: usize, has_spots: bool) -> Option<PictureText> {
        Some(if has_spots {
            PictureText {
                title: "Where spawns land",
                caption: "Each coloured tile's share of all placed attempts, round the first player.",
            }
        } else {
            PictureText { title: "The terrain", caption: "Round the first player, in replicate 1." }
        })
    }
}
