//! Keys that are given but cannot affect the result.

use super::settings::{PlayerSettings, Settings, TerrainSettings};
use crate::terraria::choice::Catalogue;
use crate::terraria::game::{Biome, Pools, Preset, Weather};

/// `settings` must be as written, before any default is filled in.
pub fn warnings(settings: &Settings, catalogue: &Catalogue) -> Vec<String> {
    let terrain = &settings.terrain;
    let mut warnings = overridden(
        "terrain",
        &[
            ("world", terrain.world.is_some()),
            ("grid", terrain.grid.is_some()),
            ("preset", terrain.preset.is_some()),
        ],
    );
    warnings.extend(for_other_terrain(terrain));
    warnings.extend(settings.player.iter().flat_map(position));
    let in_sandstorm = |player: &PlayerSettings| {
        player.biomes.iter().flatten().any(|&biome| biome == Biome::Sandstorm)
    };
    if settings.world.weather == Some(Weather::Sandstorm)
        && terrain.world.is_none()
        && !settings.player.iter().any(in_sandstorm)
    {
        warnings.push("A sandstorm in `world.weather` blows only in a save file's deserts; add `sandstorm` to `player.biomes`.".to_owned());
    }
    warnings.extend(enemies(settings, catalogue));
    warnings.sort();
    warnings.dedup();
    warnings
}

/// Of several `ways` to say one thing, the first that is given counts.
fn overridden(table: &str, ways: &[(&str, bool)]) -> Vec<String> {
    let mut given = ways.iter().filter(|(_, is_given)| *is_given).map(|(key, _)| key);
    let Some(used) = given.next() else { return Vec::new() };
    given.map(|unused| format!("`{table}.{used}` overrides `{table}.{unused}`.")).collect()
}

fn position(player: &PlayerSettings) -> Vec<String> {
    let column = [("x", player.x.is_some()), ("compass", player.compass.is_some())];
    let row = [
        ("y", player.y.is_some()),
        ("depth", player.depth.is_some()),
        ("layer", player.layer.is_some()),
    ];
    [overridden("player", &column), overridden("player", &row)].concat()
}

fn for_other_terrain(terrain: &TerrainSettings) -> impl Iterator<Item = String> {
    let is_saved = terrain.world.is_some();
    let is_grid = !is_saved && terrain.grid.is_some();
    let preset = terrain.preset.filter(|_| !is_saved && !is_grid).unwrap_or(Preset::Flat);
    let keys = [
        ("ground", terrain.ground.is_some() && is_saved, "terrain without a save file"),
        ("wall", terrain.wall.is_some() && is_saved, "terrain without a save file"),
        ("legend", !terrain.legend.is_empty() && !is_grid, "a grid"),
        ("amplitude", terrain.amplitude.is_some() && preset != Preset::Hills, "hills"),
        ("openness", terrain.openness.is_some() && preset != Preset::Caves, "caves"),
        (
            "feature_size",
            terrain.feature_size.is_some() && preset == Preset::Flat,
            "hills and caves",
        ),
    ];
    keys.into_iter().filter(|&(_, is_futile, _)| is_futile).map(|(key, _, purpose)| {
        format!("`terrain.{key}` cannot affect the result: it is for {purpose}.")
    })
}

fn enemies(settings: &Settings, catalogue: &Catalogue) -> Vec<String> {
    let names_enemies = settings.enemy.len() + settings.pool.len() + settings.drop.len() > 0;
    if names_enemies && settings.enemies.pools == Some(Pools::None) {
        return vec!["With `pools = \"none\"` no enemy has a name, so [enemy], [pool] and [[drop]] have nothing to work on.".to_owned()];
    }
    let is_stranded =
        |name: &&String| catalogue.find(name).is_ok_and(|id| !catalogue.is_pooled(id));
    let warning = |name: &String| {
        format!(
            "The enemy `{name}` is in no pool, so it never spawns; check its spelling, or add a [pool]."
        )
    };
    settings.enemy.keys().filter(is_stranded).map(warning).collect()
}
