//! The keys that both games' scenarios have. The doc comments are the JSON Schema's descriptions.

use serde::{Deserialize, Serialize};

use crate::input::{Encoding, Format, Fraction, Ticks, Whole};
use crate::study::game::Game;
use crate::tables::TableSettings;
use crate::terraria::Engine;

pub const MAX_REPLICATES: i32 = 1_000_000_000;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Common {
    pub game: Game,
    /// The version of the scenario format. Default 1.
    pub format: Option<Format>,
    /// Heads the report. Default: the file's name.
    pub title: Option<String>,
    /// A built-in rule set, or the path of a rule file.
    pub rules: Option<String>,
    /// Default 1.
    pub seed: Option<u64>,
    /// A CSV file with a case in each row.
    pub cases: Option<String>,
    /// The encoding of the text files that have no byte order mark, such as "gbk". Default: a guess.
    pub encoding: Option<Encoding>,
    /// The id of the case that every other is compared with; or one varied key's value, such as
    /// "rules=1.4.4", to compare each case with the one that differs only in having that value.
    pub baseline: Option<String>,
    #[serde(default)]
    pub run: Run,
    /// Tables to write as wikitext and Markdown.
    #[serde(default)]
    pub table: Vec<TableSettings>,
}

impl Common {
    pub const KEYS: &[&str] = &[
        "game", "format", "title", "rules", "seed", "cases", "encoding", "baseline", "run",
        "table", "sweep",
    ];
    /// These belong to the scenario as a whole.
    pub const UNVARIED: &[&str] =
        &["game", "format", "title", "cases", "encoding", "baseline", "table", "sweep"];
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Run {
    /// Independent plays (default 64) or maps (default 1000).
    pub replicates: Option<Whole<1, MAX_REPLICATES>>,
    /// Adds replicates until half the headline's interval is this share of it, such as "1%".
    pub precision: Option<Fraction>,
    /// Where a precision target gives up. Default 100000.
    pub max_replicates: Option<Whole<1, MAX_REPLICATES>>,
    /// Default 0.95.
    pub confidence: Option<Fraction>,
    /// The row that is shown first and that `precision` applies to.
    pub headline: Option<Headline>,
    /// Terraria: measured game time in each play. Default "1h".
    pub duration: Option<Ticks>,
    /// Terraria: game time before measuring. Default: a random 10 to 20 lifetimes.
    pub warmup: Option<Ticks>,
    /// Terraria: default fast.
    pub engine: Option<Engine>,
    /// Terraria: whether to write spots.csv. Default: true for up to 100 cases.
    pub spots: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Headline {
    /// Default spawns_per_hour, or class_count.
    pub metric: Option<String>,
    /// Default "all", where the metric has it.
    pub subject: Option<String>,
}
