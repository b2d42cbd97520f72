//! The two ways to a case: from a scenario's document, and from typed settings.

use std::sync::Arc;

use indexmap::IndexSet;
use serde::Deserialize;

use super::resolve::resolve;
use super::settings::{MapSettings, Settings};
use super::unused_changes::unused_changes;
use crate::civ6::case::Case;
use crate::civ6::map::{MAX_MAP_BYTES, MapFile};
use crate::civ6::rules::{BUILT_IN, Rules};
use crate::civ6::sqlite::LOG_SUFFIX;
use crate::input::{Loader, Node, Result, rules_name, same_word};

/// The top-level keys that change the rules.
const RULE_KEYS: [&str; 3] = ["constants", "resources", "resource_table"];

impl Case {
    /// The case that a scenario describes, and its settings with every default filled in.
    /// `others` are the top-level keys that both games share.
    pub fn new(document: &Node, others: &[&str], loader: &Loader<'_>) -> Result<(Self, Settings)> {
        let rules = Rules::load(document, loader)?;
        let changes_rules = RULE_KEYS.iter().any(|key| document.child(key).is_some());
        let settings: Settings = if changes_rules {
            rules.beneath(document, loader)?.read_beside(others)?
        } else {
            let OnlyMap { map } = document.read_beside(&[others, &RULE_KEYS].concat())?;
            unchanged(&rules, map)
        };
        if settings.constants.bonus_percent() < 0.0 {
            let cause =
                "out of range: `luxury_percent` and `strategic_percent` add up to more than 100";
            return Err(rules.beneath(document, loader)?.error_at("constants", cause));
        }
        let file = match settings.map.file {
            Some(_) => Some(loader.open_with_companion(
                document,
                "map.file",
                LOG_SUFFIX,
                MAX_MAP_BYTES,
                MapFile::parse,
            )?),
            None => None,
        };
        let name = rules_name(document, BUILT_IN);
        let (mut case, effective) = resolve(&settings, file, &rules, &name);
        check_room(&case, document)?;

        let mut unused = IndexSet::new();
        if changes_rules {
            unused.extend(unused_changes(&rules.set, &case));
        }
        if !BUILT_IN.iter().any(|(built_in, _)| same_word(built_in, &name)) {
            unused.extend(unused_changes(&rules.nearest_built_in(loader)?.set, &case));
        }
        case.warnings.extend(unused);
        Ok((case, effective))
    }

    /// A case of generated maps under `rules` as they stand, which results will call `rules_name`,
    /// and its settings with every default filled in.
    pub fn generated(map: MapSettings, rules: &Rules, rules_name: &str) -> (Self, Settings) {
        resolve(&unchanged(rules, map), None, rules, rules_name)
    }
}

/// The settings of a scenario that leaves the rules alone, which is far quicker to read.
#[derive(Deserialize)]
struct OnlyMap {
    #[serde(default)]
    map: MapSettings,
}

fn unchanged(rules: &Rules, map: MapSettings) -> Settings {
    Settings {
        map,
        constants: Arc::clone(&rules.set.constants),
        resources: Arc::clone(&rules.set.resources),
        resource_table: None,
    }
}

/// Refuses more players than there are tiles to stand on.
fn check_room(case: &Case, document: &Node) -> Result<()> {
    let Some(starts) = case.starts else { return Ok(()) };
    let (room, what) = match case.source.file() {
        Some(file) => (file.passable_land(), "tiles of land that is not mountain"),
        None => (case.source.tiles(), "tiles"),
    };
    if starts.civilizations + starts.city_states <= room {
        return Ok(());
    }
    let players =
        format!("{} civilizations and {} city-states", starts.civilizations, starts.city_states);
    let cause = match room {
        0 => format!("the map has no land on which to start {players}"),
        _ => format!("the map has no room to start {players}: it has only {room} {what}"),
    };
    Err(document.error_at("map.place_starts", cause))
}
