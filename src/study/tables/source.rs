//! What checking a table needs to know of its scenario.

use serde_json::Value;

use crate::input::{Loader, Node};
use crate::study::game::Game;
use crate::tables::Setting;

/// A scenario whose cases are known to be sound.
pub struct TableSource<'a> {
    pub game: Game,
    /// As it is written, with the command line's changes.
    pub document: &'a Node,
    /// In their usual spelling.
    pub varied_keys: &'a [String],
    /// Those of the first case, with their defaults filled in.
    pub settings: &'a Value,
    /// Finds a dotted key, however it is spelled, in such settings.
    pub find_setting: fn(&Value, &str) -> Option<Setting>,
    pub loader: &'a Loader<'a>,
}

impl TableSource<'_> {
    pub(super) fn setting(&self, key: &str) -> Option<Setting> {
        (self.find_setting)(self.settings, key)
    }
}
