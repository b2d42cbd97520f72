//! The commands that only print something to start from.

use clap_complete::Shell;

use super::{Verdict, console};
use crate::study::{self, Error, Game};

#[derive(clap::Subcommand)]
pub enum Start {
    /// Print a commented starter scenario
    #[command(after_help = "Example:\n  spawnstat new terraria > farm.toml")]
    New {
        #[arg(value_parser = ["terraria", "civ6"])]
        game: String,
    },
    /// Print a built-in rule set to start from, or list them
    #[command(after_help = "Example:\n  spawnstat rules gathering-storm > my-rules.toml")]
    Rules { name: Option<String> },
    /// Print a JSON Schema of scenario files, for editors
    #[command(after_help = "Example:\n  spawnstat schema > spawnstat.schema.json")]
    Schema,
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(spawnstat completions bash)")]
    Completions { shell: Shell },
}

impl Start {
    /// `whole` describes the whole command line, for completions.
    pub fn execute(self, whole: fn() -> clap::Command) -> Result<Verdict, Error> {
        console::print(&match self {
            Self::New { game } => {
                study::starter(if game == "civ6" { Game::Civ6 } else { Game::Terraria }).to_owned()
            }
            Self::Rules { name } => study::rule_set(name.as_deref())?,
            Self::Schema => study::SCHEMA.to_owned(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut whole(), "spawnstat", &mut script);
                String::from_utf8_lossy(&script).into_owned()
            }
        });
        Ok(Verdict::Done)
    }
}
