//! One replicate as the reports see it.

use super::counts::Counts;
use crate::civ6::case::Case;
use crate::civ6::map::Map;
use crate::civ6::place::{Placement, Plan, Sites};
use crate::civ6::starts::PlacedStarts;

/// A map after every stage, with its counts taken.
pub struct FinishedMap<'a> {
    pub case: &'a Case,
    pub plan: &'a Plan,
    pub map: &'a Map,
    pub sites: &'a Sites,
    pub placement: &'a Placement,
    pub starts: &'a PlacedStarts,
    pub counts: &'a Counts,
}

impl FinishedMap<'_> {
    /// Whose start this is, by its place in the list: the author's name for it, or a number.
    pub fn start_name(&self, index: usize) -> String {
        if let Some(start) = self.case.source.file().and_then(|file| file.starts.get(index)) {
            return start.name.clone();
        }
        let starts = &self.starts.starts[..=index];
        let player = starts[index].player;
        format!(
            "{} {}",
            player.name(),
            starts.iter().filter(|start| start.player == player).count()
        )
    }
}
