//! One machine's part of a batch.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_SHARDS: u64 = 10_000;

/// Part `number` of `count`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Its part of a case's replicates.
    pub fn share_of(self, replicates: u64) -> Range<u64> {
        replicates * (self.number - 1) / self.count..replicates * self.number / self.count
    }

    /// A precision target needs all of a case's replicates in one place, so cases are dealt in turn.
    pub fn whole_case(self, case: usize, replicates: u64) -> Range<u64> {
        if case as u64 % self.count == self.number - 1 { 0..replicates } else { 0..0 }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shard = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        });
        let is_valid =
            |shard: &Self| (1..=shard.count).contains(&shard.number) && shard.count <= MAX_SHARDS;
        shard.filter(is_valid).ok_or(format!(
            "expected I/N with I from 1 to N and N at most {MAX_SHARDS}, such as 2/8"
        ))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
