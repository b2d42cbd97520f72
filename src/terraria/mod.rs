//! Terraria's natural NPC spawning.
//!
//! ```text
//! settings -> case -> how often -> where -> which NPC -> exact odds -> play   -> rows
//! scenario    case    rate         search   choice       exact         engine    report
//! ```
//!
//! [`model::SpawnModel::new`] goes through the middle stages in order.

mod advice;
mod case;
mod choice;
mod conditions;
mod drops;
mod engine;
mod exact;
mod game;
mod model;
pub mod names;
mod rate;
mod report;
mod rule_set;
mod scenario;
mod scout;
mod search;
mod spawner;
mod terrain;
mod warning;

pub use advice::{DropWay, Improvement, ItemWhereabouts, NpcWhereabouts, Way, Whereabouts, listed};
pub use case::Case;
pub use choice::{BuiltInChoice, Gives};
pub use conditions::Meaning;
pub use game::{
    Biome, Clock, Difficulty, Effect, Engine, Event, Kind, Layer, NpcKind, Player, Progress,
    Rescue, Scope, Situation, Slots, Time, Weather, World,
};
use model::SpawnModel;
pub use rate::{Change, RateAndCap, Trace};
pub use report::{RowWords, find_row};
use report::{explain, notes, picture};
pub use rule_set::{BUILT_IN, Rules};
pub use scenario::{PlayerSettings, Settings, Timing, with_grid_defaults};
pub use scout::{Place, Scout, Sought};
use spawner::Spawner;
pub use terrain::{Area, Edit, MAX_WORLD_BYTES, SavedWorld};
#[cfg(fuzzing)]
pub use terrain::{Grid, Palette};

use crate::model::{Context, Key, Model, Raster, Section, Setup, Unknown};
use crate::random::Stream;
use crate::stats::Spots;

impl Setup for Case {
    fn prepare(&self) -> Box<dyn Model + '_> {
        Box::new(SpawnModel::new(self))
    }

    fn cost(&self) -> u64 {
        let ticks = (self.duration.0
            + self.warmup.map_or(15 * self.lifetime.ticks().unwrap_or(0), |warmup| warmup.0))
            as f64;
        let attempts: f64 = self
            .rates
            .iter()
            .map(|by_occupancy| by_occupancy.bands[0].attempt_chance())
            .sum::<f64>()
            * ticks;
        let players = self.players.len() as f64;
        let terrain = if self.has_fixed_terrain() { 0.0 } else { 3e5 * players };
        let play = match self.engine {
            Engine::Fast => 20.0 * attempts,
            Engine::Tick => 15.0 * ticks * players + 2_000.0 * attempts,
        };
        (1_000.0 + terrain + play) as u64
    }

    fn context(&self) -> Context {
        notes::context(self)
    }

    fn watch(&mut self, metric: &str, subject: &str) -> Result<Key, Unknown> {
        let key = find_row(self, metric, subject)?;
        self.watched.push(key.subject.clone());
        Ok(key)
    }

    fn explain(&self, stream: &mut Stream) -> Vec<Section> {
        explain::sections(self, stream)
    }

    fn picture(&self, stream: &mut Stream) -> Raster {
        picture::surroundings(&Spawner::all(self, stream)[0])
    }

    fn expected_spots(&self, stream: &mut Stream) -> Spots {
        picture::landings(&Spawner::all(self, stream)[0])
    }

    fn grid(&self, stream: &mut Stream) -> Option<String> {
        Some(picture::grid(&Spawner::all(self, stream)[0]))
    }

    fn tiles(&self, stream: &mut Stream) -> Section {
        picture::tiles(&Spawner::all(self, stream)[0])
    }
}
