use std::path::PathBuf;

use super::{Overrides, Verdict};
use crate::study::{self, Error};

/// Draw the very map or terrain of one replicate
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  spawnstat sample farm.toml -o area.txt\n  spawnstat sample maps.toml --case map.type=lakes --replicate 17 -o map.svg"
)]
pub struct Sample {
    /// A scenario, or a .wld or .Civ6Map file
    file: PathBuf,
    /// The id of the case [default: the first]
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    case: Option<String>,
    /// Which replicate, counting from 1
    #[arg(long, value_name = "I", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    replicate: u64,
    /// A .svg file for a picture with a legend, a .csv file for the tiles, or a .txt file for a Terraria grid
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

impl Sample {
    pub fn execute(self) -> Result<Verdict, Error> {
        study::sample(
            &self.file,
            self.case.as_deref(),
            self.replicate,
            &self.overrides.assignments(),
            &self.output,
        )?;
        Ok(Verdict::Done)
    }
}
