//! What users stored with version 0.1.0 still opens. `tests/data/format-1` was written by it.

use std::fs;

use spawnstat::{Results, Scenario};

use crate::support::*;

/// The results of a scenario in `printed`, now and as 0.1.0 wrote them.
fn now_and_then(name: &str) -> (Results, Vec<Record>) {
    let scenario = Scenario::load(data(&format!("format-1/printed/{name}.toml")));
    let then = records(data(&format!("format-1/printed-results/{name}/summary.csv")));
    (scenario.unwrap_or_else(|error| panic!("{error}")).run(), then)
}

fn assert_same_exact_rates(name: &str) {
    let (now, then) = now_and_then(name);
    let rates: Vec<_> = then.iter().filter(|row| row["metric"] == "attempt_chance").collect();
    assert_eq!(rates.len(), 6, "{name}: two cases have three rates each");
    for old in rates {
        let new = now.find(&old["case"], "attempt_chance", &old["subject"]);
        let exact = new.and_then(|row| row.exact);
        let is_same = exact.is_some_and(|exact| (exact - number(old, "exact")).abs() < 1e-12);
        assert!(is_same, "{name}: {new:?} was {old:?}");
    }
}

#[test]
fn printed_terraria_rules_give_the_same_rates() {
    assert_same_exact_rates("terraria-1.4.4");
    assert_same_exact_rates("terraria-1.3.5");
}

#[test]
fn a_gbk_table_gives_the_same_cases() {
    assert_same_exact_rates("gbk");
}

/// Three checks at 4.5 standard errors of 40 maps: a false alarm about once in 10,000.
#[test]
fn printed_civilization_rules_place_as_much() {
    let (now, then) = now_and_then("civ6");
    for class in ["luxury", "strategic", "bonus"] {
        let is_it = |row: &&Record| row["metric"] == "class_count" && row["subject"] == class;
        let old = then.iter().find(is_it).unwrap();
        let new = row(&now, "class_count", class);
        let error = number(old, "std_error").hypot(new.std_error.unwrap());
        let gap = (new.mean.unwrap() - number(old, "mean")).abs();
        assert!(gap <= 4.5 * error + 1e-9, "{new:?} was {old:?}");
    }
}

#[test]
fn a_built_in_pool_can_still_be_changed_by_name() {
    let (now, _) = now_and_then("pool");
    assert_near(row(&now, "enemy_share", "Zombie"), 0.75);
    assert_near(row(&now, "enemy_share", "Demon Eye"), 0.25);
}

#[test]
fn a_checkpoint_and_the_list_of_reports_are_still_read() {
    let scratch = Scratch::new();
    for entry in fs::read_dir(data("format-1/state")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let place = if name == "long.toml" { name } else { format!("results/.spawnstat/{name}") };
        scratch.write(&place, fs::read(entry.path()).unwrap());
    }
    scratch.write("results/pool/report.html", "");
    // Another build draws other numbers, so its replicates cannot be added to.
    let ran = scratch.ok("run long.toml --set run.replicates=4");
    assert_has(&ran.err, &["long: starting again", "from another build"]);
    assert_has(&scratch.read("results/index.html"), &["pool/report.html", "554.8 ± 5.2"]);
}
