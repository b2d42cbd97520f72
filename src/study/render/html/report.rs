//! The pages as a whole: the answer, the cases side by side, then a few of them in detail.

use super::details;
use super::sweep::{self, MOST_BARS};
use crate::output::page::{Page, Part};
use crate::output::{Cell, Table};
use crate::study::render::names::report_name;
use crate::study::render::overview::{FIRST_KEPT, Overview};
use crate::study::render::synopsis;
use crate::study::stored::Synopsis;

/// A scenario's own table is shown only if it has no more rows than this.
const MOST_ROWS: usize = 60;
const FOOTER: &str = concat!(
    "Made by spawnstat ",
    env!("CARGO_PKG_VERSION"),
    ". Terraria belongs to Re-Logic and Civilization VI to Firaxis Games."
);

fn plain_table(caption: String, mut rows: Vec<Vec<String>>) -> Table {
    Table {
        caption: caption.into(),
        columns: rows.remove(0).into_iter().map(|heading| vec![heading.into()]).collect(),
        rows: rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect()).collect(),
        ..Table::default()
    }
}

/// `tables` are the scenario's own.
pub fn report(overview: &Overview, synopsis: &Synopsis, tables: Vec<Table>) -> String {
    let mut results = results(overview, synopsis);
    let fits = |table: &Table| table.rows.len() <= MOST_ROWS && table.columns.len() <= MOST_BARS;
    results.tables.extend(tables.into_iter().filter(fits));
    let mut parts = vec![results];
    if let Some(changes) = changes(overview) {
        parts.insert(usize::from(!synopsis::leads_with_changes(overview)), changes);
    }
    parts[0].warnings = synopsis.warnings.clone();
    parts.extend(overview.featured.iter().map(|case| details::part(overview, case)));
    let footer = format!(
        "Rules: {}. Seed: {}. Every figure is in summary.csv, beside this page. {FOOTER}",
        overview.rules.list(),
        overview.seeds.list()
    );
    let page = Page {
        title: synopsis.title.clone(),
        lead: synopsis.answer.clone(),
        reasons: synopsis.reasons.clone(),
        legend: synopsis.legend.clone(),
        footer,
        parts,
    };
    page.html()
}

fn results(overview: &Overview, synopsis: &Synopsis) -> Part {
    const EACH_END: usize = 10;
    let count = overview.outline.case_count;
    let mut cases = synopsis::in_order(overview);
    let caption = match overview.answer() {
        _ if count == 1 => "Headline figures".to_owned(),
        _ if count <= FIRST_KEPT => "Headline figures, best first".to_owned(),
        Some(answer) if answer.cases > 2 * EACH_END => {
            cases = overview.ranked(&answer.key);
            cases.drain(EACH_END..cases.len() - EACH_END);
            format!("The best and the worst {EACH_END} of {count} cases")
        }
        _ => format!("Headline figures for {} of {count} cases", cases.len()),
    };
    let mut table = plain_table(caption, synopsis::cases_table(overview, &cases));
    table.remarks.push(synopsis.legend.clone());
    let charted = overview.series.iter().filter(|_| count > 1);
    let figures = charted.filter_map(|series| sweep::across_cases(overview, series));
    Part {
        heading: "Results".to_owned(),
        figures: figures.chain(sweep::against_baseline(overview)).collect(),
        tables: vec![table],
        notes: overview.notes.sentences(),
        ..Part::default()
    }
}

fn changes(overview: &Overview) -> Option<Part> {
    let changes = synopsis::shown_changes(overview);
    let caption = format!("Against {}, the surest first", synopsis::changed_from(overview));
    let table = synopsis::changes_table(overview, &changes);
    (!changes.is_empty()).then(|| Part {
        heading: "What moved".to_owned(),
        figures: vec![sweep::what_moved(overview, &changes, &table)],
        tables: vec![plain_table(caption, table.rows)],
        ..Part::default()
    })
}

/// The list of reports.
pub fn index(synopses: &[Synopsis]) -> String {
    const MOST_WARNINGS: usize = 3;
    let part = |synopsis: &Synopsis| Part {
        heading: synopsis.title.clone(),
        link: Some(report_name(synopsis)),
        text: synopsis.answer.clone(),
        notes: [synopsis.reasons.clone(), vec![synopsis.legend.clone()]].concat(),
        warnings: synopsis.warnings.iter().take(MOST_WARNINGS).cloned().collect(),
        ..Part::default()
    };
    let page = Page {
        title: "spawnstat results".to_owned(),
        lead: "Each heading leads to a report with charts, assumptions and every warning.".into(),
        footer: FOOTER.to_owned(),
        parts: synopses.iter().map(part).collect(),
        ..Page::default()
    };
    page.html()
}
