//! What a reader of a case's results must know.

use crate::civ6::case::{Case, MapSource};
use crate::model::{Context, Key};

/// The rows to lead with, what is left out, and the warnings as text.
pub fn context(case: &Case) -> Context {
    let mut notes = vec!["Counts are taken before the game places starts, which clears those tiles and adds a few resources near them.".to_owned()];
    if matches!(case.source, MapSource::Generated(_)) {
        notes.push(
            "The terrain is a statistical stand-in for the game's, not a seed-for-seed copy, and the intervals do not include that difference. \
             On Standard Pangaea, Lakes and Continents its land and continent tiles lie within 1% of the game's scripts and its ice-free coast within 5%; \
             other types and sizes are matched on their share of water only."
                .to_owned(),
        );
    }
    notes.extend(case.caveat.clone());
    let lead = ["luxury", "strategic", "bonus"].map(|class| Key::new("class_count", class));
    Context {
        rules: case.rules_name.clone(),
        assumes: "before starts are placed".to_owned(),
        headline: lead[0].clone(),
        lead: lead.into(),
        notes,
        warnings: case.warnings.iter().map(ToString::to_string).collect(),
        hours: None,
        has_spots: false,
    }
}
