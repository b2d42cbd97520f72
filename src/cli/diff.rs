use std::path::PathBuf;

use super::{Verdict, console};
use crate::study::{self, Error};

/// List the figures that moved beyond noise between two output folders
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  spawnstat diff results-before results
  spawnstat diff results/farm results/farm-with-arena

Exit status: 0 nothing moved, 1 something moved, came or went, 2 bad input.")]
pub struct Diff {
    /// The earlier results: a whole batch's folder, or one scenario's
    old: PathBuf,
    /// The later results
    new: PathBuf,
    /// List no more than this many of each kind, largest first
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
}

impl Diff {
    pub fn execute(self) -> Result<Verdict, Error> {
        let findings = study::diff(&self.old, &self.new, self.top as usize)?;
        let verdict = if findings.has_changes() { Verdict::Flawed } else { Verdict::Done };
        console::answer(&findings.into_answer());
        Ok(verdict)
    }
}
