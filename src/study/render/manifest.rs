//! `run.json`: what a reader needs to trust a result or to repeat it. It holds no clock time.

use serde_json::{Map, Value, json};

use crate::output::number;
use crate::study::Results;

const FORMAT_VERSION: u32 = 1;

fn rounded(value: f64, digits: i32) -> Value {
    number::significant(value, digits).parse::<f64>().map_or(Value::Null, |value| json!(value))
}

pub fn run_json(results: &Results) -> String {
    let outline = &results.record.outline;
    let first = &outline.cases[0];
    let manifest = json!({
        "tool": "spawnstat",
        "format_version": FORMAT_VERSION,
        "tool_version": env!("CARGO_PKG_VERSION"),
        "scenario": outline.name,
        "game": outline.game,
        "seed": first.seed,
        "rules": first.context.rules,
        "engine": first.engine,
        "confidence": first.target.confidence,
        "assumes": first.context.assumes,
        "headline": first.target.headline,
        "baseline": outline.baseline.map(|baseline| &outline.cases[baseline].id),
        "inputs": outline.inputs.iter().map(|(path, hash)| json!({ "path": path, "sha256": hash })).collect::<Value>(),
        "overrides": outline.overrides,
        "interval_methods": {
            "means": "Student's t over independent replicates",
            "shares_within_a_play": "ratio estimator with Student's t",
            "yes_or_no_per_map": "Wilson score",
            "under_100_events": "exact Poisson (Garwood), widened to cover Student's t",
            "differences": "Student's t over paired replicates; under 100 events, from each side's own interval",
        },
        "notes": results.notes(),
        "warnings": results.warnings(),
        "cases": (0..outline.cases.len()).map(|case| self::case(results, case)).collect::<Value>(),
    });
    format!("{manifest:#}\n")
}

/// Its replicates, and whatever differs from the first case.
fn case(results: &Results, index: usize) -> Value {
    let (cases, progress) = (&results.record.outline.cases, &results.record.progress[index]);
    let (case, first) = (&cases[index], &cases[0]);
    let mut entry = json!({ "id": case.id, "replicates": progress.tally.replicates });
    let differences = [
        ("seed", (case.seed != first.seed).then(|| json!(case.seed))),
        ("rules", (case.context.rules != first.context.rules).then(|| json!(case.context.rules))),
        ("engine", (case.engine != first.engine).then(|| json!(case.engine))),
        (
            "confidence",
            (case.target.confidence != first.target.confidence)
                .then(|| json!(case.target.confidence)),
        ),
        (
            "assumes",
            (case.context.assumes != first.context.assumes).then(|| json!(case.context.assumes)),
        ),
        (
            "headline",
            (case.target.headline != first.target.headline).then(|| json!(case.target.headline)),
        ),
    ];
    differences
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .for_each(|(key, value)| entry[key] = value);
    if let Some(target) = case.target.precision {
        let reached = case.target.precision_reached(progress);
        entry["precision"] = json!({ "target": target, "reached": reached.map(|reached| rounded(reached, 3)), "met": reached.is_some_and(|reached| reached <= target) });
    }
    let distances = results.of_case(index).filter_map(|(metric, estimate)| {
        Some((
            metric.subject.to_string(),
            rounded(100.0 * (estimate.mean? / metric.reference? - 1.0), 2),
        ))
    });
    let distances: Map<String, Value> = distances.collect();
    if !distances.is_empty() {
        entry["terrain_percent_from_reference"] = distances.into();
    }
    entry
}
