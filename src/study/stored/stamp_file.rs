//! Reading and writing the notes of finished runs, in either format.

use super::stamp::Stamp;
use super::v1;
use crate::store::{Folder, Result, Sealed};

const KIND: &str = "done";

impl Stamp {
    fn open(sealed: Sealed) -> Option<Self> {
        match sealed.format {
            1 => sealed.parse::<v1::Stamp>().ok().map(Self::from),
            _ => sealed.parse().ok(),
        }
    }

    /// The note of the scenario whose files are in the subfolder `name`, if it can be read.
    pub fn recall(folder: &Folder, name: &str) -> Option<Self> {
        Self::open(folder.recall(KIND, name)?.ok()?)
    }

    pub fn recall_all(folder: &Folder) -> impl Iterator<Item = Self> {
        folder.recall_all(KIND).filter_map(Self::open)
    }

    pub fn remember(&self, folder: &Folder) -> Result<()> {
        folder.remember(KIND, &self.synopsis.folder, self)
    }
}
