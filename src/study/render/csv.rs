//! The CSV files.

use crate::output::csv::Sheet;
use crate::output::number::{self, Digits};
use crate::stats::Estimate;
use crate::study::outline::Outline;
use crate::study::results::{CaseDetail, CaseResults, Compared, Row};

/// Estimates carry the digits their error supports and this many more.
const EXTRA_DIGITS: i32 = 2;

/// One of the CSV files that a scenario may have.
pub struct SheetKind {
    pub name: &'static str,
    /// How its header begins.
    pub columns: &'static str,
    /// If it has a column for each varied key, the columns that follow those.
    after_keys: Option<&'static [&'static str]>,
    pub is_expected: fn(&Outline) -> bool,
    write_rows: fn(&Outline, &CaseDetail, &mut Sheet),
}

pub static SHEETS: [SheetKind; 4] = [
    SheetKind {
        name: "summary.csv",
        columns: "scenario,case,metric,subject,unit,n,mean,sd,std_error,ci_low,ci_high,exact",
        after_keys: Some(&["pool_error", "assumes"]),
        is_expected: |_| true,
        write_rows: summary,
    },
    SheetKind {
        name: "differences.csv",
        columns: "scenario,case,baseline,metric,subject,unit,n,mean,baseline_mean,difference,std_error,ci_low,ci_high,ratio,ratio_std_error,ratio_ci_low,ratio_ci_high",
        after_keys: Some(&["assumes"]),
        is_expected: |outline| outline.baseline.is_some(),
        write_rows: differences,
    },
    SheetKind {
        name: "histograms.csv",
        columns: "scenario,case,metric,subject,value,count,share,p5,p50,p95",
        after_keys: None,
        is_expected: |outline| outline.game.presentation().has_histograms(),
        write_rows: histograms,
    },
    SheetKind {
        name: "spots.csv",
        columns: "scenario,case,x,y,count,share,per_hour",
        after_keys: None,
        is_expected: |outline| outline.has_spots,
        write_rows: spots,
    },
];

impl SheetKind {
    pub fn header(&self, outline: &Outline) -> String {
        let mut sheet = Sheet::default();
        sheet.cells(self.columns.split(','));
        if let Some(last) = self.after_keys {
            sheet.cells(&outline.columns).cells(last);
        }
        sheet.end_row();
        sheet.finish()
    }

    pub fn rows(&self, outline: &Outline, case: &CaseDetail) -> String {
        let mut sheet = Sheet::default();
        (self.write_rows)(outline, case, &mut sheet);
        sheet.finish()
    }
}

fn summary(scenario: &Outline, case: &CaseDetail, sheet: &mut Sheet) {
    let CaseResults { outline, rows, .. } = &case.results;
    for (metric, estimate) in rows {
        let row = Row::new(&outline.id, metric, estimate);
        let digits = Digits::of(estimate, EXTRA_DIGITS);
        let figures = [row.mean, row.sd, row.std_error, row.ci_low, row.ci_high];
        let pool_error = row.pool_error.map(|error| number::significant(error, 3));
        sheet
            .cells([&scenario.name, row.case, row.metric, row.subject, row.unit])
            .cells([row.n.to_string()])
            .cells(figures.map(|value| digits.write(value)))
            .cells([row.exact.map(number::exact).unwrap_or_default()])
            .cells(&outline.values)
            .cells([&pool_error.unwrap_or_default(), &outline.context.assumes])
            .end_row();
    }
}

fn mean(estimate: &Estimate) -> String {
    Digits::of(estimate, EXTRA_DIGITS).write(estimate.mean)
}

fn with_error(estimate: &Estimate) -> [String; 4] {
    let digits = Digits::of(estimate, EXTRA_DIGITS);
    let low = estimate.interval.map(|interval| interval.low);
    let high = estimate.interval.map(|interval| interval.high);
    [estimate.mean, estimate.std_error, low, high].map(|value| digits.write(value))
}

fn differences(scenario: &Outline, case: &CaseDetail, sheet: &mut Sheet) {
    let CaseResults { outline, rows, comparisons, .. } = &case.results;
    let Some(against) = &outline.baseline else { return };
    for Compared { row, baseline, comparison } in comparisons {
        let (metric, own) = &rows[*row];
        sheet
            .cells([&scenario.name, &outline.id, &against.id])
            .cells([&metric.name, &metric.subject, &metric.unit])
            .cells([comparison.difference.n.to_string(), mean(own), mean(baseline)])
            .cells(with_error(&comparison.difference))
            .cells(with_error(&comparison.ratio))
            .cells(&outline.values)
            .cells([&outline.context.assumes])
            .end_row();
    }
}

fn histograms(scenario: &Outline, case: &CaseDetail, sheet: &mut Sheet) {
    let CaseResults { outline, rows, replicates, .. } = &case.results;
    for (row, histogram) in &case.tally.histograms {
        let (metric, _) = &rows[*row];
        let percentiles = [5, 50, 95]
            .map(|percent| histogram.percentile(percent).unwrap_or_default().to_string());
        for (value, times) in histogram.bars() {
            let share = number::significant(times as f64 / *replicates as f64, 6);
            sheet
                .cells([&scenario.name, &outline.id])
                .cells([&metric.name, &metric.subject])
                .cells([value.to_string(), times.to_string(), share])
                .cells(&percentiles)
                .end_row();
        }
    }
}

fn spots(scenario: &Outline, case: &CaseDetail, sheet: &mut Sheet) {
    let CaseResults { outline, replicates, .. } = &case.results;
    let total: u64 = case.tally.spots.iter().map(|(.., count)| count).sum();
    let hours = outline.context.hours.unwrap_or(1.0) * *replicates as f64;
    for (x, y, count) in case.tally.spots.iter() {
        sheet
            .cells([&scenario.name, &outline.id])
            .cells([x.to_string(), y.to_string(), count.to_string()])
            .cells([total as f64, hours].map(|whole| number::significant(count as f64 / whole, 5)))
            .end_row();
    }
}
