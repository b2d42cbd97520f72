//! The CSV files.

use rayon::prelude::*;

use crate::output::csv::Sheet;
use crate::output::number::{self, Digits};
use crate::stats::Estimate;
use crate::study::Results;

pub const SUMMARY: &str =
    "scenario,case,metric,subject,unit,n,mean,sd,std_error,ci_low,ci_high,exact";
pub const DIFFERENCES: &str = "scenario,case,baseline,metric,subject,unit,n,mean,baseline_mean,difference,std_error,ci_low,ci_high,ratio,ratio_std_error,ratio_ci_low,ratio_ci_high";
pub const HISTOGRAMS: &str = "scenario,case,metric,subject,value,count,share,p5,p50,p95";
pub const SPOTS: &str = "scenario,case,x,y,count,share,per_hour";

/// Estimates carry the digits their error supports and this many more.
const EXTRA_DIGITS: i32 = 2;

/// The header, then each case's rows, written in parallel.
fn sheet<'a>(
    results: &Results,
    header: &'a str,
    more: impl Iterator<Item = &'a str>,
    rows: impl Fn(usize, &mut Sheet) + Sync,
) -> Vec<String> {
    const CASES_A_PART: usize = 32;
    let mut top = Sheet::default();
    top.cells(header.split(',').chain(more)).end_row();
    let part = |cases: Vec<usize>| {
        let mut sheet = Sheet::default();
        cases.into_iter().for_each(|case| rows(case, &mut sheet));
        sheet.finish()
    };
    let mut parts = vec![top.finish()];
    parts.par_extend(
        (0..results.record.outline.cases.len()).into_par_iter().chunks(CASES_A_PART).map(part),
    );
    parts
}

fn varied_keys(results: &Results) -> impl Iterator<Item = &str> {
    results.record.outline.columns.iter().map(String::as_str)
}

pub fn summary(results: &Results) -> Vec<String> {
    let outline = &results.record.outline;
    sheet(results, SUMMARY, varied_keys(results).chain(["pool_error", "assumes"]), |case, sheet| {
        for (metric, estimate) in results.of_case(case) {
            let (row, digits) =
                (results.row(case, metric, estimate), Digits::of(estimate, EXTRA_DIGITS));
            sheet.cells([
                &outline.name,
                row.case,
                row.metric,
                row.subject,
                row.unit,
                &row.n.to_string(),
            ]);
            sheet.cells(
                [row.mean, row.sd, row.std_error, row.ci_low, row.ci_high]
                    .map(|value| digits.write(value)),
            );
            sheet
                .cells([row.exact.map(number::exact).unwrap_or_default()])
                .cells(&outline.cases[case].values);
            sheet
                .cells([
                    &row.pool_error.map(|error| number::significant(error, 3)).unwrap_or_default(),
                    &outline.cases[case].context.assumes,
                ])
                .end_row();
        }
    })
}

fn with_error(estimate: &Estimate) -> [String; 4] {
    let (digits, interval) = (Digits::of(estimate, EXTRA_DIGITS), estimate.interval);
    [
        estimate.mean,
        estimate.std_error,
        interval.map(|interval| interval.low),
        interval.map(|interval| interval.high),
    ]
    .map(|value| digits.write(value))
}

pub fn differences(results: &Results) -> Vec<String> {
    let outline = &results.record.outline;
    let baseline = outline.baseline.unwrap_or_default();
    let theirs: Vec<_> = results.of_case(baseline).collect();
    sheet(results, DIFFERENCES, varied_keys(results).chain(["assumes"]), |case, sheet| {
        let (own, about) = (results.of_case(case).collect::<Vec<_>>(), &outline.cases[case]);
        for (index, twin, comparison) in results.comparisons(case) {
            let metric = own[index].0;
            sheet.cells([
                &*outline.name,
                &about.id,
                &outline.cases[baseline].id,
                &metric.name,
                &metric.subject,
                &metric.unit,
                &comparison.difference.n.to_string(),
            ]);
            sheet.cells(
                [own[index].1, theirs[twin].1]
                    .map(|side| Digits::of(side, EXTRA_DIGITS).write(side.mean)),
            );
            sheet
                .cells(with_error(&comparison.difference))
                .cells(with_error(&comparison.ratio))
                .cells(&about.values)
                .cells([&about.context.assumes])
                .end_row();
        }
    })
}

pub fn histograms(results: &Results) -> Vec<String> {
    let outline = &results.record.outline;
    sheet(results, HISTOGRAMS, std::iter::empty(), |case, sheet| {
        let progress = &results.record.progress[case];
        for (index, histogram) in &progress.tally.histograms {
            let (metric, percentiles) = (
                &progress.metrics[*index],
                [5, 50, 95]
                    .map(|percent| histogram.percentile(percent).unwrap_or_default().to_string()),
            );
            for (value, times) in histogram.bars() {
                sheet.cells([
                    &*outline.name,
                    &outline.cases[case].id,
                    &metric.name,
                    &metric.subject,
                ]);
                sheet
                    .cells([
                        value.to_string(),
                        times.to_string(),
                        number::significant(times as f64 / progress.tally.replicates as f64, 6),
                    ])
                    .cells(&percentiles)
                    .end_row();
            }
        }
    })
}

pub fn spots(results: &Results) -> Vec<String> {
    let outline = &results.record.outline;
    sheet(results, SPOTS, std::iter::empty(), |case, sheet| {
        let tally = &results.record.progress[case].tally;
        let (total, hours) = (
            tally.spots.iter().map(|(.., count)| count).sum::<u64>(),
            outline.cases[case].context.hours.unwrap_or(1.0) * tally.replicates as f64,
        );
        for (x, y, count) in tally.spots.iter() {
            sheet.cells([
                &outline.name,
                &outline.cases[case].id,
                &x.to_string(),
                &y.to_string(),
                &count.to_string(),
            ]);
            sheet
                .cells(
                    [total as f64, hours].map(|whole| number::significant(count as f64 / whole, 5)),
                )
                .end_row();
        }
    })
}
