//! Shards of every format that has been released still merge.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::*;

/// Merges the shards in `tests/data/FORMAT`, and holds the results to those that their writer merged.
fn assert_merges_as_before(format: &str) {
    let scratch = Scratch::new();
    let mut merge = scratch.command("merge -q -o out");
    let output = merge.arg(data(&format!("{format}/shards"))).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    for (scenario, file) in [
        ("farm", "summary.csv"),
        ("farm", "differences.csv"),
        ("farm", "spots.csv"),
        ("map", "summary.csv"),
        ("map", "histograms.csv"),
    ] {
        let then = records(data(&format!("{format}/merged/{scenario}/{file}")));
        let now = records(scratch.path(&format!("out/{scenario}/{file}")));
        assert_eq!(then.len(), now.len(), "{scenario}/{file}");
        for (then, now) in then.iter().zip(&now) {
            assert_same_row(then, now);
        }
    }
    assert_has(&scratch.read("out/farm/tables/table-1.md"), &["%"]);
}

/// A later version may correct an interval, and with it the digits of a row that has no spread.
fn assert_same_row(then: &Record, now: &Record) {
    for (column, cell) in then.iter().filter(|(column, _)| !column.contains("ci_")) {
        let is_same = match (cell.parse::<f64>(), now[column].parse::<f64>()) {
            (Ok(old), Ok(new)) => {
                (old - new).abs() <= last_digit(cell).max(last_digit(&now[column])) * 0.6
            }
            _ => now[column] == *cell,
        };
        assert!(is_same, "{column}: {now:?} was {then:?}");
    }
    let value = now.get("difference").or(now.get("mean")).and_then(|cell| cell.parse::<f64>().ok());
    if let Some(value) = value.filter(|_| !then["ci_low"].is_empty()) {
        assert!(number(now, "ci_low") <= value, "{now:?}");
        assert!(now["ci_high"].is_empty() || value <= number(now, "ci_high"), "{now:?}");
    }
}

/// The place value of the last digit of a written number.
fn last_digit(cell: &str) -> f64 {
    0.1_f64.powi(cell.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32))
}

#[test]
fn shards_of_format_1_still_merge() {
    assert_merges_as_before("format-1");
}

#[test]
fn shards_of_format_2_still_merge() {
    assert_merges_as_before("format-2");
}

/// The dotted path of every field in a JSON document.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    for item in value.as_array().into_iter().flatten() {
        fields(item, path, found);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let path = format!("{path}.{key}");
        fields(inner, &path, found);
        found.insert(path);
    }
}

/// An optional field that was renamed would be read as missing, and no other test would notice.
#[test]
fn shards_of_the_current_format_keep_their_fields() {
    let scratch = Scratch::new();
    let mut run = scratch.command("run -q --shard 1/2");
    let output = run.arg(data("format-1/scenarios")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let fields_in = |folder: std::path::PathBuf| {
        let mut found = BTreeSet::new();
        for scenario in ["farm", "map"] {
            let text = std::fs::read(folder.join(scenario).join("shard-1-of-2.json")).unwrap();
            fields(&serde_json::from_slice(&text).unwrap(), "", &mut found);
        }
        found
    };
    let now = fields_in(scratch.path("results"));
    let then = fields_in(data("format-2/shards/1"));
    assert_eq!(then.difference(&now).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let scratch = Scratch::new();
    let shard = std::fs::read_to_string(data("format-2/shards/1/map/shard-1-of-2.json")).unwrap();
    scratch.write("in/shard-1-of-2.json", shard.replacen("\"format\":2", "\"format\":99", 1));
    assert_has(&scratch.expect(2, "merge in -o out").err, &["format, 99, needs a newer"]);
}
