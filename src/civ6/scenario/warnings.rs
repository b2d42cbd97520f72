//! The keys of `[map]` that have no effect in a case, and what its map will run short of.

use super::settings::MapSettings;
use crate::civ6::case::{Case, MapSource};
use crate::civ6::generate::{TerrainOptions, recipe};
use crate::civ6::map::MapFile;
use crate::civ6::rules::is_named;
use crate::civ6::vocabulary::{Class, Player, Rainfall, Realm, SeaLevel, Starts};
use crate::civ6::warning::{Ignored, MOST_CONTINENTS_SERVED, Warning};

/// The game's sizes give each civilization about 570 tiles of map. With under this many, starts
/// cannot keep their distance.
const TILES_PER_CIVILIZATION: usize = 200;
/// The same for a file, whose land is known.
const LAND_PER_CIVILIZATION: usize = 70;

/// `map` is as the user wrote it.
pub fn warnings(map: &MapSettings, case: &Case) -> Vec<Warning> {
    let mut warnings = match &case.source {
        MapSource::Generated(terrain) => for_generated(map, terrain),
        MapSource::File { file, .. } => for_file(map, case, file),
    };
    if map.dlc && !case.resources.values().any(|resource| resource.later_dlc && resource.enabled) {
        warnings.push(Warning::IgnoredKey { key: "dlc", reason: Ignored::NoLaterResources });
    }
    if !case.source.keeps_resources() {
        warnings.extend(shortages(case));
    }
    warnings.extend(for_starts(map, case));
    warnings
}

/// A warning for each of these keys that is given.
fn ignored<const N: usize>(
    keys: [(&'static str, bool); N],
    reason: Ignored,
) -> impl Iterator<Item = Warning> {
    let given = keys.into_iter().filter(|&(_, is_given)| is_given);
    given.map(move |(key, _)| Warning::IgnoredKey { key, reason })
}

fn for_generated(map: &MapSettings, terrain: &TerrainOptions) -> Vec<Warning> {
    let recipe = recipe(terrain.map_type);
    let options = [
        ("sea_level", !recipe.has_sea_level && terrain.sea_level != SeaLevel::Normal),
        ("rainfall", !recipe.has_rainfall && terrain.rainfall != Rainfall::Standard),
    ];
    let no_option = ignored(options, Ignored::NoSuchOption(terrain.map_type));
    no_option.chain(ignored([("keep_resources", map.keep_resources)], Ignored::NoFile)).collect()
}

fn for_file(map: &MapSettings, case: &Case, file: &MapFile) -> Vec<Warning> {
    let terrain_keys = [
        ("type", map.kind.is_some()),
        ("sea_level", map.sea_level.is_some()),
        ("world_age", map.world_age.is_some()),
        ("temperature", map.temperature.is_some()),
        ("rainfall", map.rainfall.is_some()),
        ("width", map.width.is_some()),
        ("height", map.height.is_some()),
        ("continents", map.continents.is_some()),
    ];
    let given = terrain_keys.into_iter().filter(|&(_, is_given)| is_given);
    let mut warnings: Vec<Warning> = given.map(|(key, _)| Warning::FileOverrides { key }).collect();
    warnings.extend(file.warnings());
    let mut in_game = case.resources.iter().filter(|(_, resource)| case.options.admits(resource));
    if map.keep_resources {
        let placement_keys = [
            ("abundance", map.abundance.is_some()),
            ("sea_richness", map.sea_richness.is_some()),
            ("sea_bonus", map.sea_bonus.is_some()),
            (
                "starts",
                case.options.starts != Starts::Standard
                    && case.starts.is_none_or(|starts| starts.civilizations == 0),
            ),
        ];
        warnings.extend(ignored(placement_keys, Ignored::ResourcesAreKept));
        warnings.extend(
            file.unknown_resources(|name| in_game.clone().any(|(known, _)| is_named(known, name))),
        );
        if file.resources.is_empty() {
            warnings.push(Warning::NoResourcesToKeep);
        }
    } else if let Some((name, _)) = in_game.find(|(_, resource)| resource.requires_river)
        && !file.map.tiles().iter().any(|plot| plot.is_river)
    {
        warnings.push(Warning::NoRivers { resource: name.clone() });
    }
    warnings
}

/// What runs out on a map with many continents.
fn shortages(case: &Case) -> Vec<Warning> {
    let plan = case.plan();
    let continents = match &case.source {
        MapSource::Generated(terrain) => terrain.continents,
        MapSource::File { file, .. } => file.map.continents.len(),
    };
    let mut warnings = Vec::new();
    if let Some(weighted) = plan.weighted_continents(continents)
        && weighted < continents
    {
        warnings.push(Warning::WeightsRunOut { unweighted: continents - weighted, continents });
    }
    let kinds = plan.phase(Class::Luxury, Realm::Land).count_ones() as usize;
    let served = kinds.div_ceil(plan.constants.luxuries_per_continent.0 as usize);
    if continents > served.max(MOST_CONTINENTS_SERVED) {
        warnings.push(Warning::LuxuriesRunOut { served, continents });
    }
    warnings
}

fn for_starts(map: &MapSettings, case: &Case) -> Vec<Warning> {
    let players = |civilizations: bool, city_states: bool| {
        [
            ("civilizations", civilizations && map.civilizations.is_some()),
            ("city_states", city_states && map.city_states.is_some()),
        ]
    };
    let Some(starts) = case.starts else {
        return ignored(players(true, true), Ignored::StartsAreNotPlaced).collect();
    };
    let mut warnings = Vec::new();
    let room = match case.source.file() {
        Some(file) => {
            let keys = players(file.starts_for(Player::Civilization) > 0, !file.starts.is_empty());
            warnings.extend(ignored(keys, Ignored::FileHasStarts));
            file.passable_land() / LAND_PER_CIVILIZATION
        }
        None => case.source.tiles() / TILES_PER_CIVILIZATION,
    };
    if starts.civilizations > room {
        warnings.push(Warning::LittleRoom { civilizations: starts.civilizations });
    }
    warnings
}
