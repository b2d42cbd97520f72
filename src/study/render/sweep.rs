//! One row of the results across all the cases, as a chart that stays small however many there are.

use indexmap::IndexMap;

use super::brief::{label, value};
use crate::model::Key;
use crate::output::chart::{self, Bar, MOST_SERIES, Point, Series};
use crate::output::page::Figure;
use crate::stats::Estimate;
use crate::study::Results;

pub const MOST_BARS: usize = 30;
const MOST_POINTS: usize = 120;

/// `None` for what is undefined. An endless interval is drawn no further than the value.
pub fn point(estimate: &Estimate, exact: Option<f64>) -> Option<Point> {
    let value = estimate.mean?;
    let (low, high) = estimate.interval.map_or((value, value), |interval| {
        (interval.low, if interval.high.is_finite() { interval.high } else { value })
    });
    Some(Point { value, low, high, exact })
}

pub fn whiskers(results: &Results) -> String {
    format!(
        "Whiskers, ± and ranges are {} confidence intervals.",
        results.distinct(|case| case.target.confidence.percent())
    )
}

fn thinned<T>(items: Vec<T>) -> Vec<T> {
    let (step, last) = (items.len().div_ceil(MOST_POINTS), items.len().saturating_sub(1));
    items
        .into_iter()
        .enumerate()
        .filter(|(index, _)| index % step == 0 || *index == last)
        .map(|(_, item)| item)
        .collect()
}

pub fn figure(results: &Results, key: &Key) -> Option<Figure> {
    let cases = &results.record.outline.cases;
    let points = (0..cases.len()).filter_map(|case| {
        results
            .get(case, key)
            .and_then(|(metric, estimate)| Some((case, point(estimate, metric.exact)?)))
    });
    let mut points: Vec<(usize, Point)> = points.collect();
    let mut caption = whiskers(results);
    if points.iter().any(|(_, point)| point.exact.is_some()) {
        caption += " Diamonds mark the exact value.";
    }
    let svg = if let Some((column, series)) = over_a_number(results, &points) {
        chart::lines(&series, &results.record.outline.columns[column])
    } else if points.len() > MOST_BARS {
        points.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let points = thinned(
            (1_u32..).zip(&points).map(|(rank, (_, point))| (f64::from(rank), *point)).collect(),
        );
        caption += &format!(
            " {} of the {} cases are drawn, evenly spaced in rank.",
            points.len(),
            cases.len()
        );
        chart::lines(&[Series { label: String::new(), points }], "cases, from lowest to highest")
    } else {
        let bar = |&(case, point): &(usize, Point)| Bar {
            label: short_id(results, case),
            text: results.get(case, key).map(value).unwrap_or_default(),
            point,
        };
        chart::bars(&points.iter().map(bar).collect::<Vec<_>>())
    };
    (!points.is_empty()).then(|| Figure {
        title: label(key),
        svg,
        caption: format!("{caption} Assumes: {}.", results.distinct(|case| &case.context.assumes)),
        wide: false,
    })
}

/// The id without the tables that its keys are in.
pub fn short_id(results: &Results, case: usize) -> String {
    let outline = &results.record.outline;
    outline.columns.iter().fold(outline.cases[case].id.clone(), |id, key| {
        id.replace(&format!("{key}="), &format!("{}=", short_key(key)))
    })
}

/// `horses.frequency` for `resources.horses.frequency`, but `player.2.x` in full.
fn short_key(key: &str) -> &str {
    let rest = key.split_once('.').map(|(_, rest)| rest);
    rest.filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(key)
}

/// A numeric key to put along the x axis, with a line for each combination of the other keys.
fn over_a_number(results: &Results, points: &[(usize, Point)]) -> Option<(usize, Vec<Series>)> {
    let outline = &results.record.outline;
    let lines = |column: usize| {
        let mut lines = IndexMap::<String, Vec<(f64, Point)>>::new();
        for &(case, point) in points {
            let values = &outline.cases[case].values;
            let others = outline
                .columns
                .iter()
                .zip(values)
                .enumerate()
                .filter(|&(other, _)| other != column);
            let label: Vec<String> = others
                .map(|(_, (key, value))| {
                    format!("{}={}", short_key(key), if value.is_empty() { "none" } else { value })
                })
                .collect();
            lines
                .entry(label.join(" "))
                .or_default()
                .push((values[column].parse().ok().filter(|x: &f64| x.is_finite())?, point));
            if lines.len() > MOST_SERIES {
                return None;
            }
        }
        lines.values_mut().for_each(|line| line.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let is_curve = |line: &Vec<(f64, Point)>| {
            line.len() >= 3 && line.windows(2).all(|pair| pair[0].0 < pair[1].0)
        };
        lines.values().all(is_curve).then(|| {
            (
                column,
                lines
                    .into_iter()
                    .map(|(label, points)| Series { label, points: thinned(points) })
                    .collect::<Vec<_>>(),
            )
        })
    };
    (0..outline.columns.len())
        .filter_map(lines)
        .filter(|(_, series)| !series.is_empty())
        .min_by_key(|(_, series)| series.len())
}
