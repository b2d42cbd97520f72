//! The results in a sentence and a short table.

use super::sweep::short_id;
use crate::model::Key;
use crate::output::number;
use crate::stats::{Estimate, Metric};
use crate::study::{Digest, Results};

const MOST_COLUMNS: usize = 5;

/// A row's name for people, such as `hostile spawns per hour`.
pub fn label(Key { metric, subject }: &Key) -> String {
    match (metric.as_str(), subject.as_str()) {
        ("spawns_per_hour", "all") => "spawns per hour".to_owned(),
        ("spawns_per_hour", "hostile" | "friendly") => format!("{subject} spawns per hour"),
        ("spawns_per_hour", _) if subject.starts_with("player-") => {
            format!("spawns per hour for {subject}")
        }
        ("spawns_per_hour" | "drops_per_hour", _) => format!("{subject} per hour"),
        ("wait_median", _) => format!("median hours to {subject}"),
        ("wait_p90", _) => format!("90th percentile hours to {subject}"),
        ("class_count", _) => format!("{} tiles", subject.replace('_', " ")),
        ("count", _) => format!("tiles of {subject}"),
        (_, "all") => metric.replace('_', " "),
        _ => format!("{} ({subject})", metric.replace('_', " ")),
    }
}

pub fn value((metric, estimate): (&Metric, &Estimate)) -> String {
    if metric.ceiling == Some(1.0) {
        number::with_interval(estimate, 100.0, "%")
    } else {
        number::with_interval(estimate, 1.0, "")
    }
}

/// The lead row that the most cases have, and those cases from the lowest value to the highest.
pub fn ranking(results: &Results) -> Option<(&Key, Vec<usize>)> {
    let rank = |key| {
        let means = (0..results.record.outline.cases.len())
            .filter_map(|case| Some((results.get(case, key)?.1.mean?, case)));
        let mut means: Vec<(f64, usize)> = means.collect();
        means.sort_by(|a, b| a.0.total_cmp(&b.0));
        (key, means.into_iter().map(|(_, case)| case).collect::<Vec<_>>())
    };
    results
        .lead()
        .into_iter()
        .take(2)
        .map(rank)
        .rev()
        .max_by_key(|(_, cases)| cases.len())
        .filter(|(_, cases)| !cases.is_empty())
}

fn sentence(results: &Results) -> String {
    let Some((key, ranked)) = ranking(results) else {
        return "The headline is undefined here: there was nothing to measure it on.".to_owned();
    };
    let cases = &results.record.outline.cases;
    let [lowest, highest] = [ranked[0], ranked[ranked.len() - 1]].map(|case| {
        (results.get(case, key).map(value).unwrap_or_default(), short_id(results, case))
    });
    match cases.len() {
        1 => format!("The estimate of {} is {}.", label(key), lowest.0),
        count if ranked.len() == count && lowest.0 == highest.0 => {
            format!("In all {count} cases, the estimate of {} is {}.", label(key), lowest.0)
        }
        count => format!(
            "Across {count} cases, {} run from {} ({}) to {} ({}).",
            label(key),
            lowest.0,
            lowest.1,
            highest.0,
            highest.1
        ),
    }
}

/// A header, then a row for each of these cases.
pub fn table(
    results: &Results,
    cases: impl Iterator<Item = usize> + Clone,
    name: impl Fn(usize) -> String,
) -> Vec<Vec<String>> {
    let outline = &results.record.outline;
    let lead: Vec<&Key> = results.lead().into_iter().take(MOST_COLUMNS).collect();
    let exact = |case, key| results.get(case, key).and_then(|(metric, _)| metric.exact);
    let calculated =
        lead.iter().copied().find(|key| cases.clone().any(|case| exact(case, key).is_some()));
    let assumptions_differ =
        outline.cases.iter().any(|case| case.context.assumes != outline.cases[0].context.assumes);
    let mut header = vec!["case".to_owned()];
    for &key in &lead {
        header.push(label(key));
        header.extend((Some(key) == calculated).then(|| "exact".to_owned()));
    }
    header.extend(assumptions_differ.then(|| "assumes".to_owned()));
    let row = |case: usize| {
        let mut row = vec![name(case)];
        for &key in &lead {
            row.push(results.get(case, key).map(value).unwrap_or_default());
            row.extend((Some(key) == calculated).then(|| {
                exact(case, key).map(|exact| number::significant(exact, 6)).unwrap_or_default()
            }));
        }
        row.extend(assumptions_differ.then(|| outline.cases[case].context.assumes.clone()));
        row
    };
    [header].into_iter().chain(cases.clone().map(row)).collect()
}

pub fn digest(results: &Results) -> Digest {
    const MOST_ROWS: usize = 12;
    let outline = &results.record.outline;
    let cases = outline.cases.len();
    Digest {
        name: outline.name.clone(),
        title: outline.title.clone(),
        sentence: sentence(results),
        table: table(results, 0..cases.min(MOST_ROWS), |case| outline.cases[case].id.clone()),
        omitted: cases.saturating_sub(MOST_ROWS),
        legend: results.legend(),
        warnings: results.warnings(),
    }
}
