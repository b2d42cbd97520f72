//! One case in detail: what spawns or is placed, where, and how it varies.

use indexmap::IndexMap;

use super::sweep::whiskers;
use crate::model::Key;
use crate::output::chart::{self, Bar};
use crate::output::page::{Figure, Part};
use crate::output::picture;
use crate::stats::{Estimate, Metric};
use crate::study::render::overview::Overview;
use crate::study::render::words;
use crate::study::results::CaseDetail;

const MOST_BARS: usize = 12;
const MOST_HISTOGRAMS: usize = 3;

pub fn part(overview: &Overview, detail: &CaseDetail) -> Part {
    let case = &detail.results;
    let context = &case.outline.context;
    let metrics: Vec<Metric> = case.rows.iter().map(|(metric, _)| metric.clone()).collect();
    let mut charts = IndexMap::<&str, Vec<&(Metric, Estimate)>>::new();
    for row in &case.rows {
        if let Some(title) = overview.game.chart(&row.0, &metrics) {
            charts.entry(title).or_default().push(row);
        }
    }
    let mut figures: Vec<Figure> =
        charts.iter().filter_map(|(title, rows)| bars(overview, title, rows)).collect();
    let lead = context.lead.iter().take(MOST_HISTOGRAMS);
    figures.extend(lead.filter_map(|key| histogram(overview, detail, key)));
    figures.extend(terrain(overview, detail));
    let text = format!(
        "{} replicates under the rules {}; {}.",
        case.replicates, context.rules, context.assumes
    );
    let mut part = Part { heading: "In detail".to_owned(), text, figures, ..Part::default() };
    if overview.outline.case_count > 1 {
        part.heading += &format!(": {}", overview.short_id(case));
        part.warnings = case.warnings.clone();
    }
    part
}

fn bars(overview: &Overview, title: &str, rows: &[&(Metric, Estimate)]) -> Option<Figure> {
    let bars = rows.iter().filter_map(|(metric, estimate)| {
        Some(Bar {
            label: metric.subject.to_string(),
            text: words::value((metric, estimate)),
            point: words::point(estimate, metric.exact)?,
        })
    });
    let mut bars: Vec<Bar> = bars.filter(|bar| bar.point.value > 0.0).collect();
    bars.sort_by(|a, b| b.point.value.total_cmp(&a.point.value));
    let mut caption = whiskers(overview);
    if bars.len() > MOST_BARS {
        caption +=
            &format!(" The highest {MOST_BARS} of {}; summary.csv has them all.", bars.len());
        bars.truncate(MOST_BARS);
    }
    if rows.iter().any(|(metric, _)| metric.input_error.is_some_and(|error| error > 0.0)) {
        caption += " The enemy pools are measurements, and their own error comes on top.";
    }
    (!bars.is_empty()).then(|| Figure {
        title: title.to_owned(),
        svg: chart::bars(&bars),
        caption,
        wide: false,
    })
}

fn histogram(overview: &Overview, detail: &CaseDetail, key: &Key) -> Option<Figure> {
    let mut histograms = detail.tally.histograms.iter();
    let (_, histogram) = histograms.find(|(row, _)| key.names(&detail.results.rows[*row].0))?;
    let [low, median, high] =
        [5, 50, 95].map(|percent| histogram.percentile(percent).unwrap_or_default());
    let label = overview.game.label(key);
    Some(Figure {
        title: format!("From map to map: {label}"),
        svg: chart::histogram(histogram, &label),
        caption: format!(
            "Percent of maps. The median is {median}; the 5th and 95th percentiles are {low} and {high}."
        ),
        wide: false,
    })
}

fn terrain(overview: &Overview, detail: &CaseDetail) -> Option<Figure> {
    let spots = &detail.tally.spots;
    let has_spots = spots.iter().next().is_some();
    let text = overview.game.picture_text(detail.results.outline.index, has_spots)?;
    Some(Figure {
        title: text.title.to_owned(),
        svg: picture::raster(detail.picture.as_ref()?, spots),
        caption: text.caption.to_owned(),
        wide: true,
    })
}
