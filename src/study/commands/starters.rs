//! Things to start from: scenarios, rule sets and a JSON Schema.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use crate::input::{Word, same_word, unknown};
use crate::study::error::Error;
use crate::study::game::Game;
use crate::study::load::Common;
use crate::{civ6, terraria};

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

/// The schema of scenario files, from the types that read them.
pub fn schema() -> Value {
    fn properties<T: JsonSchema>(
        generator: &mut SchemaGenerator,
    ) -> serde_json::Map<String, Value> {
        T::json_schema(generator)
            .get("properties")
            .and_then(Value::as_object)
            .cloned()
            .unwrap_or_default()
    }
    let mut generator = SchemaSettings::draft07().into_generator();
    let mut all = properties::<Common>(&mut generator);
    all.extend(properties::<terraria::Settings>(&mut generator));
    all.extend(properties::<civ6::Settings>(&mut generator));
    all.insert("sweep".to_owned(), json!({ "type": "object", "description": "Dotted keys, each with a list of values or a range { from, to, step }. Every combination is a case." }));
    let mut definitions = generator.take_definitions(true);
    for (name, definition) in &mut definitions {
        let Some(definition) =
            definition.as_object_mut().filter(|definition| definition.contains_key("properties"))
        else {
            continue;
        };
        definition.insert("additionalProperties".to_owned(), false.into());
        // A scenario gives only its changes to these; the rule set has the rest.
        if ["Constants", "ByAbundance", "Resource"].contains(&name.as_str()) {
            definition.shift_remove("required");
        }
    }
    let only_for = |game: Game, other: Game| {
        let barred: serde_json::Map<String, Value> =
            other.keys().iter().map(|&key| (key.to_owned(), false.into())).collect();
        json!({ "if": { "properties": { "game": { "const": game } } }, "then": { "properties": barred } })
    };
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "spawnstat scenario",
        "type": "object",
        "required": ["game"],
        "additionalProperties": false,
        "properties": all,
        "allOf": [only_for(Game::Terraria, Game::Civ6), only_for(Game::Civ6, Game::Terraria)],
        "definitions": definitions,
    })
}
