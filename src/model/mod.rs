//! What a game implements: prepare once, then play replicates from random streams.

mod raster;

pub use raster::{Colour, Lattice, Mark, Raster, Shape, Swatch};
use serde::{Deserialize, Serialize};

use crate::random::Stream;
use crate::stats::{Metric, Observation, Spots};

/// A validated case. It is small, so that a batch can hold all of its cases at once.
pub trait Setup: Send + Sync {
    /// Builds the tables that replicates need.
    fn prepare(&self) -> Box<dyn Model + '_>;

    /// Roughly the nanoseconds one replicate takes. It sizes blocks and never changes a result.
    fn cost(&self) -> u64;

    /// What a reader of the results must know.
    fn context(&self) -> Context;

    /// The spelling in the results of a metric and subject that a user asks for, or the words they
    /// could have meant. From then on the results include that row, even if it must be zero.
    fn watch(&mut self, metric: &str, subject: &str) -> Result<Key, Unknown>;

    /// The derivation of the case, step by step, on the terrain of the replicate that `stream` plays.
    fn explain(&self, stream: &mut Stream) -> Vec<Section>;

    /// The terrain of the replicate that `stream` plays.
    fn picture(&self, stream: &mut Stream) -> Raster;

    /// The same, a row for each tile.
    fn tiles(&self, stream: &mut Stream) -> Section;
}

/// A case ready to play.
pub trait Model: Sync {
    fn metrics(&self) -> &[Metric];

    /// Doubts that only show once the tables are built.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Working memory for one thread.
    fn sampler(&self) -> Box<dyn Sampler + '_>;
}

pub trait Sampler {
    /// Plays one replicate and writes one observation for each metric.
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]);

    /// Where things happened in the replicates played so far.
    fn spots(&self) -> Spots {
        Spots::default()
    }
}

/// A row of the results.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key {
    pub metric: String,
    pub subject: String,
}

impl Key {
    pub fn new(metric: &str, subject: &str) -> Self {
        Self { metric: metric.to_owned(), subject: subject.to_owned() }
    }
}

/// Which word of a key is unknown, with the words that are known.
pub enum Unknown {
    Metric(Vec<String>),
    Subject(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub rules: String,
    /// The assumption to state beside every figure, such as the enemies' lifetime.
    pub assumes: String,
    /// The row that a precision target applies to.
    pub headline: Key,
    /// The rows to show first.
    pub lead: Vec<Key>,
    /// What is approximate or left out.
    pub notes: Vec<String>,
    /// What the user may want to change.
    pub warnings: Vec<String>,
    /// Hours of game time in a replicate, where time passes.
    pub hours: Option<f64>,
    /// Whether its samplers count spots.
    pub has_spots: bool,
}

/// A titled table of text. The first row is its header.
pub struct Section {
    pub title: String,
    pub rows: Vec<Vec<String>>,
}

impl Section {
    pub fn new(title: impl Into<String>, header: &[&str]) -> Self {
        Self {
            title: title.into(),
            rows: vec![header.iter().map(|&cell| cell.to_owned()).collect()],
        }
    }

    pub fn row(&mut self, cells: &[&dyn std::fmt::Display]) {
        self.rows.push(cells.iter().map(ToString::to_string).collect());
    }
}
