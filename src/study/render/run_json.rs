//! `run.json`: what a reader needs to trust a result or to repeat it. It holds no clock time.

use serde_json::{Map, Value, json};

use super::overview::Overview;
use crate::output::number;
use crate::study::outline::CaseOutline;
use crate::study::results::CaseDetail;

const FORMAT_VERSION: u32 = 1;

/// The file is [`Self::start`], an [`Self::entry`] for each case, and [`Self::END`].
#[derive(Default)]
pub struct RunJson {
    /// The first case's settings, which stand for all that do not give their own.
    usual: Option<Map<String, Value>>,
}

fn rounded(value: f64, digits: i32) -> Value {
    number::significant(value, digits).parse::<f64>().map_or(Value::Null, |value| json!(value))
}

fn settings(case: &CaseOutline) -> Map<String, Value> {
    let settings = [
        ("seed", json!(case.seed)),
        ("rules", json!(case.context.rules)),
        ("engine", json!(case.engine)),
        ("confidence", json!(case.target.confidence)),
        ("assumes", json!(case.context.assumes)),
        ("headline", json!(case.target.headline)),
    ];
    settings.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

impl RunJson {
    pub const END: &str = "\n  ]\n}\n";

    /// Everything before the first case. Call it after the last [`Self::entry`].
    pub fn start(self, overview: &Overview) -> String {
        let outline = &overview.outline;
        let mut whole = json!({
            "tool": "spawnstat",
            "format_version": FORMAT_VERSION,
            "tool_version": env!("CARGO_PKG_VERSION"),
            "scenario": outline.name,
            "game": outline.game,
        });
        for (key, value) in self.usual.unwrap_or_default() {
            whole[key] = value;
        }
        let input = |(path, hash): &(String, String)| json!({ "path": path, "sha256": hash });
        whole["baseline"] = json!(outline.baseline);
        whole["inputs"] = outline.inputs.iter().map(input).collect();
        whole["overrides"] = json!(outline.overrides);
        whole["interval_methods"] = json!({
            "means": "Student's t over independent replicates, with an allowance for what was not seen",
            "shares_within_a_play": "the same on the ratio estimator",
            "yes_or_no_per_map": "Wilson score with the continuity correction",
            "under_100_events": "as for means, which is then close to exact Poisson (Garwood)",
            "all_replicates_agree": "the allowance alone, unless the rules leave no doubt",
            "differences": "as for means, over paired replicates; on very little evidence, from each side's own interval",
        });
        whole["notes"] = json!(overview.notes.sentences());
        whole["warnings"] = json!(overview.warnings.sentences());
        whole["cases"] = json!([]);
        let text = format!("{whole:#}");
        text.strip_suffix("]\n}").expect("it ends with the empty list of cases").to_owned()
    }

    /// A case's replicates, and whatever differs from the first case.
    pub fn entry(&mut self, case: &CaseDetail) -> String {
        let outline = &case.results.outline;
        let separator = if self.usual.is_some() { "," } else { "" };
        let usual = self.usual.get_or_insert_with(|| settings(outline));
        let mut entry = json!({ "id": outline.id, "replicates": case.results.replicates });
        for (key, value) in settings(outline) {
            if usual[&key] != value {
                entry[key] = value;
            }
        }
        if let Some(target) = outline.target.precision {
            entry["precision"] = json!({
                "target": target,
                "reached": case.precision_reached.map(|reached| rounded(reached, 3)),
                "met": case.precision_reached.is_some_and(|reached| reached <= target),
            });
        }
        let distances = case.results.rows.iter().filter_map(|(metric, estimate)| {
            let percent = 100.0 * (estimate.mean? / metric.reference? - 1.0);
            Some((metric.subject.to_string(), rounded(percent, 2)))
        });
        let distances: Map<String, Value> = distances.collect();
        if !distances.is_empty() {
            entry["terrain_percent_from_reference"] = distances.into();
        }
        format!("{separator}\n{entry:#}").replace('\n', "\n    ")
    }
}
