//! One row of the results across all the cases, as a chart that stays small however many there are.

use indexmap::IndexMap;

use crate::output::chart::{self, Bar, MOST_SERIES, Point};
use crate::output::page::Figure;
use crate::study::outline::short_key;
use crate::study::render::changes::Change;
use crate::study::render::overview::{Overview, Series};
use crate::study::render::synopsis;
use crate::study::render::words::{self, capitalised};
use crate::study::results::CaseResults;
use crate::study::stored::TextTable;

pub const MOST_BARS: usize = 30;
const MOST_POINTS: usize = 120;

/// The start of every chart's caption.
pub fn whiskers(overview: &Overview) -> String {
    format!("Whiskers, ± and ranges are {} confidence intervals.", overview.confidence.list())
}

/// About [`MOST_POINTS`] of the items, evenly spaced, with the first and the last.
fn thinned<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let step = items.len().div_ceil(MOST_POINTS);
    let last = items.len().saturating_sub(1);
    let kept = items.enumerate().filter(|(index, _)| index % step == 0 || *index == last);
    kept.map(|(_, item)| item).collect()
}

/// Lines over a numeric key if there is one; else a bar for each case, or all of them by rank.
pub fn across_cases(overview: &Overview, Series { key, points, .. }: &Series) -> Option<Figure> {
    if points.is_empty() {
        return None;
    }
    let count = overview.outline.case_count;
    let mut caption = whiskers(overview);
    if points.iter().any(|(_, point)| point.exact.is_some()) {
        caption += " Diamonds mark the exact value.";
    }
    let svg = if let Some((column, lines)) = over_a_number(overview, points) {
        chart::lines(&lines, &overview.outline.columns[column])
    } else if count > MOST_BARS {
        let mut sorted: Vec<&Point> = points.iter().map(|(_, point)| point).collect();
        sorted.sort_by(|a, b| a.value.total_cmp(&b.value));
        let ranked = sorted.into_iter().enumerate().map(|(rank, at)| ((rank + 1) as f64, *at));
        let points = thinned(ranked);
        caption +=
            &format!(" {} of the {count} cases are drawn, evenly spaced in rank.", points.len());
        let line = chart::Series { label: String::new(), points };
        chart::lines(&[line], "cases, from lowest to highest")
    } else {
        let bar = |case: &CaseResults| {
            let (metric, estimate) = case.get(key)?;
            let point = words::point(estimate, metric.exact)?;
            Some(Bar {
                label: overview.short_id(case),
                text: words::value((metric, estimate)),
                point,
            })
        };
        chart::bars(&synopsis::in_order(overview).into_iter().filter_map(bar).collect::<Vec<_>>())
    };
    Some(Figure {
        title: capitalised(&overview.game.label(key)),
        svg,
        caption: format!("{caption} Assumes: {}.", overview.assumes.list()),
        wide: false,
    })
}

/// How the answer differs from the baseline's, case by case, unless other rows are the news.
pub fn against_baseline(overview: &Overview) -> Option<Figure> {
    let baseline = overview.outline.short_id(overview.outline.baseline.as_ref()?);
    let key = &overview.answer()?.key;
    let has_moved = synopsis::shown_changes(overview).iter().any(|change| change.key == *key);
    if synopsis::leads_with_changes(overview) && !has_moved {
        return None;
    }
    let bar = |case: &CaseResults| {
        let difference = case.comparison(key)?.difference;
        Some(Bar {
            label: overview.short_id(case),
            text: words::difference(case.get(key)?.0, &difference),
            point: words::point(&difference, None)?,
        })
    };
    let bars = synopsis::in_order(overview).into_iter().filter_map(bar);
    let bars: Vec<Bar> = bars.take(MOST_BARS).collect();
    let caption = format!(
        "Each case minus {baseline}, from paired replicates; differences.csv has every case. {}",
        whiskers(overview)
    );
    (!bars.is_empty()).then(|| Figure {
        title: format!("Change in {}", overview.game.label(key)),
        svg: chart::bars(&bars),
        caption,
        wide: false,
    })
}

/// The rows that moved, each named as in the first column of their `table`.
pub fn what_moved(overview: &Overview, changes: &[&Change], table: &TextTable) -> Figure {
    let bar = |(change, row): (&&Change, &Vec<String>)| Bar {
        label: row[0].clone(),
        text: change.difference.clone(),
        point: change.point,
    };
    let bars: Vec<Bar> = changes.iter().zip(&table.rows[1..]).map(bar).collect();
    Figure {
        title: format!("Change from {}", synopsis::changed_from(overview)),
        svg: chart::bars(&bars),
        caption: whiskers(overview),
        wide: false,
    }
}

/// A numeric key to put along the x axis, with a line for each combination of the other keys.
fn over_a_number(
    overview: &Overview,
    points: &[(usize, Point)],
) -> Option<(usize, Vec<chart::Series>)> {
    let columns = 0..overview.outline.columns.len();
    let charts = columns.filter_map(|column| Some((column, lines(overview, points, column)?)));
    charts.min_by_key(|(_, lines)| lines.len())
}

/// `None` unless the key in `column` is a number, and makes a few curves of three points or more.
fn lines(
    overview: &Overview,
    points: &[(usize, Point)],
    column: usize,
) -> Option<Vec<chart::Series>> {
    let mut lines = IndexMap::<String, Vec<(f64, &Point)>>::new();
    for (case, point) in points {
        let x = overview.values(*case).nth(column)?.parse().ok().filter(|x: &f64| x.is_finite())?;
        let mut label = Vec::new();
        for (other, (key, value)) in
            overview.outline.columns.iter().zip(overview.values(*case)).enumerate()
        {
            if other != column {
                let value = if value.is_empty() { "none" } else { value };
                label.push(format!("{}={value}", short_key(key)));
            }
        }
        lines.entry(label.join(" ")).or_default().push((x, point));
        if lines.len() > MOST_SERIES {
            return None;
        }
    }
    let curve = |(label, mut line): (String, Vec<(f64, &Point)>)| {
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_curve = line.len() >= 3 && line.windows(2).all(|pair| pair[0].0 < pair[1].0);
        let points = thinned(line.into_iter().map(|(x, point)| (x, *point)));
        is_curve.then_some(chart::Series { label, points })
    };
    lines.into_iter().map(curve).collect()
}
