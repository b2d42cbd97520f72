//! The command line: one file for each command, and the only place that prints.

mod check;
mod console;
mod explain;
mod inspect;
mod merge;
mod run;
mod sample;
mod scout;
mod start;
mod wiki;

use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::study::{Assignment, Error, Fault};

const EXAMPLES: &str = "\
Examples:
  spawnstat new terraria > farm.toml     start a scenario
  spawnstat run farm.toml                simulate it into results/farm/
  spawnstat run scenarios -o out         every scenario in a folder
  spawnstat explain farm.toml --set player.town_npcs=2
  spawnstat scout My.wld --enemy \"Chaos Elemental\"
  spawnstat wiki --check

Exit status: 0 done, 1 a check found differences or a run failed, 2 bad input or usage.";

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
    Merge(merge::Merge),
    #[command(flatten)]
    Start(start::Start),
}

/// How a command that did not fail outright came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Done,
    /// A scenario failed, or a check found differences.
    Flawed,
}

#[derive(Args)]
struct Overrides {
    /// Set a scenario key for every case, such as world.time=night; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<Assignment>,
    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn assignment(text: &str) -> Result<Assignment, &'static str> {
    text.split_once('=')
        .map(|(key, value)| Assignment::from_flag("--set", key, value))
        .ok_or("expected KEY=VALUE, such as world.time=night")
}

impl Overrides {
    fn assignments(self) -> Vec<Assignment> {
        self.set
            .into_iter()
            .chain(self.seed.map(|seed| Assignment::from_flag("--seed", "seed", &seed.to_string())))
            .collect()
    }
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
            Self::Merge(command) => command.execute(),
            Self::Start(command) => command.execute(),
        }
    }
}

/// The `spawnstat` command. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    let Cli { command, threads } = Cli::parse();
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
