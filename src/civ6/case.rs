//! A validated Civilization VI case: data only.

use std::sync::Arc;

use super::generate::TerrainOptions;
use super::map::MapFile;
use super::place::{Options, Plan};
use super::rules::{Constants, Resources};
use super::starts::StartOptions;
use super::warning::Warning;

/// Where a case's terrain comes from.
pub enum MapSource {
    /// Fresh terrain in each replicate.
    Generated(TerrainOptions),
    /// The same terrain in every replicate; with `keeps_resources`, the author's resources too.
    File { file: Arc<MapFile>, keeps_resources: bool },
}

impl MapSource {
    pub fn file(&self) -> Option<&MapFile> {
        match self {
            Self::Generated(_) => None,
            Self::File { file, .. } => Some(file),
        }
    }

    pub fn keeps_resources(&self) -> bool {
        matches!(self, Self::File { keeps_resources: true, .. })
    }

    pub fn tiles(&self) -> usize {
        match self {
            Self::Generated(options) => options.width * options.height,
            Self::File { file, .. } => file.map.grid.tiles(),
        }
    }
}

/// One combination of settings, checked and with every default decided. Cases that leave the rules
/// as they are share them, so each takes a few hundred bytes.
pub struct Case {
    pub(super) constants: Arc<Constants>,
    pub(super) resources: Arc<Resources>,
    pub(super) options: Options,
    pub(super) source: MapSource,
    /// `None` unless `map.place_starts` is on.
    pub(super) starts: Option<StartOptions>,
    /// The rule set's name or path, as the scenario gives it.
    pub(super) rules_name: String,
    /// What the rule set says of its own reliability.
    pub(super) caveat: Option<String>,
    pub(super) warnings: Vec<Warning>,
}

impl Case {
    pub(super) fn plan(&self) -> Plan {
        Plan::new(&self.constants, &self.resources, self.options)
    }
}
