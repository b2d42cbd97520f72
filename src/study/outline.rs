//! What is known of a scenario and of a case before they run, and what playing a case adds.
//! Shards store all of it: see `stored` before changing a field.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::Game;
use crate::batch::{Progress, Target};
use crate::model::{Context, Raster};
use crate::{input, store};

/// What holds for a whole scenario. Its size does not depend on the number of cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outline {
    /// Its path below the folder it was found in, without `.toml`.
    pub name: String,
    pub title: String,
    pub game: Game,
    /// Each file as it was named, with its SHA-256. The scenario comes first.
    pub inputs: Vec<(String, String)>,
    /// `key=value` from the command line.
    pub overrides: Vec<String>,
    /// The varied keys.
    pub columns: Vec<String>,
    /// The id of the case, or the `key=value`, that cases are compared with.
    pub baseline: Option<String>,
    /// At least 1.
    pub case_count: usize,
    /// Whether any case counts spots.
    pub has_spots: bool,
}

/// What holds for one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseOutline {
    /// Its place in the scenario, from 0.
    pub index: usize,
    pub id: String,
    /// One for each varied key.
    pub values: Vec<String>,
    pub seed: u64,
    pub engine: Option<String>,
    pub target: Target,
    /// Whether `run.headline` names a row.
    pub has_own_headline: bool,
    pub context: Arc<Context>,
    pub baseline: Option<Baseline>,
}

/// The case that another is compared with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Baseline {
    pub id: String,
    /// The two have the same settings, so they cannot differ.
    pub is_identical: bool,
}

/// A played case: everything that its results are rendered from.
#[derive(Debug, Serialize, Deserialize)]
pub struct CaseRecord {
    pub outline: CaseOutline,
    pub progress: Progress,
    /// The terrain of its first replicate, if the report features it.
    pub picture: Option<Raster>,
}

impl Outline {
    /// Where its results go, below the output folder.
    pub fn folder(&self) -> String {
        store::safe_path(&self.name)
    }

    /// Equal for two runs exactly when their inputs are.
    pub fn fingerprint(&self) -> String {
        input::digest(format!("{:?}", (&self.name, &self.inputs, &self.overrides)).as_bytes())
    }

    /// Whether a case is among the few, spread over the list, that the report shows in detail.
    pub fn features(&self, index: usize) -> bool {
        let last = self.case_count - 1;
        [0, last / 2, last].contains(&index)
    }

    /// A case's id without the tables that its keys are in.
    pub fn short_id(&self, id: &str) -> String {
        short_id(id, &self.columns)
    }
}

/// A case's id with each of the varied `keys` as its [`short_key`].
pub fn short_id(id: &str, keys: &[String]) -> String {
    let shorten =
        |id: String, key: &String| id.replace(&format!("{key}="), &format!("{}=", short_key(key)));
    keys.iter().fold(id.to_owned(), shorten)
}

/// `horses.frequency` for `resources.horses.frequency`, but `player.2.x` in full.
pub fn short_key(key: &str) -> &str {
    let rest = key.split_once('.').map(|(_, rest)| rest);
    rest.filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(key)
}
