//! Decides every default, and notes the settings that have no effect.

use std::sync::Arc;

use super::settings::{MapSettings, Settings};
use crate::civ6::case::{Case, MapSource};
use crate::civ6::generate::{Recipe, Style};
use crate::civ6::map::{MOST_CONTINENTS_SERVED, MapFile};
use crate::civ6::place::{Options, Plan, Realm};
use crate::civ6::rules::{Constants, Rules};
use crate::civ6::vocabulary::{Abundance, Class, MapType, SeaLevel, Size, Starts};
use crate::civ6::warning::Warning;
use crate::input::{Real, Whole};

/// A file does not say which script made it; most of the game's scripts use this.
const FILE_SEA_RICHNESS: usize = 3;

/// The case, and the settings as they take effect. `file` is the map that `map.file` names.
pub fn resolve(
    settings: &Settings,
    file: Option<Arc<MapFile>>,
    rules: &Rules,
    rules_name: &str,
) -> (Case, Settings) {
    let Settings { map, constants, resources, .. } = settings;
    let source = match file {
        Some(file) => MapSource::File(file),
        None => MapSource::Generated(recipe(map, constants)),
    };
    let options = options(map, constants, &source);
    let plan = Plan::new(constants, resources, options);

    let mut warnings = source_warnings(map, &source);
    if map.dlc && !plan.resources.iter().any(|(_, resource)| resource.later_dlc) {
        warnings.push(Warning::NoLaterResources);
    }
    warnings.extend(shortages(&plan, &source));

    let effective = Settings { map: effective(map, &source, &options), ..settings.clone() };
    let case = Case {
        plan,
        source,
        rules_name: rules_name.to_owned(),
        caveat: rules.set.caveat.clone(),
        warnings,
    };
    (case, effective)
}

fn recipe(map: &MapSettings, constants: &Constants) -> Recipe {
    let (usual_width, usual_height) = map.size.unwrap_or(Size::Standard).dimensions();
    let width = map.width.map_or(usual_width, |width| width.0 as usize);
    let height = map.height.map_or(usual_height, |height| height.0 as usize);
    let size = map.size.unwrap_or(Size::nearest(width * height));
    Recipe {
        kind: map.kind.unwrap_or(MapType::Pangaea),
        size,
        sea_level: map.sea_level.unwrap_or(SeaLevel::Normal),
        width,
        height,
        continents: map.continents.map_or(size.continents(), |count| count.0 as usize),
        expansion_features: constants.expansion_features,
    }
}

fn options(map: &MapSettings, constants: &Constants, source: &MapSource) -> Options {
    let (size, usual_richness) = match source {
        MapSource::File(file) => (map.size.unwrap_or(file.size), FILE_SEA_RICHNESS),
        MapSource::Generated(recipe) => (recipe.size, Style::of(recipe.kind).sea_richness as usize),
    };
    let sea_richness = map.sea_richness.map_or(usual_richness, |richness| richness.0 as usize);
    let usual_bonus = if sea_richness == 1 && constants.inland_sea_differs { 1.0 } else { 1.25 };
    Options {
        abundance: map.abundance.unwrap_or(Abundance::Standard),
        starts: map.starts.unwrap_or(Starts::Standard),
        size,
        sea_richness,
        sea_bonus: map.sea_bonus.map_or(usual_bonus, |bonus| bonus.0),
        dlc: map.dlc,
    }
}

fn effective(map: &MapSettings, source: &MapSource, options: &Options) -> MapSettings {
    let map = MapSettings {
        size: Some(options.size),
        abundance: Some(options.abundance),
        starts: Some(options.starts),
        sea_richness: Some(Whole(options.sea_richness as i32)),
        sea_bonus: Some(Real(options.sea_bonus)),
        ..map.clone()
    };
    match source {
        MapSource::File(_) => map,
        MapSource::Generated(recipe) => MapSettings {
            kind: Some(recipe.kind),
            sea_level: Some(recipe.sea_level),
            width: Some(Whole(recipe.width as i32)),
            height: Some(Whole(recipe.height as i32)),
            continents: Some(Whole(recipe.continents as i32)),
            ..map
        },
    }
}

fn source_warnings(map: &MapSettings, source: &MapSource) -> Vec<Warning> {
    let mut warnings = Vec::new();
    match source {
        MapSource::File(file) => {
            let terrain_keys = [
                ("type", map.kind.is_some()),
                ("sea_level", map.sea_level.is_some()),
                ("width", map.width.is_some()),
                ("height", map.height.is_some()),
                ("continents", map.continents.is_some()),
            ];
            let given = terrain_keys.into_iter().filter(|&(_, is_given)| is_given);
            warnings.extend(given.map(|(key, _)| Warning::FileOverrides { key }));
            warnings.extend(file.land_without_continent_warning());
        }
        MapSource::Generated(recipe) => {
            let has_sea_level = !matches!(recipe.kind, MapType::InlandSea | MapType::SevenSeas);
            if !has_sea_level && recipe.sea_level != SeaLevel::Normal {
                warnings.push(Warning::NoSuchOption { key: "sea_level", map_type: recipe.kind });
            }
        }
    }
    warnings
}

/// What runs out on a map with many continents.
fn shortages(plan: &Plan, source: &MapSource) -> Vec<Warning> {
    let continents = match source {
        MapSource::File(file) => file.map.continents.len(),
        MapSource::Generated(recipe) => recipe.continents,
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
