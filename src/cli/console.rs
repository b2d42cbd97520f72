//! Printing and the progress bar. Nothing here uses colour.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use super::verdict::Verdict;
use crate::study::{
    Answer, Error, Listener, Outcome, Synopsis, TextTable, aligned, fitted, printable, wrapped,
};

static LOST_OUTPUT: AtomicBool = AtomicBool::new(false);

/// A reader that has gone away is no failure: the work is finished and saved without a word.
pub fn print(text: &str) {
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush())
        && error.kind() != io::ErrorKind::BrokenPipe
        && !LOST_OUTPUT.swap(true, Ordering::Relaxed)
    {
        remark("error", &format!("cannot write to standard output: {error}"));
    }
}

/// Whether something could not be printed.
pub fn has_lost_output() -> bool {
    LOST_OUTPUT.load(Ordering::Relaxed)
}

/// A line such as `warning: ...` on standard error.
pub fn remark(kind: &str, text: &str) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(text));
}

pub fn error(error: &Error) {
    for message in error.messages() {
        remark("error", message);
    }
}

pub fn answer(answer: &Answer) {
    for section in &answer.sections {
        print(&format!("{}\n{}\n", printable(&section.title), aligned(&section.rows)));
    }
    for note in &answer.notes {
        print(&format!("{}\n", printable(note)));
    }
    for warning in &answer.warnings {
        remark("warning", warning);
    }
}

/// The columns that standard output has: `COLUMNS`, or the terminal's, or 80.
pub fn width() -> usize {
    const USUAL: usize = 80;
    const NARROWEST: usize = 30;
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    asked.or_else(measured).unwrap_or(USUAL).max(NARROWEST)
}

/// A table and its remark, in at most `width` columns.
pub fn text_table(table: &TextTable, width: usize) -> String {
    let remark = table.remark.as_ref().map(|remark| wrapped(remark, width));
    fitted(&table.rows, width) + &remark.unwrap_or_default()
}

/// Shows a run as it goes. The bar is on standard error, and only if that is a terminal.
pub struct Console {
    bar: ProgressBar,
    quiet: bool,
    has_failed: AtomicBool,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")
            .expect("the template is valid");
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(0).with_style(style) };
        Self { bar, quiet, has_failed: AtomicBool::new(false) }
    }

    pub fn finish(self) -> Verdict {
        self.bar.finish_and_clear();
        if self.has_failed.into_inner() { Verdict::Flawed } else { Verdict::Done }
    }

    fn synopsis(&self, synopsis: &Synopsis, status: &str) {
        if !self.quiet {
            let width = width();
            let mut text = format!("{}{status}\n", printable(&synopsis.name));
            for sentence in [&synopsis.answer].into_iter().chain(&synopsis.reasons) {
                text += &wrapped(sentence, width);
            }
            for table in &synopsis.tables {
                text += &format!("\n{}", text_table(table, width));
            }
            print(&format!("{text}{}\n", wrapped(&synopsis.legend, width)));
        }
        for warning in &synopsis.warnings {
            remark("warning", &format!("{}: {warning}", synopsis.name));
        }
    }
}

impl Listener for Console {
    fn planned(&self, work: u64) {
        self.bar.inc_length(work);
    }

    fn played(&self, work: u64) {
        self.bar.inc(work);
    }

    fn notice(&self, text: &str) {
        self.bar.suspend(|| remark("note", text));
    }

    fn finished(&self, name: &str, outcome: Result<Outcome, Error>) {
        self.bar.suspend(|| match outcome {
            Ok(Outcome::Written(synopsis)) => self.synopsis(&synopsis, ""),
            Ok(Outcome::UpToDate(synopsis)) => {
                self.synopsis(&synopsis, " (unchanged, so skipped; --force reruns it)")
            }
            Ok(Outcome::ShardWritten(path)) if !self.quiet => print(&format!(
                "{}\n",
                printable(&format!("{name}: the shard is in {}", path.display()))
            )),
            Ok(Outcome::ShardWritten(_)) => {}
            Err(failure) => {
                self.has_failed.store(true, Ordering::Relaxed);
                remark("error", &format!("{name}: {failure}"));
            }
        });
    }
}
