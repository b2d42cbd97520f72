//! Varied keys and their values as they were understood, so that `Blood Moon` and `blood-moon` give
//! the same results.

use serde_json::Value;

use crate::input::{key_parts, same_word};

/// The usual spelling of a dotted key, and its value.
pub fn look_up<'a>(settings: &'a Value, key: &str) -> Option<(String, &'a Value)> {
    let (mut value, mut spelling) = (settings, Vec::new());
    for part in key_parts(key) {
        if let Value::Array(items) = value {
            let number = part.parse::<usize>().ok();
            value = items.get(number.unwrap_or(1).checked_sub(1)?)?;
            if number.is_some() {
                spelling.push(part);
                continue;
            }
        }
        let table = value.as_object()?;
        let is_it =
            |(name, entry): &(&String, &Value)| same_word(name, part) || entry["name_zh"] == part;
        let (name, entry) = table.get_key_value(part).or_else(|| table.iter().find(is_it))?;
        spelling.push(name);
        value = entry;
    }
    Some((spelling.join("."), value))
}

/// As a cell of a `cases` table would spell it.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(" "),
        Value::Object(table) => {
            let given = table
                .iter()
                .map(|(key, value)| (key, text(value)))
                .filter(|(_, text)| !text.is_empty());
            format!(
                "{{{}}}",
                given.map(|(key, text)| format!("{key}={text}")).collect::<Vec<_>>().join(" ")
            )
        }
        other => other.to_string(),
    }
}

/// As a case's id spells it: in one word.
pub fn in_id(value: &Value) -> String {
    match value {
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join("+"),
        other => text(other),
    }
}

/// Every dotted key.
pub fn keys(settings: &Value) -> Vec<String> {
    match settings {
        Value::Array(items) => items.first().map(keys).unwrap_or_default(),
        Value::Object(table) => {
            let below = |(name, value): (&String, &Value)| {
                keys(value)
                    .iter()
                    .map(|key| format!("{name}.{key}"))
                    .chain([name.clone()])
                    .collect::<Vec<_>>()
            };
            table.iter().flat_map(below).collect()
        }
        _ => Vec::new(),
    }
}
