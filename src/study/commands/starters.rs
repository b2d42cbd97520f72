//! Things to start from: scenarios and rule sets.

use crate::input::{Word, same_word, unknown};
use crate::study::error::Error;
use crate::study::game::Game;

/// A commented scenario to begin with.
pub fn starter(game: Game) -> &'static str {
    match game {
        Game::Terraria => include_str!("../starters/terraria.toml"),
        Game::Civ6 => include_str!("../starters/civ6.toml"),
    }
}

/// The text of a built-in rule set; without a name, the list of them.
pub fn rule_set(name: Option<&str>) -> Result<String, Error> {
    let all = || {
        Game::ALL
            .iter()
            .flat_map(|game| game.rule_sets().iter().map(move |&(name, text)| (game, name, text)))
    };
    let Some(wanted) = name else {
        return Ok(all().map(|(game, name, _)| format!("{name} ({game})\n")).collect());
    };
    let found = all().find(|(_, name, _)| same_word(name, wanted));
    found
        .map(|(.., text)| text.to_owned())
        .ok_or_else(|| Error::input(unknown("rule set", wanted, all().map(|(_, name, _)| name))))
}
