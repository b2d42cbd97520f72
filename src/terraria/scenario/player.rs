//! Putting a player in the world: the position, and what a save file has around it.

use super::settings::PlayerSettings;
use crate::input::{Node, Result, Value, Whole};
use crate::terraria::conditions::Condition;
use crate::terraria::game::{Biome, Layer, Player, Scope, World};
use crate::terraria::rule_set::Rules;
use crate::terraria::terrain::{Landscape, SavedWorld, is_buried, nearest_foothold, survey};

/// How a warning begins if it would not hold somewhere else in the world.
pub const ABOUT_A_POSITION: &str = "The player at";

/// The dotted key of a player's setting, numbered when there are several players.
pub fn player_key(document: &Node, index: usize, key: &str) -> String {
    match document.child("player") {
        Some(Node { value: Value::List(_), .. }) => format!("player.{}.{key}", index + 1),
        _ => format!("player.{key}"),
    }
}

/// Fills the defaults into `settings`.
pub fn resolve_player(
    index: usize,
    settings: &mut PlayerSettings,
    world: &World,
    saved: Option<&SavedWorld>,
    rules: &Rules,
    document: &Node,
    warnings: &mut Vec<String>,
) -> Result<Player> {
    let spawn =
        saved.map(|saved| (saved.header.spawn.0 - 1, saved.header.spawn.1 - Player::HEIGHT));
    let (default_x, default_y) =
        spawn.unwrap_or((2000 * world.width / 6400, world.row_of(Layer::Surface)));
    let column = [
        ("x", settings.x.map(|x| x.0)),
        ("compass", settings.compass.map(|compass| compass.column(world.width))),
    ];
    let row = [
        ("y", settings.y.map(|y| y.0)),
        ("depth", settings.depth.map(|depth| depth.row(world.surface))),
        ("layer", settings.layer.map(|layer| world.row_of(layer))),
    ];
    let coordinate = |ways: &[(&str, Option<i32>)], default: i32, end: i32, what: &str| {
        let (key, value) = ways
            .iter()
            .find_map(|&(key, value)| Some((key, value?)))
            .unwrap_or((ways[0].0, default));
        if (0..end).contains(&value) {
            Ok(value)
        } else {
            Err(document.error_at(
                &player_key(document, index, key),
                format!("{what} {value} is out of range: this world's run from 0 to {}", end - 1),
            ))
        }
    };
    let mut player = Player::at(
        coordinate(&column, default_x, world.width, "column")?,
        coordinate(&row, default_y, world.height, "row")?,
    );
    (settings.x, settings.y) = (Some(Whole(player.x)), Some(Whole(player.y)));
    (player.scope, player.idle, player.half_block) =
        (*settings.scope.get_or_insert(Scope::None), settings.idle, settings.half_block);
    let Some(saved) = saved else { return Ok(overridden(player, settings)) };
    let land = Landscape::of_world(&saved.map);
    let who = format!("{ABOUT_A_POSITION} x = {}, y = {}", player.x, player.y);
    if is_buried(&land, player.x, player.y) {
        let advice = match nearest_foothold(&land, world, player.x, player.y) {
            Some((x, y)) => format!("the nearest place to stand is x = {x}, y = {y}"),
            None => "there is no place to stand nearby".to_owned(),
        };
        warnings.push(format!("{who} is inside solid rock; {advice}."));
    }
    let found = surveyed(player, world, saved, rules);
    let player = overridden(found.clone(), settings);
    warnings.extend(found.effects.iter().filter(|&&effect| !player.has(effect)).map(|effect| {
        format!("{who} is near a placed `{effect}`, which does not count, because `player.effects` leaves it out.")
    }));
    Ok(player)
}

/// The player with the biomes, placed effects and town NPCs found round them.
pub fn surveyed(mut player: Player, world: &World, saved: &SavedWorld, rules: &Rules) -> Player {
    const TOWN_PIXELS: (i32, i32) = (1920, 1080);
    (player.biomes, player.effects) = survey(&Landscape::of_world(&saved.map), world, &player);
    player.biomes.retain(|&biome| !rules.version.lacks.contains(&Condition::Biome(biome)));
    player.effects.retain(|&effect| !rules.version.lacks.contains(&Condition::Effect(effect)));
    player.town_npcs =
        saved.town_npcs().filter(|&npc| player.is_within(TOWN_PIXELS, npc)).count() as u32;
    player
}

/// The scenario's own word beats what was found.
pub fn overridden(player: Player, settings: &mut PlayerSettings) -> Player {
    Player {
        biomes: settings
            .biomes
            .get_or_insert(player.biomes)
            .iter()
            .copied()
            .filter(|&biome| biome != Biome::Forest)
            .collect(),
        effects: settings.effects.get_or_insert(player.effects).clone(),
        town_npcs: settings.town_npcs.get_or_insert(Whole(player.town_npcs as i32)).0 as u32,
        ..player
    }
}
