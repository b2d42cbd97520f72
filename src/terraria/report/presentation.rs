//! How Terraria's rows are put to a reader.

use super::row_names::{MetricName, WAITS};
use crate::input::Word;
use crate::model::{Key, PictureText, Presentation};
use crate::stats::Metric;

/// The words and charts for Terraria's rows.
pub struct RowWords;

fn is_wait(key: &Key) -> bool {
    WAITS.iter().any(|(name, _)| key.metric == name.name())
}

impl Presentation for RowWords {
    fn label(&self, key: &Key) -> String {
        let subject = key.subject.as_str();
        match (MetricName::from_word(&key.metric), subject) {
            (Some(MetricName::Spawns), "all") => "spawns per hour".to_owned(),
            (Some(MetricName::Spawns), "hostile" | "friendly") => {
                format!("{subject} spawns per hour")
            }
            (Some(MetricName::Spawns), _) if subject.starts_with("player-") => {
                format!("spawns per hour for {subject}")
            }
            (Some(MetricName::Spawns | MetricName::Drops), _) => format!("{subject} per hour"),
            (Some(MetricName::WaitMedian), _) => format!("median hours to {subject}"),
            (Some(MetricName::WaitP90), _) => format!("90th percentile hours to {subject}"),
            _ => key.plain_label(),
        }
    }

    fn chart(&self, row: &Metric, rows: &[Metric]) -> Option<&'static str> {
        let is_npc =
            || rows.iter().any(|share| share.is(MetricName::EnemyShare.name(), &row.subject));
        match MetricName::from_word(&row.name)? {
            MetricName::Spawns if is_npc() => Some("What spawns, per hour"),
            MetricName::Lost => Some("Where rolls are lost, per hour"),
            _ => None,
        }
    }

    fn may_lead_comparison(&self, row: &Metric) -> bool {
        row.name == MetricName::Drops.name()
            || (row.name == MetricName::Spawns.name() && row.subject != "all")
    }

    fn is_asked_for(&self, key: &Key) -> bool {
        key.metric == MetricName::Drops.name() || is_wait(key)
    }

    fn is_lower_better(&self, key: &Key) -> bool {
        is_wait(key) || key.metric == MetricName::Lost.name()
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
