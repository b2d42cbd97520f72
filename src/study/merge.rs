//! Shard files, and joining them into the results of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::discover::files_below;
use super::publish::{self, BUILD};
use super::record::{Outline, Record};
use super::{Error, Listener, Outcome, Results};
use crate::batch::Shard;
use crate::store::{self, ENVELOPE_MARK, Folder, Output};

#[derive(Serialize, Deserialize)]
pub struct ShardFile {
    build: String,
    shard: Shard,
    record: Record,
}

/// What a shard is part of, without its tallies.
#[derive(Deserialize)]
struct Label {
    build: String,
    shard: Shard,
    record: LabelledRecord,
}

#[derive(Deserialize)]
struct LabelledRecord {
    outline: Outline,
}

impl ShardFile {
    fn name(outline: &Outline, shard: Shard) -> String {
        format!("{}/shard-{}-of-{}.json", outline.name, shard.number, shard.count)
    }

    pub fn check_free(outline: &Outline, shard: Shard, folder: &Folder) -> Result<(), Error> {
        Ok(folder.check_free(&Self::name(outline, shard), ENVELOPE_MARK)?)
    }

    /// Its path, if it is there already and from these inputs and this build.
    pub fn up_to_date(outline: &Outline, shard: Shard, folder: &Folder) -> Option<String> {
        let path = folder.path(&Self::name(outline, shard));
        let label: Label = store::open(&path).ok()?;
        (label.build == BUILD
            && label.shard == shard
            && publish::fingerprint(&label.record.outline) == publish::fingerprint(outline))
        .then(|| path.display().to_string())
    }

    /// Returns its path.
    pub fn write(record: Record, shard: Shard, folder: &Folder) -> Result<String, Error> {
        let name = Self::name(&record.outline, shard);
        let path = folder.path(&name).display().to_string();
        folder.publish(&[Output {
            name,
            mark: ENVELOPE_MARK,
            parts: vec![store::seal(&Self { build: BUILD.to_owned(), shard, record })],
        }])?;
        Ok(path)
    }
}

/// The shards found of one scenario.
struct Set {
    first: (PathBuf, Label),
    paths: BTreeMap<u64, PathBuf>,
}

impl Set {
    fn add(&mut self, path: PathBuf, label: &Label) -> Result<(), Error> {
        let (first_path, first) = &self.first;
        let (ours, theirs) = (&first.record.outline, &label.record.outline);
        let differences = [
            (first.shard.count != label.shard.count, "a different number of shards"),
            (ours.inputs != theirs.inputs, "different input files"),
            (ours.overrides != theirs.overrides, "a different --seed, --engine or --set"),
            (first.build != label.build, "a different build of spawnstat"),
        ];
        if let Some((_, difference)) = differences.iter().find(|(differs, _)| *differs) {
            return Err(Error::input(format!(
                "{}: shard {} in {} does not match {}: it was run with {difference}",
                ours.name,
                label.shard,
                path.display(),
                first_path.display()
            )));
        }
        match self.paths.insert(label.shard.number, path.clone()) {
            Some(earlier) => Err(Error::input(format!(
                "{}: shard {} is repeated: {} and {}",
                ours.name,
                label.shard,
                earlier.display(),
                path.display()
            ))),
            None => Ok(()),
        }
    }

    fn check_whole(&self) -> Result<(), Error> {
        let Label { shard: Shard { count, .. }, record, .. } = &self.first.1;
        let missing = (1..=*count)
            .filter(|number| !self.paths.contains_key(number))
            .map(|number| Shard { number, count: *count }.to_string());
        match missing.take(50).collect::<Vec<_>>().as_slice() {
            [] => Ok(()),
            [only] => {
                Err(Error::input(format!("{}: shard {only} is missing", record.outline.name)))
            }
            several => Err(Error::input(format!(
                "{}: shards {} are missing",
                record.outline.name,
                several.join(", ")
            ))),
        }
    }

    /// Reads one shard at a time, so that memory does not grow with their number.
    fn join(&self) -> Result<Record, Error> {
        let mut records = self.paths.values().map(|path| {
            store::open::<ShardFile>(path).map(|file| file.record).map_err(Error::input)
        });
        let mut whole = records.next().expect("a set has at least one shard")?;
        for record in records {
            for (sum, part) in whole.progress.iter_mut().zip(record?.progress) {
                if sum.metrics.is_empty() {
                    *sum = part;
                } else {
                    sum.tally = std::mem::take(&mut sum.tally).merged(part.tally);
                }
            }
        }
        Ok(whole)
    }
}

/// Checks every scenario's shards before it writes anything.
pub fn merge(folders: &[PathBuf], output: &Path, listener: &dyn Listener) -> Result<(), Error> {
    let is_shard = |path: &Path| {
        path.file_name()
            .and_then(|name| name.to_str())
            .is_some_and(|name| name.starts_with("shard-") && name.ends_with(".json"))
    };
    let mut sets = BTreeMap::<String, Set>::new();
    for folder in folders {
        let paths = files_below(folder, is_shard)?;
        if paths.is_empty() {
            return Err(Error::input(format!(
                "{} holds no shards; they come from `run --shard I/N`",
                folder.display()
            )));
        }
        for path in paths {
            let label: Label = store::open(&path).map_err(Error::input)?;
            let outline = &label.record.outline;
            let names = outline
                .name
                .split('/')
                .chain(outline.tables.iter().map(|table| table.name.as_str()));
            if names.clone().any(|part| {
                !matches!(
                    Path::new(part).components().collect::<Vec<_>>()[..],
                    [std::path::Component::Normal(_)]
                )
            }) {
                return Err(Error::input(format!(
                    "{}: the scenario's name, `{}`, leads out of the output folder",
                    path.display(),
                    outline.name
                )));
            }
            match sets.get_mut(&outline.name) {
                Some(set) => set.add(path, &label)?,
                None => drop(sets.insert(
                    outline.name.clone(),
                    Set {
                        paths: [(label.shard.number, path.clone())].into(),
                        first: (path, label),
                    },
                )),
            }
        }
    }
    Error::gather(sets.values().map(Set::check_whole))?;
    let folder = publish::lock(output, |text| listener.notice(text))?;
    for (name, set) in &sets {
        let written = set
            .join()
            .and_then(|record| publish::write(&Results::new(record), &set.first.1.build, &folder));
        listener.finished(name, written.map(Outcome::Written));
    }
    publish::index(&folder)
}
