//! A study is scenarios taken from files to results. This is the only place that names both games.
//!
//! [`run`] names the stages. Each folder uses only those before it: `results` and `tables`, `stored`,
//! `load`, `render`, `run`, `commands`.

mod commands;
mod error;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod load;
mod outline;
mod render;
mod results;
mod row_key;
mod run;
mod stored;
pub mod tables;

use std::path::{Path, PathBuf};

pub use commands::{
    Answer, Ranking, SCHEMA, Scouting, diff, explain, inspect, rule_set, sample, scout, starter,
    warnings, whereabouts,
};
pub use error::{Error, Fault};
pub use game::Game;
pub use load::{Scenario, Source, load_all};
pub use results::{Results, Row};
pub use run::estimate;
pub use run::{Listener, Outcome, Runner, merge, publish};
pub use stored::{Synopsis, TextTable};

pub use crate::batch::Shard;
pub use crate::input::{Assignment, has_extension};
pub use crate::output::{Markup, aligned, fitted, printable, wrapped};

/// `spawnstat run`: validates every case, then plays each scenario into a log, renders its files
/// from that log, and lists the reports.
pub fn run(
    paths: &[PathBuf],
    overrides: &[Assignment],
    runner: &Runner<'_>,
    output: &Path,
) -> Result<(), Error> {
    let scenarios = load_all(paths, overrides)?;
    runner.check_shardable(&scenarios)?;
    let folder = publish::lock(output, |text| runner.listener.notice(text))?;
    runner.play_and_publish(&scenarios, &folder);
    if runner.shard.is_none() {
        publish::index(&folder)?;
    }
    Ok(())
}
