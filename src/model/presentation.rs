//! How a game's rows are put to a reader.

use super::key::Key;
use crate::stats::{Estimate, Metric};

/// The words above and below the picture of a case's terrain.
pub struct PictureText {
    pub title: &'static str,
    pub caption: &'static str,
}

/// What the terminal and the report ask a game about its rows. It needs no case, because `merge`
/// has only the shards.
pub trait Presentation: Sync {
    /// A row's name for people, such as `hostile spawns per hour`.
    fn label(&self, key: &Key) -> String;

    /// The title of the bar chart that a row belongs in, if any. `rows` are all of its case's.
    fn chart(&self, row: &Metric, rows: &[Metric]) -> Option<&'static str>;

    /// Whether a comparison may lead with a change in this row. Rows that restate others may not,
    /// and a case that lacks such a row has none of what it counts.
    fn may_lead_comparison(&self, row: &Metric) -> bool;

    /// Whether the row exists only because the scenario asks about its subject, as a drop's does.
    fn is_asked_for(&self, _key: &Key) -> bool {
        false
    }

    /// Whether the case with the lowest value is the best, as for a wait.
    fn is_lower_better(&self, _key: &Key) -> bool {
        false
    }

    /// What the user should hear of because a row came out as it did.
    fn warning(&self, _row: &Metric, _estimate: &Estimate) -> Option<String> {
        None
    }

    /// Whether its counts keep their distribution, for `histograms.csv`.
    fn has_histograms(&self) -> bool;

    /// The words for the picture of the case at `index`; `None` leaves the picture out.
    fn picture_text(&self, index: usize, has_spots: bool) -> Option<PictureText>;
}
