//! From files to scenarios whose every case is known to be sound.

mod baseline;
mod case;
mod discover;
mod scenario;
mod settings;
mod source;
mod validate;
mod varied_keys;

pub use case::{terraria_case, timing};
pub use discover::{files_below, load_all};
pub use scenario::{Case, Cases, Scenario};
pub use settings::Common;
pub use source::Source;
