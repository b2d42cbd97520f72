//! A case's three stages: validated, prepared, and being played on one thread.

use super::context::Context;
use super::key::{Key, Unknown};
use super::raster::Raster;
use super::section::Section;
use crate::random::Stream;
use crate::stats::{Metric, Observation, Spots};

/// A validated case. It is built once to be checked and again to be played, so it should be cheap.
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

    /// The same as a grid file that a scenario can load, for a game that has those.
    fn grid(&self, _stream: &mut Stream) -> Option<String> {
        None
    }

    /// Where things are expected to happen on that terrain, in any unit.
    fn expected_spots(&self, _stream: &mut Stream) -> Spots {
        Spots::default()
    }
}

/// A case ready to play, which threads share.
pub trait Model: Send + Sync {
    /// The rows of its results.
    fn metrics(&self) -> &[Metric];

    /// Doubts that only show once the tables are built.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// One sentence on why the row `key` must be zero or "never" here; `None` if it need not be.
    /// It is asked of the lead rows and of those that a table names.
    fn why_never(&self, _key: &Key) -> Option<String> {
        None
    }

    /// How many replicates its samplers would like to play at once; at least 1.
    fn lanes(&self) -> usize {
        1
    }

    /// Working memory for one thread.
    fn sampler(&self) -> Box<dyn Sampler + '_>;
}

/// Plays replicates on one thread. What a replicate gives depends on its own stream alone.
pub trait Sampler {
    /// Plays one replicate and writes one observation for each metric.
    fn replicate(&mut self, stream: &mut Stream, observations: &mut [Observation]);

    /// Plays a replicate for each stream, and writes their observations one replicate after another.
    /// There are usually [`Model::lanes`] streams, but any number above 0 must give the same results.
    fn replicates(&mut self, streams: &mut [Stream], observations: &mut [Observation]) {
        let metrics = observations.len() / streams.len();
        for (stream, observations) in streams.iter_mut().zip(observations.chunks_mut(metrics)) {
            self.replicate(stream, observations);
        }
    }

    /// Where things happened in the replicates played so far.
    fn spots(&self) -> Spots {
        Spots::default()
    }
}
