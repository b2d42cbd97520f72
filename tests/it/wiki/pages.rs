//! The wiki's tables: checked, updated in place, and read back by a real parser.

use std::process::Command;

use serde_json::Value;

use crate::study::outputs::{HOSTILE_NAMES, run_with_hostile_names};
use crate::support::*;

fn published_rates() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "p.csv",
        std::fs::read(format!("{ROOT}/src/study/wiki/data/published-rates.csv")).unwrap(),
    );
    scratch
}

#[test]
fn the_check_finds_the_published_errors() {
    let scratch = published_rates();
    let scope = "Only Terraria's are checked, here under the rules `1.4.4`.";
    let hallow = "hardmode / hallow / cavern: published 1/157, cap 13; computed 1/140, cap 14\n";
    assert_eq!(
        scratch.expect(1, "wiki --check-against p.csv").out,
        format!("{hallow}Cells that differ: 1 of 125. {scope}\n")
    );
    let candle = "space-candles / with-peace-candle / cap: published +50; computed 0\n";
    assert_eq!(
        scratch.expect(1, "wiki --check").out,
        format!("{hallow}{candle}Cells that differ: 2 of 194. {scope}\n")
    );
    scratch
        .write(
            "p.csv",
            scratch.read("p.csv").replace("hallow,cavern,157,13", "hallow,cavern,140,14"),
        )
        .ok("wiki --check-against p.csv");
    scratch.write(
        "p.csv",
        scratch.read("p.csv").replace("hardmode,temple,day", "hardmode,tempel,day"),
    );
    assert_has(
        &scratch.expect(2, "wiki --check-against p.csv").err,
        &["p.csv:40: row: unknown row `tempel`; did you mean `temple`?"],
    );
    assert!(!scratch.path("results").exists());
}

#[test]
fn one_factor_in_a_rule_file_changes_the_tables_and_the_check() {
    let scratch = published_rates();
    scratch.write("r.toml", "extends = '1.4.4'\nstep = [{ id = 'meteorite', rate = 0.5 }]");
    assert_has(
        &scratch.expect(1, "wiki --check --rules r.toml").out,
        &[
            "pre-hardmode / meteorite / day: published 1/240, cap 5; computed 1/300, cap 5",
            "13 of 194",
        ],
    );
    scratch
        .write("page", "<!-- spawnstat:pre-hardmode --><!-- /spawnstat:pre-hardmode -->")
        .ok("wiki --update page --rules r.toml");
    assert_has(&scratch.read("page"), &["(rules: r.toml)", "| Meteorite\n| 1/300, 5\n"]);
}

#[test]
fn an_update_touches_only_what_is_between_the_markers() {
    let scratch = Scratch::new();
    let (before, between, after) = (
        "\u{feff}生成 \r\n<!-- spawnstat:items -->",
        "<!-- spawnstat:items -->\n\tx<!--spawnstat:scopes-->",
        "<!-- /spawnstat:scopes --> end",
    );
    scratch
        .write("page", format!("{before}old{between}old{after}"))
        .ok("wiki --update page --lang zh-hant");
    let page = scratch.read("page");
    assert!(
        page.starts_with(before)
            && page.contains(between)
            && page.ends_with(after)
            && !page.contains("old")
    );
    assert_has(&page, &["| 鎮靜藥水\r\n| 1/1.65\r\n| -39%\r\n| -40%\r\n"]);
    scratch.ok("wiki --update page --lang zh-hant");
    assert_eq!(scratch.read("page"), page);
    for (broken, cause) in [
        ("\n<!-- spawnstat:items -->", "page:2: the marker for `items` has no partner"),
        ("text", "no <!-- spawnstat:NAME --> markers"),
    ] {
        assert_has(&scratch.write("page", broken).expect(2, "wiki --update page").err, &[cause]);
        assert_eq!(scratch.read("page"), broken);
    }
}

#[test]
fn the_town_tables_simulation_agrees_with_their_exact_column() {
    let scratch = Scratch::new();
    scratch
        .write("page", "<!-- spawnstat:town --><!-- spawnstat:town -->")
        .ok("wiki --update page --format markdown");
    let page = scratch.read("page");
    let row: Vec<&str> =
        page.lines().find(|line| line.starts_with("| 2 |")).unwrap().split(" | ").collect();
    assert_eq!([row[1], row[2], row[4]], ["1/1.286", "-22%", "-89%"]);
    for (cell, exact) in [(row[3], -200.0 / 9.0), (row[5], -800.0 / 9.0)] {
        let numbers: Vec<f64> =
            cell.replace('%', "").split(" ± ").map(|number| number.parse().unwrap()).collect();
        assert!((numbers[0] - exact).abs() < 2.3 * numbers[1], "{cell}");
    }
}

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
fn pandoc_reads_the_same_tables_from_both_markups() {
    let scratch = Scratch::new();
    scratch.ok("wiki -o out --lang en,zh-hans,zh-hant --format wikitext,markdown");
    for (page, count) in ["en", "zh-hans", "zh-hant"].into_iter().flat_map(|language| {
        [(format!("out/terraria.{language}"), 12), (format!("out/civ6.{language}"), 6)]
    }) {
        let [wikitext, markdown] =
            [("wiki", "mediawiki"), ("md", "gfm+footnotes")].map(|(extension, format)| {
                read_back(&scratch.path(&format!("{page}.{extension}")), format)
            });
        assert_eq!((wikitext.len(), markdown.len()), (count, count), "{page}");
        for (wikitext, markdown) in wikitext.iter().zip(&markdown) {
            assert!(
                wikitext[0] == markdown[0] && wikitext.ends_with(&markdown[1..]),
                "{wikitext:?}\n{markdown:?}"
            );
        }
    }
    let hardmode = &read_back(&scratch.path("out/terraria.en.wiki"), "mediawiki")[1];
    assert_eq!(
        hardmode.last().unwrap(),
        &[
            "Hallow",
            "1/540, 6",
            "1/324, 7",
            "1/97, 12",
            "1/108, 11",
            "1/243, 10",
            "1/140, 14",
            "n/a"
        ]
    );

    let hostile = run_with_hostile_names();
    for (extension, format) in [("wiki", "mediawiki"), ("md", "gfm+footnotes")] {
        let table =
            &read_back(&hostile.path(&format!("results/=s/tables/table-1.{extension}")), format)[0];
        assert!(
            table[1..].iter().map(|row| &row[0]).eq(&HOSTILE_NAMES)
                && table[1..].iter().all(|row| row.len() == 2 && row[1].starts_with("-")),
            "{table:?}"
        );
    }
}

#[test]
fn a_markdown_page_is_updated_in_markdown() {
    let scratch = Scratch::new();
    scratch
        .write("p.md", "<!-- spawnstat:scopes -->\n<!-- /spawnstat:scopes -->\n")
        .ok("wiki --update p.md");
    assert_has(&scratch.read("p.md"), &["| --- |"]);
}
