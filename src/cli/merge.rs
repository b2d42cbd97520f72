use std::path::PathBuf;

use super::Verdict;
use super::console::Console;
use crate::study::{self, Error};

/// Join the outputs of `run --shard` into the results of one run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spawnstat merge shards/* -o results")]
pub struct Merge {
    /// The folders that the shards wrote to
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Print only warnings and errors
    #[arg(short, long)]
    quiet: bool,
}

impl Merge {
    pub fn execute(self) -> Result<Verdict, Error> {
        let console = Console::new(self.quiet);
        study::merge(&self.folders, &self.output, &console)?;
        Ok(console.finish())
    }
}
