//! The progress of the cases that are being played and so are not yet in the log.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::build::BUILD;
use super::log::Header;
use super::packed::Packed;
use crate::batch::Progress;
use crate::store::{Sealed, StoreError};

/// A snapshot of one window.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    build: String,
    fingerprint: String,
    /// As in the header of the log that these cases will join.
    common_replicates: Option<u64>,
    first_case: usize,
    progress: Packed,
}

/// What checkpoints of every format have. The rest is read only by the build that wrote it, since
/// another may draw other numbers.
#[derive(Deserialize)]
struct Label {
    build: String,
    fingerprint: String,
}

/// Why a run cannot go on from what an earlier one saved.
pub enum Unusable {
    Unreadable(StoreError),
    OtherBuild,
    OtherInputs,
}

impl Unusable {
    /// Whether work saved by `build`, from inputs with this fingerprint, fits the run `now`.
    pub fn check(build: &str, fingerprint: &str, now: &Header) -> Result<(), Self> {
        if build != BUILD {
            Err(Self::OtherBuild)
        } else if fingerprint != now.outline.fingerprint() {
            Err(Self::OtherInputs)
        } else {
            Ok(())
        }
    }
}

impl From<StoreError> for Unusable {
    fn from(error: StoreError) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => write!(f, "its checkpoint cannot be used: {error}"),
            Self::OtherBuild => f.write_str("its checkpoint is from another build of spawnstat"),
            Self::OtherInputs => f.write_str("its inputs have changed since its checkpoint"),
        }
    }
}

impl Checkpoint {
    pub fn new(header: &Header, first_case: usize, progress: Vec<Progress>) -> Self {
        Self {
            build: header.build.clone(),
            fingerprint: header.outline.fingerprint(),
            common_replicates: header.common_replicates,
            first_case,
            progress: Packed::new(progress),
        }
    }

    pub fn open(sealed: &Sealed, now: &Header) -> Result<Self, Unusable> {
        let Label { build, fingerprint } = sealed.parse()?;
        Unusable::check(&build, &fingerprint, now)?;
        Ok(sealed.parse()?)
    }

    /// Whether it was taken in the round that writes the log with this header.
    pub fn is_of_round(&self, header: &Header) -> bool {
        self.common_replicates == header.common_replicates
    }

    /// The progress of each case by its index.
    pub fn into_cases(self) -> BTreeMap<usize, Progress> {
        (self.first_case..).zip(self.progress.unpack().unwrap_or_default()).collect()
    }
}
