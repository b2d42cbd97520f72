//! The JSON Schema of scenario files.

/// It is derived from the types that read scenarios, but by a test, since the code that derives it
/// would be a tenth of every build. `UPDATE_EXPECT=1 cargo test schema` rewrites the file.
pub const SCHEMA: &str = include_str!("../starters/schema.json");

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;
    use schemars::{JsonSchema, SchemaGenerator};
    use serde_json::{Value, json};

    use crate::study::game::Game;
    use crate::study::load::Common;
    use crate::{civ6, terraria};

    fn derived() -> Value {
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
            let Some(definition) = definition
                .as_object_mut()
                .filter(|definition| definition.contains_key("properties"))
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

    #[test]
    fn the_schema_is_that_of_the_types() {
        expect_test::expect_file!["../starters/schema.json"]
            .assert_eq(&format!("{:#}\n", derived()));
    }
}
