//! Both markups, read back by pandoc.

use std::process::Command;

use serde_json::Value;

use super::fixture;
use crate::support::*;

const FORMATS: [(&str, &str); 2] = [("wiki", "mediawiki"), ("md", "gfm+footnotes")];

/// Each table as pandoc reads it: rows of the text in each cell.
fn read_back(path: &std::path::Path, format: &str) -> Vec<Vec<Vec<String>>> {
    fn text(node: &Value) -> String {
        match node["t"].as_str() {
            Some("Str") => node["c"].as_str().unwrap().to_owned(),
            Some("Space") => " ".to_owned(),
            Some("Plain" | "Para") => text(&node["c"]),
            Some("Note") => String::new(),
            Some(markup) => format!("<{markup}>"),
            None => node.as_array().unwrap().iter().map(text).collect(),
        }
    }
    let output = Command::new("pandoc")
        .args(["--from", format, "--to", "json"])
        .arg(path)
        .output()
        .expect("pandoc is installed");
    let document: Value = serde_json::from_slice(&output.stdout).unwrap();
    let tables =
        document["blocks"].as_array().unwrap().iter().filter(|block| block["t"] == "Table");
    let rows = |table: &Value| {
        [&table["c"][3][1], &table["c"][4][0][3]]
            .into_iter()
            .flat_map(|rows| rows.as_array().unwrap().clone())
            .collect::<Vec<_>>()
    };
    tables
        .map(|table| {
            rows(table)
                .iter()
                .map(|row| row[1].as_array().unwrap().iter().map(|cell| text(&cell[4])).collect())
                .collect()
        })
        .collect()
}

#[test]
#[ignore = "needs pandoc"]
fn both_markups_hold_the_same_tables() {
    // `.ci/run` checks that these are what `spawnstat wiki` writes.
    let written = |name: String| std::path::Path::new(ROOT).join("results/wiki").join(name);
    for page in ["terraria.en", "terraria.zh-hant", "civ6.en", "civ6.zh-hant"] {
        let [wikitext, markdown] = FORMATS
            .map(|(extension, format)| read_back(&written(format!("{page}.{extension}")), format));
        let text = std::fs::read_to_string(written(format!("{page}.md"))).unwrap();
        let count = text.matches("<!-- spawnstat:").count();
        assert_eq!([wikitext.len(), markdown.len()], [count; 2], "{page}");
        for (wikitext, markdown) in wikitext.iter().zip(&markdown) {
            assert_eq!(wikitext[0], markdown[0], "{page}");
            let body = &markdown[1..];
            for (merged, whole) in wikitext[wikitext.len() - body.len()..].iter().zip(body) {
                // A row lacks the headings that it shares with the one above, and pandoc pads it.
                let merged: Vec<String> =
                    merged.iter().filter(|it| !it.is_empty()).cloned().collect();
                let is_same = whole.ends_with(&merged) && merged.len() + 2 >= whole.len();
                assert!(is_same, "{page}: {merged:?} against {whole:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs pandoc"]
fn a_scenarios_text_is_no_markup_in_markdown() {
    let scratch = Scratch::new();
    scratch.write("s.toml", fixture("hostile.toml")).ok("run s.toml");
    let table = &read_back(&scratch.path("results/s/tables/hostile.md"), "gfm+footnotes")[0];
    let names: Vec<&str> = table[1..].iter().map(|row| row[0].as_str()).collect();
    assert_eq!(names, ["Walker", "a|b=c}}", "Category:Trap", "<b>''x''</b> [[y]] \\\""]);
    assert_eq!(table[0][1], "Time: !! -{x}- </ref>");
}
