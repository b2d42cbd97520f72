//! Putting a player in the world: the position, and what a save file has around it.

use super::settings::PlayerSettings;
use crate::input::{Node, Real, Result, Value, Whole};
use crate::terraria::conditions::Meaning;
use crate::terraria::game::{Biome, Layer, Player, World};
use crate::terraria::rule_set::Rules;
use crate::terraria::terrain::{Landscape, SavedWorld, detect_biomes, is_buried, nearest_foothold};
use crate::terraria::warning::Warning;

/// The dotted key of a player's setting, numbered when there are several players.
pub fn player_key(document: &Node, index: usize, key: &str) -> String {
    match document.child("player") {
        Some(Node { value: Value::List(_), .. }) => format!("player.{}.{key}", index + 1),
        _ => format!("player.{key}"),
    }
}

/// `saved` comes with its tiles after any edits.
pub fn resolve_player(
    index: usize,
    settings: &PlayerSettings,
    world: &World,
    saved: Option<(&SavedWorld, &Landscape)>,
    rules: &Rules,
    document: &Node,
    warnings: &mut Vec<Warning>,
) -> Result<Player> {
    let (x, y) = position(index, settings, world, saved.map(|(saved, _)| saved), document)?;
    let usual = Player::at(x, y);
    let player = Player {
        scope: settings.scope.unwrap_or(usual.scope),
        idle: settings.idle,
        half_block: settings.half_block,
        luck: settings.luck.map_or(usual.luck, |luck| luck.0),
        max_life: settings.max_life.map_or(usual.max_life, |life| life.0),
        ..usual
    };
    let Some((saved, land)) = saved else { return Ok(with_overrides(player, settings)) };
    if is_buried(land, x, y) {
        warnings.push(Warning::PlayerInRock {
            at: (x, y),
            nearest_foothold: nearest_foothold(land, world, x, y),
        });
    }
    let found = with_detected(player, world, saved, land, rules);
    let player = with_overrides(found.clone(), settings);
    let left_out = found.effects.iter().filter(|&&effect| !player.has(effect));
    warnings.extend(left_out.map(|&effect| Warning::EffectLeftOut { at: (x, y), effect }));
    Ok(player)
}

/// Of the keys that can give a coordinate, the first that is written counts.
fn position(
    index: usize,
    settings: &PlayerSettings,
    world: &World,
    saved: Option<&SavedWorld>,
    document: &Node,
) -> Result<(i32, i32)> {
    let (usual_x, usual_y) = match saved {
        Some(saved) => (saved.header.spawn.0 - 1, saved.header.spawn.1 - Player::HEIGHT),
        None => (2000 * world.width / 6400, world.row_of(Layer::Surface)),
    };
    let column = [
        ("x", settings.x.map(|x| x.0)),
        ("compass", settings.compass.map(|compass| compass.column(world.width))),
    ];
    let row = [
        ("y", settings.y.map(|y| y.0)),
        ("depth", settings.depth.map(|depth| depth.row(world.surface))),
        ("layer", settings.layer.map(|layer| world.row_of(layer))),
    ];
    let coordinate = |ways: &[(&str, Option<i32>)], usual: i32, end: i32, what: &str| {
        let written = ways.iter().find_map(|&(key, value)| Some((key, value?)));
        let (key, value) = written.unwrap_or((ways[0].0, usual));
        if (0..end).contains(&value) {
            return Ok(value);
        }
        let cause =
            format!("{what} {value} is out of range: this world's run from 0 to {}", end - 1);
        Err(document.error_at(&player_key(document, index, key), cause))
    };
    Ok((
        coordinate(&column, usual_x, world.width, "column")?,
        coordinate(&row, usual_y, world.height, "row")?,
    ))
}

/// The player with the biomes, placed effects and town NPCs found round them. `land` is the
/// save after any edits.
pub fn with_detected(
    player: Player,
    world: &World,
    saved: &SavedWorld,
    land: &Landscape,
    rules: &Rules,
) -> Player {
    let (mut biomes, mut effects) = detect_biomes(land, world, &player, &rules.version.terrain);
    biomes.retain(|&biome| !rules.lacks(Meaning::Biome(biome)));
    effects.retain(|&effect| !rules.lacks(Meaning::Effect(effect)));
    let town_npcs = saved.town_npcs_near(&player, &rules.version.terrain);
    Player { biomes, effects, town_npcs, ..player }
}

/// The player with the scenario's biomes, effects and town NPCs, wherever it gives them.
pub fn with_overrides(player: Player, settings: &PlayerSettings) -> Player {
    let mut biomes = settings.biomes.clone().unwrap_or(player.biomes);
    // The forest is the lack of any other biome.
    biomes.retain(|&biome| biome != Biome::Forest);
    Player {
        biomes,
        effects: settings.effects.clone().unwrap_or(player.effects),
        town_npcs: settings.town_npcs.map_or(player.town_npcs, |count| count.0 as u32),
        ..player
    }
}

/// `written` with the values that `player` took for the keys left out.
pub fn effective_player(written: &PlayerSettings, player: &Player) -> PlayerSettings {
    PlayerSettings {
        x: Some(Whole(player.x)),
        y: Some(Whole(player.y)),
        biomes: written.biomes.clone().or_else(|| Some(player.biomes.clone())),
        effects: Some(player.effects.clone()),
        town_npcs: Some(Whole(player.town_npcs as i32)),
        scope: Some(player.scope),
        luck: Some(Real(player.luck)),
        max_life: Some(Whole(player.max_life)),
        ..written.clone()
    }
}
