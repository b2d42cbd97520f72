//! The one language in which rate steps, choice rows and drops say when they apply, and what each
//! of its words means.

mod condition;
mod ground;
mod living;
mod nearby;
mod place;
mod player;
mod pool_words;
mod spot;
mod terrain;
mod vocabulary;
mod words;

pub use condition::{Comparison, Condition, Names, Quantity, Question, Test};
pub use ground::footing_at;
pub use living::{Alive, LivingReader, LivingTest};
pub use nearby::ScanCache;
pub use player::PlayerReader;
pub use pool_words::{GroundKind, NearRegion, WallKind};
pub use spot::SpotReader;
pub use vocabulary::{Fact, TilePlace, TileTest, Vocabulary};
#[cfg(test)]
pub use words::ShareWord;
pub use words::{
    About, AttemptWord, KillWord, Meaning, PlaceWord, PlayerWord, TerrainWord, WorldWord,
};
