//! Nothing that a table can show is left without a label in each language.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::*;

fn labels(file: &str) -> BTreeSet<String> {
    let rows = records(format!("{ROOT}/src/tables/data/{file}.csv"));
    for row in &rows {
        let blanks =
            ["en", "zh-hans", "zh-hant"].map(|language| row[language].matches("{}").count());
        assert!(row.values().all(|text| !text.is_empty()) && blanks == [blanks[0]; 3], "{row:?}");
    }
    rows.into_iter().map(|row| row["key"].clone()).collect()
}

#[test]
fn every_key_and_word_of_a_scenario_has_a_label() {
    const SETTINGS: [&str; 5] =
        ["WorldSettings", "PlayerSettings", "TerrainSettings", "Enemies", "MapSettings"];
    let schema: Value = serde_json::from_str(&Scratch::new().ok("schema").out).unwrap();
    let definitions = schema["definitions"].as_object().unwrap();
    let known = &labels("keys") | &labels("values");
    let mut wanted = Vec::new();
    for settings in SETTINGS {
        for (key, property) in definitions[settings]["properties"].as_object().unwrap() {
            wanted.push(format!("key:{key}"));
            let text = property.to_string();
            for name in
                text.split("#/definitions/").skip(1).filter_map(|rest| rest.split('"').next())
            {
                let variants = definitions[name]["oneOf"].as_array().into_iter().flatten();
                for variant in variants.chain([&definitions[name]]) {
                    let words = variant["enum"].as_array().into_iter().flatten();
                    let words = words.chain([&variant["const"]]).filter_map(Value::as_str);
                    wanted.extend(words.map(str::to_owned));
                }
            }
        }
    }
    assert!(wanted.len() > 150, "{wanted:?}");
    wanted.retain(|label| !known.contains(label));
    assert!(wanted.is_empty(), "no label for {wanted:?}");
}

#[test]
fn every_metric_and_subject_has_a_label() {
    let known = &labels("metrics") | &labels("phrases");
    let resources = records(format!("{ROOT}/src/tables/data/resources-zh-hant.csv"));
    let farm = terraria(
        "run.replicates = 2\ndrop = [{ name = 'Shackle', enemies = ['Zombie'], chance = 1 }]",
    );
    let map = civ6("run.replicates = 2\nmap = { size = 'duel', place_starts = true }");
    let mut missing = BTreeSet::new();
    for row in farm.rows().chain(map.rows()) {
        let is_name = row.subject.starts_with(char::is_uppercase)
            || resources.iter().any(|resource| resource["name"] == row.subject);
        let subjects = [row.metric, "subject"].map(|of| format!("{of}:{}", row.subject));
        if !is_name && !subjects.iter().any(|label| known.contains(label)) {
            missing.insert(subjects[0].clone());
        }
        missing
            .extend(Some(format!("metric:{}", row.metric)).filter(|label| !known.contains(label)));
    }
    assert!(missing.is_empty(), "no label for {missing:?}");
}
