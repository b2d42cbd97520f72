//! Saying once what many cases have to say.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::{IndexMap, IndexSet};

/// Collects sentences case by case, and gives each distinct one with the cases it holds for.
#[derive(Default)]
pub struct Remarks {
    cases: usize,
    found: IndexMap<String, Holders>,
    /// The hashes of those there was no room for.
    further: HashSet<u64>,
}

/// The cases that made a remark.
#[derive(Default)]
struct Holders {
    count: usize,
    first_ids: Vec<String>,
}

impl Remarks {
    const MOST_NAMED: usize = 3;
    const MOST: usize = 40;

    /// Call it once for every case, even one with nothing to say.
    pub fn add(&mut self, case_id: &str, remarks: &[String]) {
        self.cases += 1;
        for remark in remarks.iter().collect::<IndexSet<_>>() {
            if self.found.len() == Self::MOST && !self.found.contains_key(remark) {
                let mut hasher = DefaultHasher::new();
                remark.hash(&mut hasher);
                self.further.insert(hasher.finish());
                continue;
            }
            let holders = self.found.entry(remark.clone()).or_default();
            holders.count += 1;
            if holders.first_ids.len() < Self::MOST_NAMED {
                holders.first_ids.push(format!("`{case_id}`"));
            }
        }
    }

    /// Each remark once, naming its cases unless it holds for all of them.
    pub fn sentences(&self) -> Vec<String> {
        let describe = |(remark, holders): (&String, &Holders)| {
            let named = holders.first_ids.join(", ");
            match holders.count {
                count if count == self.cases => remark.clone(),
                1 => format!("{remark} (Case {named}.)"),
                2..=Self::MOST_NAMED => format!("{remark} (Cases {named}.)"),
                count => format!("{remark} (Cases {named} and {} more.)", count - Self::MOST_NAMED),
            }
        };
        let mut sentences: Vec<String> = self.found.iter().map(describe).collect();
        if !self.further.is_empty() {
            sentences.push(format!("And {} more of this kind.", self.further.len()));
        }
        sentences
    }
}

/// The different values that cases have for something, as a short list.
#[derive(Default)]
pub struct Distinct(IndexSet<String>);

impl Distinct {
    const MOST: usize = 6;

    pub fn add(&mut self, value: &str) {
        if self.0.len() <= Self::MOST && !self.0.contains(value) {
            self.0.insert(value.to_owned());
        }
    }

    pub fn differ(&self) -> bool {
        self.0.len() > 1
    }

    pub fn list(&self) -> String {
        let mut values: Vec<&str> = self.0.iter().map(String::as_str).take(Self::MOST).collect();
        if self.0.len() > Self::MOST {
            values.push("and others");
        }
        values.join(", ")
    }
}

/// What "±" means, at these confidence `levels`, and what the figures assume.
pub fn legend(levels: &str, assumes: &str) -> String {
    format!("± and ranges are {levels} confidence intervals; {assumes}.")
}
