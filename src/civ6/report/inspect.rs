//! `spawnstat inspect` of a `.Civ6Map`: its terrain, and what its author gave each start.

use std::path::Path;

use serde_json::{Map as Object, Value, json};

use crate::civ6::map::{AuthorsStart, Census, MAX_MAP_BYTES, MapFile, STATISTICS};
use crate::civ6::rules::{Resources, Rules};
use crate::civ6::sqlite::LOG_SUFFIX;
use crate::civ6::vocabulary::{Class, Player};
use crate::civ6::warning::{MOST_CONTINENTS_SERVED, Warning};
use crate::input::{FileCache, InputError, Loader, Node, Origin, Result, read_file};

/// All that a city can work.
const RADIUS: usize = 3;
/// The strategics that a civilization needs before it can settle far away.
const EARLY_STRATEGICS: [&str; 2] = ["horses", "iron"];

/// The map's facts, and warnings about it under the game's own rules.
pub fn inspect(path: &Path) -> Result<(Value, Vec<String>)> {
    let origin = Origin::file(path);
    let read = |path: &Path| read_file(path, MAX_MAP_BYTES).map_err(InputError::new);
    let mut log_path = path.as_os_str().to_owned();
    log_path.push(LOG_SUFFIX);
    let log = Path::new(&log_path).exists().then(|| read(log_path.as_ref())).transpose()?;
    let file = MapFile::parse(&read(path)?, log.as_deref(), &origin)?;
    let rules = Rules::load(&Node::empty_table(&origin), &Loader::new(&FileCache::default()))?;
    let known = &rules.set.resources;

    let mut warnings = file.warnings();
    let continents = file.map.continents.len();
    if continents > MOST_CONTINENTS_SERVED {
        warnings.push(Warning::TooManyContinents { continents });
    }
    let mut facts = terrain_facts(&file);
    facts["starts"] = start_facts(&file, known);
    if !file.starts.is_empty() {
        warnings.extend(file.unknown_resources(|name| known.contains_key(name)));
        if file.resources.is_empty() {
            warnings.push(Warning::StartsWithoutResources);
        }
    }
    Ok((facts, warnings.iter().map(ToString::to_string).collect()))
}

fn terrain_facts(file: &MapFile) -> Value {
    let map = &file.map;
    let census = Census::take(map);
    let sizes = map
        .continents
        .iter()
        .zip(&census.continents)
        .map(|(name, tiles)| (name.clone(), json!(tiles)));
    let mut facts = json!({
        "width": map.grid.width,
        "height": map.grid.height,
        "wrap_x": map.grid.wraps,
        "size": file.size,
        "continents": map.continents.len(),
        "continent_sizes": sizes.collect::<Object<_, _>>(),
        "land_without_continent": file.land_without_continent(),
        "own_resources": file.resources.len(),
        "river_tiles": map.tiles().iter().filter(|plot| plot.is_river).count(),
    });
    for ((name, unit, _), value) in STATISTICS.into_iter().zip(census.statistics) {
        facts[name] = match value {
            None => Value::Null,
            Some(percent) if unit == "percent" => json!((percent * 100.0).round() / 100.0),
            Some(whole) => json!(whole as u64),
        };
    }
    facts
}

/// The author's resources of one class near a start: a name for each tile, in alphabetical order.
fn near<'a>(
    file: &'a MapFile,
    known: &Resources,
    start: &AuthorsStart,
    class: Class,
) -> Vec<&'a str> {
    let mut names = Vec::new();
    file.map.grid.visit_disc(start.tile, RADIUS, |stretch| {
        names.extend(file.resources.range(stretch).map(|(_, name)| name.as_str()));
    });
    names.retain(|&name| known.get(name).is_some_and(|resource| resource.class == class));
    names.sort_unstable();
    names
}

/// A start is short of luxuries if it has none, and of a strategic that it lacks if that is needed
/// early or if most civilizations have it. Civilizations come first.
fn start_facts(file: &MapFile, known: &Resources) -> Value {
    let of = |player: Player| file.starts.iter().filter(move |start| start.player == player);
    let civilizations: Vec<_> =
        of(Player::Civilization).map(|start| near(file, known, start, Class::Strategic)).collect();
    let is_expected = |name: &&str| {
        let with_it = civilizations.iter().filter(|strategics| strategics.contains(name)).count();
        EARLY_STRATEGICS.contains(name) || 2 * with_it > civilizations.len()
    };
    let expected: Vec<&str> = known.keys().map(String::as_str).filter(is_expected).collect();
    let facts = |start: &AuthorsStart| {
        let luxuries = near(file, known, start, Class::Luxury);
        let strategics = near(file, known, start, Class::Strategic);
        let mut short_of = Vec::from_iter(luxuries.is_empty().then_some("luxuries"));
        short_of.extend(expected.iter().filter(|name| !strategics.contains(name)));
        let (x, y) = file.map.grid.position(start.tile);
        json!({
            "start": start.name,
            "player": start.player.name(),
            "x": x,
            "y": y,
            "luxuries": luxuries,
            "strategics": strategics,
            "short_of": short_of,
        })
    };
    of(Player::Civilization).chain(of(Player::CityState)).map(facts).collect()
}
