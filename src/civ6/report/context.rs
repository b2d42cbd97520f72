//! What a reader of a case's results must know.

use crate::civ6::case::{Case, MapSource};
use crate::civ6::starts::StartOptions;
use crate::civ6::vocabulary::{Player, Starts};
use crate::model::{Context, Key};

const BEFORE_STARTS: &str = "Counts are taken before the game places starts, which clears those \
    tiles and adds a few resources near them; `map.place_starts` includes that step.";
const GENERATED: &str = "The terrain follows Gathering Storm's map scripts step by step, but with \
    other random numbers and with stand-ins for the natural wonders. Its land and class counts lie \
    within about 2% of the scripts', and the intervals do not include that difference.";
const KEPT: &str =
    "The resources are those that the map's author placed; none is added or removed.";
const AUTHORS_STARTS: &str = "The starts are those that the map's author placed, all counted \
    together, whoever plays.";
const CHOSEN_STARTS: &str = "Start biases are not modelled: the figures are means over all \
    civilizations' starts, and one civilization's own odds may differ. The tests for city-states' \
    tiles are approximate, and the yields of natural wonders are left out.";
const STANDARD_CHANGES: &str = "Counts include the changes round starts. The production yields \
    that decide whether a start is given a bonus resource are approximate.";
const OTHER_CHANGES: &str = "Balanced and legendary starts were not checked against a real map, \
    and the bonus resources that they remove or add are approximate.";

/// The rows to lead with, what is approximate or left out, and the warnings as text.
pub fn context(case: &Case) -> Context {
    let mut notes = match &case.starts {
        Some(starts) => notes_on_starts(case, starts),
        None if case.source.keeps_resources() => Vec::new(),
        None => vec![BEFORE_STARTS],
    };
    match case.source {
        MapSource::Generated(_) => notes.push(GENERATED),
        MapSource::File { keeps_resources: true, .. } => notes.push(KEPT),
        MapSource::File { .. } => {}
    }
    let assumes = match case.starts {
        _ if case.source.keeps_resources() => "the author's resources",
        Some(_) => "starts placed, without start biases",
        None => "before starts are placed",
    };
    let lead = lead(case);
    Context {
        rules: case.rules_name.clone(),
        assumes: assumes.to_owned(),
        headline: lead[0].clone(),
        lead,
        notes: notes.into_iter().map(str::to_owned).chain(case.caveat.clone()).collect(),
        warnings: case.warnings.iter().map(ToString::to_string).collect(),
        hours: None,
        has_spots: false,
    }
}

fn notes_on_starts(case: &Case, starts: &StartOptions) -> Vec<&'static str> {
    let are_authors =
        case.source.file().is_some_and(|file| file.starts_for(Player::Civilization) > 0);
    let mut notes = vec![if are_authors { AUTHORS_STARTS } else { CHOSEN_STARTS }];
    if starts.adjusts_resources {
        notes.push(STANDARD_CHANGES);
        if case.options.starts != Starts::Standard {
            notes.push(OTHER_CHANGES);
        }
    }
    notes
}

fn lead(case: &Case) -> Vec<Key> {
    if case.starts.is_none() {
        return ["luxury", "strategic", "bonus"].map(|class| Key::new("class_count", class)).into();
    }
    let is_in_game = |name: &&str| {
        case.resources.get(*name).is_some_and(|resource| case.options.admits(resource))
    };
    let early = ["iron", "horses"]
        .into_iter()
        .filter(is_in_game)
        .map(|name| Key::new("start_presence_3", name));
    early.chain([Key::new("start_count_3", "luxury"), Key::new("start_gap", "all")]).collect()
}
