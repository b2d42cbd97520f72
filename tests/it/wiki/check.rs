//! `wiki --check`.

use crate::support::*;

fn published_rates() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "p.csv",
        std::fs::read(format!("{ROOT}/src/wiki/data/published-rates.csv")).unwrap(),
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
