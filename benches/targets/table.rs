//! Timing, and the lines of the table.

use std::time::Instant;

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// Several measurements of one thing. Other work on the machine only ever adds time, so the least
/// says what a quiet core does, and the median what a user may see.
pub struct Spread {
    pub least: f64,
    pub median: f64,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        Self { least: values[0], median: values[values.len() / 2] }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { least: self.least * factor, median: self.median * factor }
    }
}

/// What a figure should be.
#[derive(Clone, Copy)]
pub enum Target {
    None,
    AtMost(f64),
    AtLeast(f64),
}

pub fn header() {
    println!("| Work | Unit | Least | Median | Target | Met |\n|---|---|--:|--:|---|---|");
}

/// A line whose least value is held to the target.
pub fn spread_line(work: &str, unit: &str, spread: &Spread, target: Target) {
    let (least, median) = (rounded(spread.least), rounded(spread.median));
    println!("| {work} | {unit} | {least} | {median} | {} |", verdict(spread.least, target));
}

/// A line with a median, or a figure that is measured once.
pub fn line(work: &str, unit: &str, value: f64, target: Target) {
    println!("| {work} | {unit} | | {} | {} |", rounded(value), verdict(value, target));
}

pub fn unmeasured_line(work: &str, reason: &str) {
    println!("| {work} | not measured: {reason} | | | | |");
}

/// The last two cells of a line.
fn verdict(value: f64, target: Target) -> String {
    let (words, is_met) = match target {
        Target::None => return "|".to_owned(),
        Target::AtMost(most) => (format!("at most {most}"), value <= most),
        Target::AtLeast(least) => (format!("at least {least}"), value >= least),
    };
    format!("{words} | {}", if is_met { "yes" } else { "**no**" })
}

/// Three significant digits, or else the whole number.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}
