use std::path::PathBuf;

use super::console::Console;
use super::{Overrides, Verdict};
use crate::study::{self, Assignment, Error, Runner, Shard};

/// Simulate scenarios, and write CSV summaries and reports
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  spawnstat run scenarios
  spawnstat run farm.toml -o out --set run.precision=0.5%
  spawnstat run scenarios --shard 2/8 -o shards/2")]
pub struct Run {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR", default_value = "results")]
    output: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    /// Terraria's engine: jump from event to event, or play every tick
    #[arg(long, value_parser = ["fast", "tick"])]
    engine: Option<String>,
    /// Do only part I of N, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Start afresh, even where results or checkpoints are up to date
    #[arg(long)]
    force: bool,
    /// Print only warnings and errors
    #[arg(short, long)]
    quiet: bool,
}

impl Run {
    pub fn execute(self) -> Result<Verdict, Error> {
        let mut overrides = self.overrides.assignments();
        overrides.extend(
            self.engine.map(|engine| Assignment::from_flag("--engine", "run.engine", &engine)),
        );
        let console = Console::new(self.quiet);
        let runner = Runner { shard: self.shard, force: self.force, listener: &console };
        study::run(&self.paths, &overrides, &runner, &self.output)?;
        Ok(console.finish())
    }
}
