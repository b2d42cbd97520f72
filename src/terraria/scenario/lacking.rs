//! Refuses what a scenario switches on and its version of the game does not have.

use super::player::player_key;
use super::settings::{PlayerSettings, Settings};
use crate::input::{Node, Result};
use crate::terraria::conditions::{Meaning, WorldWord};
use crate::terraria::game::Difficulty;
use crate::terraria::rule_set::Rules;

/// What a save brings is dropped silently instead; this is only for the scenario's own keys.
pub fn refuse_what_rules_lack(
    settings: &Settings,
    rules: &Rules,
    rules_name: &str,
    document: &Node,
) -> Result<()> {
    for &lacked in &rules.version.lacks {
        if let Some((key, word)) = key_that_sets(lacked, settings, document) {
            return Err(document.error_at(
                &key,
                format!("`{word}` does not exist under the rules `{rules_name}`"),
            ));
        }
    }
    Ok(())
}

/// The key that switches a word on, if one does, and that word.
fn key_that_sets(
    meaning: Meaning,
    settings: &Settings,
    document: &Node,
) -> Option<(String, String)> {
    let world = &settings.world;
    let of_world = |key: &str, is_set: bool, word: &dyn ToString| {
        is_set.then(|| (format!("world.{key}"), word.to_string()))
    };
    let of_player = |key: &str, is_set: &dyn Fn(&PlayerSettings) -> bool, word: &dyn ToString| {
        Some((
            player_key(document, settings.player.iter().position(is_set)?, key),
            word.to_string(),
        ))
    };
    match meaning {
        Meaning::World(word @ WorldWord::Journey) => {
            of_world("difficulty", world.difficulty == Some(Difficulty::Journey), &word)
        }
        Meaning::World(word @ WorldWord::Master) => {
            of_world("difficulty", world.difficulty == Some(Difficulty::Master), &word)
        }
        Meaning::World(word @ WorldWord::ForTheWorthy) => {
            of_world("for_the_worthy", world.for_the_worthy == Some(true), &word)
        }
        Meaning::Event(event) => of_world("events", has(&world.events, event), &event),
        Meaning::Biome(biome) => of_player("biomes", &|player| has(&player.biomes, biome), &biome),
        Meaning::Effect(effect) => {
            of_player("effects", &|player| has(&player.effects, effect), &effect)
        }
        _ => None,
    }
}

fn has<T: PartialEq>(list: &Option<Vec<T>>, wanted: T) -> bool {
    list.as_ref().is_some_and(|list| list.contains(&wanted))
}
