//! The command line: one file for each command, and the only place that prints.

mod check;
mod console;
mod diff;
mod explain;
mod inspect;
mod merge;
mod overrides;
mod run;
mod sample;
mod scout;
mod start;
mod verdict;
mod whereabouts;
mod wiki;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use overrides::Overrides;
use verdict::Verdict;

use crate::study::{Error, Fault};

const EXAMPLES: &str = "\
Examples:
  spawnstat new terraria > farm.toml     start a scenario
  spawnstat run farm.toml                simulate it into results/farm/
  spawnstat run scenarios -o out         every scenario in a folder
  spawnstat explain farm.toml --set player.town_npcs=2
  spawnstat where \"Ice Golem\"
  spawnstat scout My.wld --drop \"Rod of Discord\"
  spawnstat diff old-results results     what moved beyond noise
  spawnstat wiki --check

Exit status: 0 done, 1 a check or diff found differences or a run failed, 2 bad input or usage.";

/// Monte Carlo estimates, with error bars, of Terraria NPC spawning and Civilization VI resource placement.
#[derive(Parser)]
#[command(name = "spawnstat", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Worker threads; results do not depend on it [default: every core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Check(check::Check),
    Explain(explain::Explain),
    Wiki(wiki::Wiki),
    Inspect(inspect::Inspect),
    Sample(sample::Sample),
    Scout(scout::Scout),
    Where(whereabouts::Where),
    Merge(merge::Merge),
    Diff(diff::Diff),
    #[command(flatten)]
    Start(start::Start),
}

impl Command {
    fn execute(self) -> Result<Verdict, Error> {
        match self {
            Self::Run(command) => command.execute(),
            Self::Check(command) => command.execute(),
            Self::Explain(command) => command.execute(),
            Self::Wiki(command) => command.execute(),
            Self::Inspect(command) => command.execute(),
            Self::Sample(command) => command.execute(),
            Self::Scout(command) => command.execute(),
            Self::Where(command) => command.execute(),
            Self::Merge(command) => command.execute(),
            Self::Diff(command) => command.execute(),
            Self::Start(command) => command.execute(Cli::command),
        }
    }
}

/// The `spawnstat` command. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    // Windows shells leave `shards/*` for the program to expand.
    let Cli { command, threads } = Cli::parse_from(wild::args_os());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
    let verdict = match pool {
        Ok(pool) => pool.install(|| command.execute()),
        Err(error) => {
            Err(Error::input(format!("--threads: cannot start the worker threads: {error}")))
        }
    };
    match verdict {
        Ok(Verdict::Done) if !console::has_lost_output() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::from(1),
        Err(error) => {
            console::error(&error);
            ExitCode::from(if error.fault() == Fault::Input { 2 } else { 1 })
        }
    }
}
