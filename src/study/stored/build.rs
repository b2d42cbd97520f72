//! The name of this build.

/// Tells builds apart: the same inputs give the same bytes only within one.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SPAWNSTAT_BUILD"));
