//! Decides every default.

use std::sync::Arc;

use super::settings::{MapSettings, Settings};
use super::warnings::warnings;
use crate::civ6::case::{Case, MapSource};
use crate::civ6::generate::{TerrainOptions, recipe};
use crate::civ6::map::MapFile;
use crate::civ6::place::Options;
use crate::civ6::rules::Rules;
use crate::civ6::starts::StartOptions;
use crate::civ6::vocabulary::{Abundance, MapType, Player, Size, Starts};
use crate::input::{Real, Whole};

/// A file does not say which script made it, so it is treated as this type is.
const TYPE_OF_FILES: MapType = MapType::Continents;

/// The case, and the settings as they take effect. `file` is the map that `map.file` names.
pub fn resolve(
    settings: &Settings,
    file: Option<Arc<MapFile>>,
    rules: &Rules,
    rules_name: &str,
) -> (Case, Settings) {
    let map = &settings.map;
    let source = match file {
        Some(file) => MapSource::File { file, keeps_resources: map.keep_resources },
        None => MapSource::Generated(terrain_options(settings)),
    };
    let options = options(settings, &source);
    let mut case = Case {
        constants: Arc::clone(&settings.constants),
        resources: Arc::clone(&settings.resources),
        options,
        starts: map.place_starts.then(|| start_options(map, &source, options.size)),
        source,
        rules_name: rules_name.to_owned(),
        caveat: rules.set.caveat.clone(),
        warnings: Vec::new(),
    };
    case.warnings = warnings(map, &case);
    let effective = Settings { map: effective(map, &case), ..settings.clone() };
    (case, effective)
}

fn terrain_options(settings: &Settings) -> TerrainOptions {
    let map = &settings.map;
    let standard = TerrainOptions::standard(map.kind.unwrap_or(MapType::Pangaea));
    let (usual_width, usual_height) = map.size.unwrap_or(standard.size).dimensions();
    let width = map.width.map_or(usual_width, |width| width.0 as usize);
    let height = map.height.map_or(usual_height, |height| height.0 as usize);
    let size = map.size.unwrap_or(Size::nearest(width * height));
    TerrainOptions {
        map_type: standard.map_type,
        size,
        width,
        height,
        continents: map.continents.map_or(size.continents(), |count| count.0 as usize),
        sea_level: map.sea_level.unwrap_or(standard.sea_level),
        world_age: map.world_age.unwrap_or(standard.world_age),
        temperature: map.temperature.unwrap_or(standard.temperature),
        rainfall: map.rainfall.unwrap_or(standard.rainfall),
        expansion_features: settings.constants.expansion_features,
    }
}

fn map_type(source: &MapSource) -> MapType {
    match source {
        MapSource::Generated(terrain) => terrain.map_type,
        MapSource::File { .. } => TYPE_OF_FILES,
    }
}

fn options(settings: &Settings, source: &MapSource) -> Options {
    let Settings { map, constants, resources, .. } = settings;
    let size = match source {
        MapSource::Generated(terrain) => terrain.size,
        MapSource::File { file, .. } => map.size.unwrap_or(file.size),
    };
    let usual_richness = recipe(map_type(source)).sea_richness;
    let sea_richness = map.sea_richness.map_or(usual_richness, |richness| richness.0 as usize);
    let usual_bonus = if sea_richness == 1 && constants.inland_sea_differs { 1.0 } else { 1.25 };
    // An author who placed maize or honey plays with them.
    let is_later = |name: &String| resources.get(name).is_some_and(|resource| resource.later_dlc);
    let keeps_later = source.keeps_resources()
        && source.file().is_some_and(|file| file.resources.values().any(is_later));
    Options {
        abundance: map.abundance.unwrap_or(Abundance::Standard),
        starts: map.starts.unwrap_or(Starts::Standard),
        size,
        sea_richness,
        sea_bonus: map.sea_bonus.map_or(usual_bonus, |bonus| bonus.0),
        dlc: map.dlc || keeps_later,
    }
}

/// An author who placed civilizations has placed every player. One who placed only city-states
/// leaves the civilizations to the script.
fn start_options(map: &MapSettings, source: &MapSource, size: Size) -> StartOptions {
    let has_authors = |player| source.file().is_some_and(|file| file.starts_for(player) > 0);
    let civilizations = map.civilizations.map_or(size.civilizations(), |count| count.0 as usize);
    let city_states = map.city_states.map_or(size.city_states(), |count| count.0 as usize);
    let has_any = has_authors(Player::Civilization) || has_authors(Player::CityState);
    StartOptions {
        civilizations: if has_authors(Player::Civilization) { 0 } else { civilizations },
        city_states: if has_any { 0 } else { city_states },
        limits: recipe(map_type(source)).starts,
        adjusts_resources: !source.keeps_resources(),
    }
}

fn effective(map: &MapSettings, case: &Case) -> MapSettings {
    let options = case.options;
    let mut map = MapSettings {
        size: Some(options.size),
        abundance: Some(options.abundance),
        starts: Some(options.starts),
        sea_richness: Some(Whole(options.sea_richness as i32)),
        sea_bonus: Some(Real(options.sea_bonus)),
        dlc: options.dlc,
        ..map.clone()
    };
    if let Some(starts) = case.starts
        && starts.civilizations > 0
    {
        map.civilizations = Some(Whole(starts.civilizations as i32));
        map.city_states = map.city_states.or(Some(Whole(starts.city_states as i32)));
    }
    if let MapSource::Generated(terrain) = case.source {
        map.kind = Some(terrain.map_type);
        map.sea_level = Some(terrain.sea_level);
        map.world_age = Some(terrain.world_age);
        map.temperature = Some(terrain.temperature);
        map.rainfall = Some(terrain.rainfall);
        map.width = Some(Whole(terrain.width as i32));
        map.height = Some(Whole(terrain.height as i32));
        map.continents = Some(Whole(terrain.continents as i32));
    }
    map
}
