//! Load, run, compare and publish: the only place that names both games.

mod discover;
mod error;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod merge;
pub mod publish;
mod questions;
mod record;
mod render;
mod results;
mod runner;
mod scenario;
mod settings;
mod starters;
mod tables;
mod varied;

pub use discover::load_all;
pub use error::{Error, Fault};
pub use game::Game;
pub use merge::merge;
pub use publish::Digest;
pub use questions::{Answer, Scouting, explain, inspect, sample, scout};
pub use results::{Results, Row};
pub use runner::{Listener, Outcome, Runner};
pub use scenario::{Scenario, Source};
pub use starters::{rule_set, schema, starter};

pub use crate::batch::Shard;
pub use crate::input::{Assignment, has_extension};
pub use crate::output::{Markup, aligned, printable};
