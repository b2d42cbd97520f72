//! Joining shards into the results of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::listener::{Listener, Outcome};
use super::publish;
use crate::batch::Shard;
use crate::study::error::Error;
use crate::study::load::files_below;
use crate::study::stored::{Header, ShardFile};

/// Checks every scenario's shards before it writes anything.
pub fn merge(folders: &[PathBuf], output: &Path, listener: &dyn Listener) -> Result<(), Error> {
    let sets = find(folders)?;
    Error::gather(sets.values().map(Set::check_whole))?;
    let folder = publish::lock(output, |text| listener.notice(text))?;
    listener.planned(sets.values().map(|set| publish::work(&set.header().outline)).sum());
    for (name, set) in &sets {
        let logs = set.shards.values().map(|shard| shard.log.clone()).collect();
        let written = publish::clear_staged(&set.header().outline, &folder)
            .and_then(|()| publish::write(logs, None, &folder, listener));
        listener.finished(name, written.map(Outcome::Written));
    }
    publish::index(&folder)
}

/// The shards below the folders, by the name of their scenario.
fn find(folders: &[PathBuf]) -> Result<BTreeMap<String, Set>, Error> {
    let mut sets = BTreeMap::<String, Set>::new();
    for folder in folders {
        let paths = files_below(folder, ShardFile::is_named)?;
        if paths.is_empty() {
            return Err(Error::input(format!(
                "{} holds no shards; they come from `run --shard I/N`",
                folder.display()
            )));
        }
        for path in paths {
            let shard = ShardFile::open(&path).map_err(Error::input)?;
            sets.entry(shard.log.header.outline.name.clone()).or_default().add(shard)?;
        }
    }
    Ok(sets)
}

/// The shards found of one scenario, by their number.
#[derive(Default)]
struct Set {
    shards: BTreeMap<u64, ShardFile>,
}

impl Set {
    fn header(&self) -> &Header {
        &self.shards.values().next().expect("a set has at least one shard").log.header
    }

    fn add(&mut self, new: ShardFile) -> Result<(), Error> {
        let Header { shard, outline, .. } = &*new.log.header;
        let (name, path) = (&outline.name, new.path.display());
        if let Some(known) = self.shards.values().next()
            && let Some(difference) = difference(&known.log.header, &new.log.header)
        {
            return Err(Error::input(format!(
                "{name}: shard {shard} in {path} does not match {}: it was run with {difference}",
                known.path.display()
            )));
        }
        if let Some(earlier) = self.shards.get(&shard.number) {
            return Err(Error::input(format!(
                "{name}: shard {shard} is repeated: {} and {path}",
                earlier.path.display()
            )));
        }
        self.shards.insert(shard.number, new);
        Ok(())
    }

    fn check_whole(&self) -> Result<(), Error> {
        const MOST_NAMED: usize = 50;
        let Header { shard: Shard { count, .. }, outline, .. } = self.header();
        let missing = (1..=*count)
            .filter(|number| !self.shards.contains_key(number))
            .map(|number| Shard { number, count: *count }.to_string());
        let cause = match missing.take(MOST_NAMED).collect::<Vec<_>>().as_slice() {
            [] => return Ok(()),
            [only] => format!("shard {only} is missing"),
            several => format!("shards {} are missing", several.join(", ")),
        };
        Err(Error::input(format!("{}: {cause}", outline.name)))
    }
}

/// What keeps two shards of one name from being parts of one run.
fn difference(one: &Header, other: &Header) -> Option<&'static str> {
    if one.shard.count != other.shard.count {
        Some("a different number of shards")
    } else if one.outline.inputs != other.outline.inputs {
        Some("different input files")
    } else if one.outline.overrides != other.outline.overrides {
        Some("a different --seed, --engine or --set")
    } else if one.build != other.build {
        Some("a different build of spawnstat")
    } else {
        None
    }
}
