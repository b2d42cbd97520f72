//! Monte Carlo estimates, with error bars, of Terraria NPC spawning and Civilization VI resource
//! placement.
//!
//! Load a [`Scenario`], run it, and read its [`Row`]s:
//!
//! ```
//! let scenario = spawnstat::Scenario::parse("game = 'terraria'\nenemies.held_slots = 0", ".")?;
//! let results = scenario.run();
//! let row = results.find("default", "attempt_chance", "all").unwrap();
//! assert_eq!(row.exact, Some(1.0 / 360.0));
//! assert!(row.ci_low < row.mean && row.mean < row.ci_high);
//! # Ok::<(), spawnstat::Error>(())
//! ```

mod batch;
mod civ6;
mod cli;
mod input;
mod model;
mod output;
mod random;
mod stats;
mod store;
mod study;
mod tables;
mod terraria;
mod wiki;

#[doc(hidden)]
pub use cli::main;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use study::fuzzing;
pub use study::{Error, Results, Row, Scenario};
