//! Running scenarios into a folder: skipping, resuming, checkpoints and shards.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::merge::ShardFile;
use super::publish::{self, BUILD};
use super::record::Record;
use super::{Digest, Error, Results, Scenario};
use crate::batch::{Batch, Progress, Shard, Watcher};
use crate::store::Folder;

const CHECKPOINT: &str = "checkpoint";
const CHECKPOINT_GAP: Duration = Duration::from_secs(1);
/// A checkpoint costs more with each case, so a large sweep waits longer for its first.
const CHECKPOINT_GAP_A_CASE: Duration = Duration::from_millis(1);
/// Scenarios with less work than this, in nanoseconds, cannot fill the cores alone.
const LIGHT_WORK: u64 = 50_000_000;

/// Hears how a run is going. Work is in estimated nanoseconds.
pub trait Listener: Sync {
    fn planned(&self, work: u64);
    fn played(&self, work: u64);
    fn notice(&self, text: &str);
    /// Called once for each scenario, in order.
    fn finished(&self, name: &str, outcome: Result<Outcome, Error>);
}

pub enum Outcome {
    Written(Digest),
    UpToDate(Digest),
    /// The path of the shard's file.
    ShardWritten(String),
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    build: String,
    fingerprint: String,
    progress: Vec<Progress>,
}

pub struct Runner<'a> {
    pub shard: Option<Shard>,
    /// Start afresh even where results or a checkpoint are up to date.
    pub force: bool,
    pub listener: &'a dyn Listener,
}

enum Task<'a> {
    Done(Result<Outcome, Error>),
    ToRun(Batch<'a>),
}

impl Runner<'_> {
    /// A scenario that fails is reported to the listener and does not stop the others.
    pub fn run(&self, scenarios: &[Scenario], output: &Path) -> Result<(), Error> {
        self.check_shardable(scenarios)?;
        let folder = publish::lock(output, |text| self.listener.notice(text))?;
        let mut tasks: Vec<(&Scenario, Task<'_>)> =
            scenarios.par_iter().map(|scenario| (scenario, self.plan(scenario, &folder))).collect();
        let work = |(_, task): &(&Scenario, Task<'_>)| {
            if let Task::ToRun(batch) = task { batch.work_left() } else { 0 }
        };
        tasks.iter().for_each(|task| self.listener.planned(work(task)));
        while !tasks.is_empty() {
            // Heavy scenarios go one at a time, so that each is saved before the next begins.
            let together =
                tasks.iter().take(256).take_while(|task| work(task) < LIGHT_WORK).count().max(1);
            let finish = |(scenario, task)| match task {
                Task::Done(outcome) => (scenario, outcome),
                Task::ToRun(batch) => (scenario, self.execute(scenario, batch, &folder)),
            };
            let outcomes: Vec<(&Scenario, _)> = tasks.par_drain(..together).map(finish).collect();
            outcomes
                .into_iter()
                .for_each(|(scenario, outcome)| self.listener.finished(scenario.name(), outcome));
        }
        if self.shard.is_none() { publish::index(&folder) } else { Ok(()) }
    }

    fn check_shardable(&self, scenarios: &[Scenario]) -> Result<(), Error> {
        let check = |scenario: &Scenario| {
            if self.shard.is_some()
                && scenario.outline.baseline.is_some()
                && scenario.jobs.iter().any(|job| job.target.precision.is_some())
            {
                let cause = "with both `baseline` and `run.precision` all cases must stop together, so it cannot be split with --shard; set `run.replicates` instead";
                return Err(Error::input(format!("{}: {cause}", scenario.name())));
            }
            Ok(())
        };
        Error::gather(scenarios.iter().map(check)).map(drop)
    }

    fn checkpoint_key(&self, scenario: &Scenario) -> String {
        format!("{} {}", scenario.name(), self.shard.unwrap_or(Shard::WHOLE))
    }

    fn plan<'s>(&self, scenario: &'s Scenario, folder: &Folder) -> Task<'s> {
        let outline = &scenario.outline;
        let (finished, free) = match self.shard {
            Some(shard) => (
                ShardFile::up_to_date(outline, shard, folder).map(Outcome::ShardWritten),
                ShardFile::check_free(outline, shard, folder),
            ),
            None => (
                publish::up_to_date(outline, folder).map(Outcome::UpToDate),
                publish::check_free(outline, folder),
            ),
        };
        if let Some(outcome) = finished.filter(|_| !self.force) {
            return Task::Done(Ok(outcome));
        }
        if let Err(error) = free {
            return Task::Done(Err(error));
        }
        let mut batch = scenario.batch(self.shard.unwrap_or(Shard::WHOLE));
        let news = match folder
            .recall::<Checkpoint>(CHECKPOINT, &self.checkpoint_key(scenario))
            .filter(|_| !self.force)
        {
            None => return Task::ToRun(batch),
            Some(Err(error)) => {
                format!("starting again, because its checkpoint cannot be used: {error}")
            }
            Some(Ok(saved)) if saved.build != BUILD => {
                "starting again, because its checkpoint is from another build of spawnstat"
                    .to_owned()
            }
            Some(Ok(saved)) if saved.fingerprint != publish::fingerprint(outline) => {
                "starting again, because its inputs have changed since its checkpoint".to_owned()
            }
            Some(Ok(saved)) => {
                let done: u64 = saved.progress.iter().map(|case| case.tally.replicates).sum();
                batch.resume(saved.progress);
                format!("resuming from its checkpoint, with {done} replicates done")
            }
        };
        self.listener.notice(&format!("{}: {news}", scenario.name()));
        Task::ToRun(batch)
    }

    fn execute(
        &self,
        scenario: &Scenario,
        batch: Batch<'_>,
        folder: &Folder,
    ) -> Result<Outcome, Error> {
        let key = self.checkpoint_key(scenario);
        let first_gap = CHECKPOINT_GAP.max(CHECKPOINT_GAP_A_CASE * scenario.jobs.len() as u32);
        let keeper = Keeper {
            listener: self.listener,
            scenario,
            folder,
            key: &key,
            due: Mutex::new(Some(Instant::now() + first_gap)),
        };
        let record = Record {
            progress: batch.run(&keeper),
            outline: scenario.outline.clone(),
            pictures: scenario.pictures(),
        };
        let outcome = match self.shard {
            Some(shard) => Outcome::ShardWritten(ShardFile::write(record, shard, folder)?),
            None => {
                let results = Results::new(record);
                let digest = publish::write(&results, BUILD, folder)?;
                // Freeing a large sweep's tallies need not hold up the run.
                rayon::spawn(|| drop(results));
                Outcome::Written(digest)
            }
        };
        folder.forget(CHECKPOINT, &key);
        Ok(outcome)
    }
}

/// Passes progress on, and saves a checkpoint now and then.
struct Keeper<'a> {
    listener: &'a dyn Listener,
    scenario: &'a Scenario,
    folder: &'a Folder,
    key: &'a str,
    /// `None` once saving has failed.
    due: Mutex<Option<Instant>>,
}

impl Watcher for Keeper<'_> {
    fn planned(&self, work: u64) {
        self.listener.planned(work);
    }

    fn played(&self, work: u64) {
        self.listener.played(work);
    }

    fn recorded(&self, batch: &Batch<'_>) {
        let (Ok(mut due), began) = (self.due.try_lock(), Instant::now()) else { return };
        if due.is_none_or(|due| began < due) {
            return;
        }
        let checkpoint = Checkpoint {
            build: BUILD.to_owned(),
            fingerprint: publish::fingerprint(&self.scenario.outline),
            progress: batch.snapshot(),
        };
        *due = match self.folder.remember(CHECKPOINT, self.key, &checkpoint) {
            // A large checkpoint is saved less often, so that saving stays a small part of the run.
            Ok(()) => Some(Instant::now() + CHECKPOINT_GAP.max(20 * began.elapsed())),
            Err(error) => {
                self.listener.notice(&format!(
                    "{}: going on without further checkpoints: {error}",
                    self.scenario.name()
                ));
                None
            }
        };
    }
}
