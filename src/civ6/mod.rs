//! Civilization VI's resource placement.

mod case;
mod explain;
mod generate;
mod map;
mod metrics;
mod outcome;
mod picture;
mod place;
mod plan;
mod rules;
mod settings;
mod survey;
mod vocabulary;

pub use case::Case;
pub use map::{MAX_MAP_BYTES, MapFile};
pub use rules::{BUILT_IN, Rules};
pub use settings::Settings;
pub use vocabulary::{Abundance, Class, MapType, Size};
