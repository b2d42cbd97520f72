//! `report.html` and `index.html`.

use super::sweep::{self, MOST_BARS};
use super::{brief, details};
use crate::output::chart::{self, Bar};
use crate::output::page::{Figure, Page, Part};
use crate::output::{Cell, Table, number};
use crate::study::{Digest, Results, tables};

const MOST_ROWS: usize = 60;
const FOOTER: &str = concat!(
    "Made by spawnstat ",
    env!("CARGO_PKG_VERSION"),
    ". Terraria belongs to Re-Logic and Civilization VI to Firaxis Games."
);

fn plain_table(caption: Cell, mut rows: Vec<Vec<String>>) -> Table {
    let columns = rows.remove(0).into_iter().map(|heading| (None, heading.into())).collect();
    Table {
        name: String::new(),
        caption,
        columns,
        rows: rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect()).collect(),
    }
}

pub fn report(results: &Results) -> String {
    let (outline, digest) = (&results.record.outline, brief::digest(results));
    let charted = results.lead().into_iter().take(2).filter(|_| outline.cases.len() > 1);
    let mut parts = vec![Part {
        heading: "Results".to_owned(),
        warnings: digest.warnings,
        figures: charted
            .filter_map(|key| sweep::figure(results, key))
            .chain(against_baseline(results))
            .collect(),
        tables: vec![overview(results)],
        notes: results.notes(),
        ..Part::default()
    }];
    let own = outline
        .tables
        .iter()
        .map(|spec| tables::fill(spec, results))
        .filter(|table| table.rows.len() <= MOST_ROWS && table.columns.len() <= MOST_BARS);
    parts[0].tables.extend(own);
    parts.extend(outline.featured().into_iter().map(|case| details::part(results, case)));
    let footer = format!(
        "Rules: {}. Seed: {}. Every figure is in summary.csv, beside this page. {FOOTER}",
        results.distinct(|case| &case.context.rules),
        results.distinct(|case| case.seed.to_string())
    );
    Page { title: digest.title, lead: digest.sentence, legend: digest.legend, footer, parts }.html()
}

fn overview(results: &Results) -> Table {
    const EACH_END: usize = 10;
    let count = results.record.outline.cases.len();
    let (caption, cases): (String, Vec<usize>) = match brief::ranking(results) {
        Some((_, ranked)) if ranked.len() > MOST_ROWS => (
            format!("The highest and lowest {EACH_END} of {count} cases"),
            ranked
                .iter()
                .rev()
                .take(EACH_END)
                .chain(ranked[..EACH_END].iter().rev())
                .copied()
                .collect(),
        ),
        _ if count > MOST_ROWS => {
            (format!("The first {MOST_ROWS} of {count} cases"), (0..MOST_ROWS).collect())
        }
        _ => ("Headline figures".to_owned(), (0..count).collect()),
    };
    plain_table(
        Cell::from(caption).noting(results.legend()),
        brief::table(results, cases.into_iter(), |case| sweep::short_id(results, case)),
    )
}

fn against_baseline(results: &Results) -> Option<Figure> {
    let outline = &results.record.outline;
    let (baseline, (key, _)) = (outline.baseline?, brief::ranking(results)?);
    let bar = |case: usize| {
        let difference = results.comparison(case, key)?.difference;
        Some(Bar {
            label: sweep::short_id(results, case),
            text: number::with_interval(&difference, 1.0, ""),
            point: sweep::point(&difference, None)?,
        })
    };
    let bars: Vec<Bar> = (0..outline.cases.len()).filter_map(bar).take(MOST_BARS).collect();
    let caption = format!(
        "Each case minus {}, from paired replicates; differences.csv has every case. {}",
        sweep::short_id(results, baseline),
        sweep::whiskers(results)
    );
    (!bars.is_empty()).then(|| Figure {
        title: format!("Change in {}", brief::label(key)),
        svg: chart::bars(&bars),
        caption,
        wide: false,
    })
}

pub fn index(digests: &[Digest]) -> String {
    let part = |digest: &Digest| Part {
        heading: digest.title.clone(),
        link: Some(format!("{}/report.html", digest.name)),
        text: digest.sentence.clone(),
        notes: vec![digest.legend.clone()],
        warnings: digest.warnings.iter().take(3).cloned().collect(),
        ..Part::default()
    };
    let lead =
        "Each heading leads to a report with charts, assumptions and every warning.".to_owned();
    Page {
        title: "spawnstat results".to_owned(),
        lead,
        legend: String::new(),
        footer: FOOTER.to_owned(),
        parts: digests.iter().map(part).collect(),
    }
    .html()
}
