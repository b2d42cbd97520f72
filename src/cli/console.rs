//! Printing and the progress bar. Nothing here uses colour.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use super::Verdict;
use crate::study::{Answer, Digest, Error, Listener, Outcome, aligned, printable};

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

pub fn has_lost_output() -> bool {
    LOST_OUTPUT.load(Ordering::Relaxed)
}

pub fn remark(kind: &str, text: &str) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(text));
}

pub fn error(error: &Error) {
    error.messages().iter().for_each(|message| remark("error", message));
}

pub fn answer(answer: &Answer) {
    answer.sections.iter().for_each(|section| {
        print(&format!("{}\n{}\n", printable(&section.title), aligned(&section.rows)))
    });
    answer.notes.iter().for_each(|note| print(&format!("{}\n", printable(note))));
    answer.warnings.iter().for_each(|warning| remark("warning", warning));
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

    fn digest(&self, digest: &Digest, status: &str) {
        if !self.quiet {
            let more = if digest.omitted > 0 {
                format!("  and {} more in summary.csv\n", digest.omitted)
            } else {
                String::new()
            };
            print(&format!(
                "{}{status}\n{}{more}  {}\n\n",
                printable(&digest.name),
                aligned(&digest.table),
                printable(&digest.legend)
            ));
        }
        digest
            .warnings
            .iter()
            .for_each(|warning| remark("warning", &format!("{}: {warning}", digest.name)));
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
            Ok(Outcome::Written(digest)) => self.digest(&digest, ""),
            Ok(Outcome::UpToDate(digest)) => {
                self.digest(&digest, " (unchanged, so skipped; --force reruns it)")
            }
            Ok(Outcome::ShardWritten(path)) if !self.quiet => {
                print(&format!("{}\n", printable(&format!("{name}: the shard is in {path}"))))
            }
            Ok(Outcome::ShardWritten(_)) => {}
            Err(failure) => {
                self.has_failed.store(true, Ordering::Relaxed);
                remark("error", &format!("{name}: {failure}"));
            }
        });
    }
}
