//! The manual and the starters are true.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::world::{World, block};
use crate::support::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/{name}")).unwrap()
}

/// A fenced block whose first line is `# name.ext` is saved under that name for those after it.
#[test]
fn every_scenario_in_the_manual_runs() {
    let scratch = Scratch::new();
    scratch.write(
        "My World.wld",
        World { width: 4200, height: 1200, hardmode: true, ..World::default() }.flat(block(117)),
    );
    scratch.write("my.Civ6Map", std::fs::read(shipped_map("pangaea-standard")).unwrap());
    scratch.write("farm.txt", std::fs::read(data("terraria/placement/flat.txt")).unwrap());
    let docs = std::fs::read_dir(format!("{ROOT}/docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let mut ran = 0;
    for text in docs
        .filter(|name| name.ends_with(".md"))
        .chain(["README.md".to_owned()])
        .map(|name| page(&name))
    {
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            if let Some(name) = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|name| name.ends_with(".toml") || name.ends_with(".csv"))
            {
                scratch.write(name, block);
            }
            if language == "toml" && block.contains("game = ") {
                scratch
                    .write("example.toml", block)
                    .ok("run example.toml --set run.replicates=4 --set run.max_replicates=8");
                ran += 1;
            }
        }
    }
    assert!(ran >= 6, "{ran}");
}

#[test]
fn every_key_and_metric_is_in_the_manual() {
    fn keys(schema: &Value) -> Vec<String> {
        let own = schema["properties"]
            .as_object()
            .into_iter()
            .flat_map(|properties| properties.keys().cloned());
        own.chain(
            schema["definitions"]
                .as_object()
                .into_iter()
                .flatten()
                .flat_map(|(_, definition)| keys(definition)),
        )
        .collect()
    }
    let schema: Value = serde_json::from_str(&Scratch::new().ok("schema").out).unwrap();
    let keys_pages = [
        "scenarios",
        "terraria-scenarios",
        "npc-choice",
        "your-world",
        "rule-files",
        "wiki-tables",
        "civ6",
        "civ6-rules",
    ];
    let scenarios = keys_pages.map(|name| page(&format!("docs/{name}.md"))).concat();
    let outputs = page("docs/outputs.md") + &page("docs/civ6.md") + &page("docs/civ6-rules.md");
    let missing: Vec<String> = keys(&schema)
        .into_iter()
        .filter(|key| {
            ![format!("`{key}`"), format!("[{key}"), format!(".{key}`")]
                .iter()
                .any(|form| scenarios.contains(form))
        })
        .collect();
    assert!(missing.is_empty() && keys(&schema).len() > 100, "{missing:?}");
    let farm = terraria("drop = [{ name = 'x', enemies = ['Zombie'], chance = 1 }]");
    let map = civ6(&format!(
        "run.replicates = 2\nmap.file = '{}'",
        shipped_map("lakes-standard").display()
    ));
    let missing: BTreeSet<&str> = farm
        .rows()
        .chain(map.rows())
        .map(|row| row.metric)
        .filter(|metric| !outputs.contains(&format!("`{metric}`")))
        .collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn the_starters_run_and_help_has_examples() {
    let scratch = Scratch::new();
    for game in ["terraria", "civ6"] {
        assert_eq!(
            scratch
                .write("s.toml", scratch.ok(&format!("new {game}")).out)
                .ok("run s.toml --set run.replicates=8")
                .err,
            ""
        );
    }
    for command in [
        "",
        "run ",
        "check ",
        "explain ",
        "wiki ",
        "inspect ",
        "sample ",
        "scout ",
        "merge ",
        "new ",
        "rules ",
        "schema ",
        "completions ",
    ] {
        assert_has(&scratch.ok(&format!("{command}--help")).out, &["Example"]);
    }
    assert_has(&scratch.ok("completions zsh").out, &["#compdef spawnstat", "--shard"]);
}
