use std::path::PathBuf;

use super::{Overrides, Verdict, console};
use crate::study::{self, Error};

/// Show each rule that fires for a case, and the value after it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  spawnstat explain farm.toml --set world.time=night --set player.effects=battle
  spawnstat explain My.wld")]
pub struct Explain {
    /// A scenario, or a .wld or .Civ6Map file
    file: PathBuf,
    /// The id of the case [default: the first]
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    case: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
}

impl Explain {
    pub fn execute(self) -> Result<Verdict, Error> {
        console::answer(&study::explain(
            &self.file,
            self.case.as_deref(),
            &self.overrides.assignments(),
        )?);
        Ok(Verdict::Done)
    }
}
