//! Playing scenarios: into memory, or into a log from which results or a shard are published.

mod in_memory;
mod listener;
mod logged;
mod merge;
pub mod publish;
mod runner;
mod window;

pub use in_memory::estimate;
pub use listener::{Listener, Outcome};
pub use merge::merge;
pub use runner::Runner;
