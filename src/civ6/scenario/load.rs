//! The two ways to a case: from a scenario's document, and from typed settings.

use indexmap::IndexSet;

use super::resolve::resolve;
use super::settings::{MapSettings, Settings};
use super::unused_changes::unused_changes;
use crate::civ6::case::Case;
use crate::civ6::map::{MAX_MAP_BYTES, MapFile};
use crate::civ6::rules::{BUILT_IN, Rules};
use crate::input::{Loader, Node, Result, rules_name, same_word};

impl Case {
    /// The case that a scenario describes, and its settings with every default filled in.
    /// `others` are the top-level keys that both games share.
    pub fn new(document: &Node, others: &[&str], loader: &Loader<'_>) -> Result<(Self, Settings)> {
        let rules = Rules::load(document, loader)?;
        let document = &rules.beneath(document, loader)?;
        let settings: Settings = document.read_beside(others)?;
        if settings.constants.bonus_percent() < 0.0 {
            return Err(document.error_at(
                "constants",
                "out of range: `luxury_percent` and `strategic_percent` add up to more than 100",
            ));
        }
        let file = match settings.map.file {
            Some(_) => Some(loader.open(document, "map.file", MAX_MAP_BYTES, MapFile::parse)?),
            None => None,
        };
        let name = rules_name(document, BUILT_IN);
        let (mut case, effective) = resolve(&settings, file, &rules, &name);

        let mut unused =
            IndexSet::<_>::from_iter(unused_changes(&rules.set, &settings, &case.plan));
        if !BUILT_IN.iter().any(|(built_in, _)| same_word(built_in, &name)) {
            unused.extend(unused_changes(
                &rules.nearest_built_in(loader)?.set,
                &settings,
                &case.plan,
            ));
        }
        case.warnings.extend(unused);
        Ok((case, effective))
    }

    /// A case of generated maps under `rules` as they stand, which results will call `rules_name`,
    /// and its settings with every default filled in.
    #[allow(dead_code, reason = "the wiki's tables are about to use it")]
    pub fn generated(map: MapSettings, rules: &Rules, rules_name: &str) -> (Self, Settings) {
        let settings = Settings {
            map,
            constants: rules.set.constants.clone(),
            resources: rules.set.resources.clone(),
            resource_table: None,
        };
        resolve(&settings, None, rules, rules_name)
    }
}
