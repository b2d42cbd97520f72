use std::path::PathBuf;

use super::{Overrides, Verdict, console};
use crate::study::{self, Error, printable};

/// Validate scenarios, count their cases and give their warnings, without running them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spawnstat check scenarios")]
pub struct Check {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Check {
    pub fn execute(self) -> Result<Verdict, Error> {
        let scenarios = study::load_all(&self.paths, &self.overrides.assignments())?;
        for scenario in &scenarios {
            console::print(&format!(
                "{}: {}\n",
                printable(scenario.name()),
                counted(scenario.cases().len(), "case")
            ));
            for warning in study::warnings(scenario)? {
                console::remark("warning", &format!("{}: {warning}", scenario.name()));
            }
        }
        let cases = scenarios.iter().map(|scenario| scenario.cases().len()).sum();
        console::print(&format!(
            "Valid: {} in {}.\n",
            counted(cases, "case"),
            counted(scenarios.len(), "scenario")
        ));
        Ok(Verdict::Done)
    }
}
