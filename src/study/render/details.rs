//! One case in detail: what spawns or is placed, where, and how it varies.

use super::brief::{label, value};
use super::sweep::{point, short_id, whiskers};
use crate::model::{Key, Lattice};
use crate::output::chart::{self, Bar};
use crate::output::page::{Figure, Part};
use crate::output::picture;
use crate::stats::Metric;
use crate::study::Results;

const MOST_BARS: usize = 12;

pub fn part(results: &Results, case: usize) -> Part {
    let (outline, progress) = (&results.record.outline, &results.record.progress[case]);
    let about = &outline.cases[case];
    let is_named = |metric: &Metric| {
        progress.metrics.iter().any(|share| share.is("enemy_share", &metric.subject))
    };
    let mut figures: Vec<Figure> = [
        bars(results, case, "What spawns, per hour", |metric| {
            metric.name == "spawns_per_hour" && is_named(metric)
        }),
        bars(results, case, "Where rolls are lost, per hour", |metric| {
            metric.name == "lost_per_hour"
        }),
        bars(results, case, "Resources, tiles on a map", |metric| metric.name == "count"),
    ]
    .into_iter()
    .flatten()
    .collect();
    figures
        .extend(about.context.lead.iter().take(3).filter_map(|key| histogram(results, case, key)));
    figures.extend(terrain(results, case));
    let heading = if outline.cases.len() == 1 {
        "In detail".to_owned()
    } else {
        format!("In detail: {}", short_id(results, case))
    };
    let text = format!(
        "{} replicates under the rules {}; {}.",
        progress.tally.replicates, about.context.rules, about.context.assumes
    );
    Part {
        heading,
        text,
        warnings: if outline.cases.len() == 1 { Vec::new() } else { results.warnings_of(case) },
        figures,
        ..Part::default()
    }
}

fn bars(
    results: &Results,
    case: usize,
    title: &str,
    is_shown: impl Fn(&Metric) -> bool,
) -> Option<Figure> {
    let rows = || results.of_case(case).filter(|(metric, _)| is_shown(metric));
    let bars = rows().filter_map(|row| {
        Some(Bar {
            label: row.0.subject.to_string(),
            text: value(row),
            point: point(row.1, row.0.exact)?,
        })
    });
    let mut bars: Vec<Bar> = bars.filter(|bar| bar.point.value > 0.0).collect();
    bars.sort_by(|a, b| b.point.value.total_cmp(&a.point.value));
    let mut caption = whiskers(results);
    if bars.len() > MOST_BARS {
        caption +=
            &format!(" The highest {MOST_BARS} of {}; summary.csv has them all.", bars.len());
    }
    if rows().any(|(metric, _)| metric.input_error.is_some_and(|error| error > 0.0)) {
        caption += " The enemy pools are measurements, and their own error comes on top.";
    }
    (!bars.is_empty()).then(|| Figure {
        title: title.to_owned(),
        svg: chart::bars(&bars[..bars.len().min(MOST_BARS)]),
        caption,
        wide: false,
    })
}

fn histogram(results: &Results, case: usize, key: &Key) -> Option<Figure> {
    let progress = &results.record.progress[case];
    let (_, histogram) = progress
        .tally
        .histograms
        .iter()
        .find(|(index, _)| progress.metrics[*index].is(&key.metric, &key.subject))?;
    let [low, median, high] =
        [5, 50, 95].map(|percent| histogram.percentile(percent).unwrap_or_default());
    let caption = format!(
        "Percent of maps. The median is {median}; the 5th and 95th percentiles are {low} and {high}."
    );
    Some(Figure {
        title: format!("From map to map: {}", label(key)),
        svg: chart::histogram(histogram, &label(key)),
        caption,
        wide: false,
    })
}

fn terrain(results: &Results, case: usize) -> Option<Figure> {
    let (_, raster) = results.record.pictures.iter().find(|(pictured, _)| *pictured == case)?;
    let spots = &results.record.progress[case].tally.spots;
    let (title, caption) = match raster.lattice {
        // One map says enough, and each is a few hundred kilobytes.
        Lattice::Hexagonal if case > 0 => return None,
        Lattice::Hexagonal => ("A sample map", "Replicate 1, before starts are placed."),
        Lattice::Square if spots.iter().next().is_none() => {
            ("The terrain", "Round the first player, in replicate 1.")
        }
        Lattice::Square => (
            "Where spawns land",
            "Each coloured tile's share of all placed attempts, round the first player.",
        ),
    };
    Some(Figure {
        title: title.to_owned(),
        svg: picture::raster(raster, spots),
        caption: caption.to_owned(),
        wide: true,
    })
}
