//! Running scenarios into a folder, passing over those that are up to date.

use rayon::prelude::*;

use super::listener::{Listener, Outcome};
use super::logged::LoggedRun;
use super::publish;
use crate::batch::Shard;
use crate::store::Folder;
use crate::study::error::Error;
use crate::study::load::Scenario;
use crate::study::stored::{ShardFile, window_size};

/// Scenarios with less work than this, in nanoseconds, cannot fill the cores alone.
const LIGHT_WORK: u64 = 50_000_000;
/// Each light scenario that runs beside the others holds a few files open.
const MOST_TOGETHER: usize = 24;

/// How to run a batch.
pub struct Runner<'a> {
    pub shard: Option<Shard>,
    /// Start afresh even where results or a checkpoint are up to date.
    pub force: bool,
    pub listener: &'a dyn Listener,
}

enum Task<'a> {
    Done(Result<Outcome, Error>),
    ToRun(LoggedRun<'a>),
}

impl Task<'_> {
    fn work(&self) -> u64 {
        match self {
            Self::Done(_) => 0,
            Self::ToRun(run) => run.work(),
        }
    }
}

impl Runner<'_> {
    pub(in crate::study) fn check_shardable(&self, scenarios: &[Scenario]) -> Result<(), Error> {
        const CAUSE: &str = "with both `baseline` and `run.precision` all cases must stop together, so it cannot be split with --shard; set `run.replicates` instead";
        let check = |scenario: &Scenario| {
            let is_paired = scenario.outline.baseline.is_some();
            if self.shard.is_some() && is_paired && scenario.totals.has_precision {
                return Err(Error::input(format!("{}: {CAUSE}", scenario.name())));
            }
            Ok(())
        };
        Error::gather(scenarios.iter().map(check)).map(drop)
    }

    /// A scenario that fails is reported to the listener and does not stop the others.
    pub(in crate::study) fn play_and_publish(&self, scenarios: &[Scenario], folder: &Folder) {
        let mut tasks: Vec<(&Scenario, Task<'_>)> =
            scenarios.par_iter().map(|scenario| (scenario, self.plan(scenario, folder))).collect();
        for (scenario, task) in &tasks {
            self.listener.planned(task.work());
            if self.shard.is_none() && matches!(task, Task::ToRun(_)) {
                self.listener.planned(publish::work(&scenario.outline));
            }
        }
        while !tasks.is_empty() {
            // Heavy scenarios go one at a time, so that each is saved before the next begins.
            let is_light = |(scenario, task): &&(&Scenario, Task<'_>)| {
                task.work() < LIGHT_WORK && scenario.outline.case_count <= window_size()
            };
            let together = tasks.iter().take(MOST_TOGETHER).take_while(is_light).count().max(1);
            let finish = |(scenario, task)| match task {
                Task::Done(outcome) => (scenario, outcome),
                Task::ToRun(run) => (scenario, self.execute(scenario, &run, folder)),
            };
            let outcomes: Vec<(&Scenario, _)> = tasks.par_drain(..together).map(finish).collect();
            for (scenario, outcome) in outcomes {
                self.listener.finished(scenario.name(), outcome);
            }
        }
    }

    fn plan<'a>(&'a self, scenario: &'a Scenario, folder: &'a Folder) -> Task<'a> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let run = LoggedRun::new(scenario, shard, folder, self.listener);
        match self.finished_before(&run, folder) {
            Ok(None) => Task::ToRun(run),
            Ok(Some(outcome)) => {
                run.forget_if_repeated();
                Task::Done(Ok(outcome))
            }
            Err(error) => Task::Done(Err(error)),
        }
    }

    /// The outcome of an earlier run that needs no repeating. Fails before the work begins if a
    /// file of the user's is in the way.
    fn finished_before(
        &self,
        run: &LoggedRun<'_>,
        folder: &Folder,
    ) -> Result<Option<Outcome>, Error> {
        let header = run.header();
        publish::clear_staged(&header.outline, folder)?;
        let finished = match self.shard {
            _ if self.force => None,
            Some(_) => ShardFile::up_to_date(&header, folder).map(Outcome::ShardWritten),
            None => publish::up_to_date(&header.outline, folder).map(Outcome::UpToDate),
        };
        match self.shard {
            _ if finished.is_some() => {}
            Some(_) => ShardFile::check_free(&header, folder)?,
            None => publish::check_free(&header, folder)?,
        }
        Ok(finished)
    }

    fn execute(
        &self,
        scenario: &Scenario,
        run: &LoggedRun<'_>,
        folder: &Folder,
    ) -> Result<Outcome, Error> {
        if self.force {
            run.forget();
        }
        let source = publish::source_of(scenario);
        if self.shard.is_none()
            && let Some(notice) = publish::namesake(&scenario.outline, &source, folder)
        {
            self.listener.notice(&notice);
        }
        let log = run.play()?;
        let outcome = match self.shard {
            Some(_) => Outcome::ShardWritten(ShardFile::write(&log, folder)?),
            None => {
                Outcome::Written(publish::write(vec![log], Some(source), folder, self.listener)?)
            }
        };
        run.forget();
        Ok(outcome)
    }
}
