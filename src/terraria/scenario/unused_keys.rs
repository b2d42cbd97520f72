//! Keys that are given but cannot have the effect that they seem to.

use std::collections::HashSet;
use std::fmt::Display;

use super::settings::{PlayerSettings, Settings};
use crate::terraria::choice::{ChoiceTable, Gives, Row};
use crate::terraria::game::{
    Biome, EnemyId, Event, Player, Pools, Preset, Progress, Weather, World,
};
use crate::terraria::warning::Warning;

pub fn unused_keys(settings: &Settings, world: &World, choice: &ChoiceTable) -> Vec<Warning> {
    let terrain = &settings.terrain;
    let sources = [
        ("world", terrain.world.is_some()),
        ("grid", terrain.grid.is_some()),
        ("preset", terrain.preset.is_some()),
    ];
    let mut warnings = overridden("terrain", &sources);
    warnings.extend(for_another_purpose(settings, world));
    warnings.extend(settings.player.iter().flat_map(overridden_position));
    let in_sandstorm = |player: &PlayerSettings| {
        player.biomes.iter().flatten().any(|&biome| biome == Biome::Sandstorm)
    };
    if settings.world.weather == Some(Weather::Sandstorm)
        && terrain.world.is_none()
        && !settings.player.iter().any(in_sandstorm)
    {
        warnings.push(Warning::SandstormWithoutDesert);
    }
    warnings.extend(unused_enemies(settings, choice));
    warnings.sort();
    warnings.dedup();
    warnings
}

/// Of several `ways` to say one thing, the first that is given counts.
fn overridden(table: &'static str, ways: &[(&'static str, bool)]) -> Vec<Warning> {
    let mut given = ways.iter().filter(|(_, is_given)| *is_given).map(|&(key, _)| key);
    let Some(used) = given.next() else { return Vec::new() };
    given.map(|unused| Warning::Overridden { table, used, unused }).collect()
}

fn overridden_position(player: &PlayerSettings) -> Vec<Warning> {
    let column = [("x", player.x.is_some()), ("compass", player.compass.is_some())];
    let row = [
        ("y", player.y.is_some()),
        ("depth", player.depth.is_some()),
        ("layer", player.layer.is_some()),
    ];
    [overridden("player", &column), overridden("player", &row)].concat()
}

fn for_another_purpose(
    settings: &Settings,
    world: &World,
) -> impl Iterator<Item = Warning> + use<> {
    let terrain = &settings.terrain;
    let is_saved = terrain.world.is_some();
    let is_grid = !is_saved && terrain.grid.is_some();
    let preset = terrain.preset.filter(|_| !is_saved && !is_grid).unwrap_or(Preset::Flat);
    let keys = [
        ("terrain.ground", terrain.ground.is_some() && is_saved, "terrain without a save file"),
        ("terrain.wall", terrain.wall.is_some() && is_saved, "terrain without a save file"),
        ("terrain.legend", !terrain.legend.is_empty() && !is_grid, "a grid"),
        ("terrain.amplitude", terrain.amplitude.is_some() && preset != Preset::Hills, "hills"),
        ("terrain.openness", terrain.openness.is_some() && preset != Preset::Caves, "caves"),
        (
            "terrain.feature_size",
            terrain.feature_size.is_some() && preset == Preset::Flat,
            "hills and caves",
        ),
        ("world.as_saved", settings.world.as_saved && !is_saved, "a save file in `terrain.world`"),
        ("world.wave", world.wave > 1 && !world.has_moon_event(), "a Pumpkin or Frost Moon"),
    ];
    keys.into_iter()
        .filter(|&(_, is_unused, _)| is_unused)
        .map(|(key, _, purpose)| Warning::UnusedKey { key, purpose })
}

fn unused_enemies(settings: &Settings, choice: &ChoiceTable) -> Vec<Warning> {
    if settings.enemies.pools == Some(Pools::None) {
        let named = settings.enemy.len()
            + settings.pool.len()
            + settings.drop.len()
            + settings.choice.len();
        return if named > 0 || settings.choice_table.is_some() {
            vec![Warning::NamesAreOff]
        } else {
            Vec::new()
        };
    }
    if settings.enemy.is_empty() {
        return Vec::new();
    }
    let given_enemy =
        |gives| if let Gives::Npc(id) = gives { Some(choice.npcs.get(id).enemy) } else { None };
    let given: HashSet<EnemyId> =
        choice.rows().flat_map(Row::targets).filter_map(given_enemy).collect();
    // One that the game knows may simply belong to another version.
    let is_stranded = |name: &&String| {
        let npc = choice.npcs.lookup(name).map(|id| choice.npcs.get(id));
        npc.is_some_and(|npc| npc.game_id.is_none() && !given.contains(&npc.enemy))
    };
    settings.enemy.keys().filter(is_stranded).cloned().map(Warning::EnemyInNoRow).collect()
}

/// States that the game cannot be in, and what is played in their place.
pub fn clashes(world: &World, players: &[Player]) -> Vec<Warning> {
    use Progress::{
        AllMechsDefeated, GolemDefeated, MartiansDefeated, MechDefeated, PlanteraDefeated,
    };
    let mut warnings = Vec::new();
    warnings.extend(only_the_first(&Event::NAMED_INVASIONS, &world.events));
    warnings.extend(only_the_first(&[Event::FrostMoon, Event::PumpkinMoon], &world.events));
    warnings.extend(
        players.iter().filter_map(|player| only_the_first(&Biome::NAMED_PILLARS, &player.biomes)),
    );
    let late = [GolemDefeated, MartiansDefeated, PlanteraDefeated, AllMechsDefeated, MechDefeated];
    if let Some(progress) =
        late.into_iter().find(|progress| !world.hardmode && world.progress.contains(progress))
    {
        warnings.push(Warning::NeedsHardmode(progress));
    }
    if world.has(Event::OldOnesArmy) {
        warnings.push(Warning::OldOnesArmy);
    }
    warnings.dedup();
    warnings
}

fn only_the_first<T: PartialEq + Display>(in_order: &[T], given: &[T]) -> Option<Warning> {
    let mut present = in_order.iter().filter(|word| given.contains(word)).map(T::to_string);
    let played = present.next()?;
    let ignored: Vec<String> = present.collect();
    (!ignored.is_empty()).then_some(Warning::OnlyOnePlayed { played, ignored })
}
