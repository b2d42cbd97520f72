//! Playing a scenario into its log, from wherever an earlier run stopped.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::listener::Listener;
use super::window::{self, Round};
use crate::batch::{Progress, Shard, Watcher, Window};
use crate::store::Folder;
use crate::study::error::Error;
use crate::study::load::{Cases, Scenario};
use crate::study::stored::{
    BUILD, CASES_A_BLOCK, Checkpoint, Header, Log, LogWriter, Unusable, window_size,
};

const CHECKPOINT: &str = "checkpoint";
/// A window that takes longer than this is saved while it is being played.
const CHECKPOINT_GAP: Duration = Duration::from_secs(1);

/// One scenario's work in one output folder.
pub struct LoggedRun<'a> {
    scenario: &'a Scenario,
    folder: &'a Folder,
    listener: &'a dyn Listener,
    first_round: Round,
    /// Names its logs and its checkpoint in the folder's state.
    key: String,
    cannot_checkpoint: AtomicBool,
}

impl<'a> LoggedRun<'a> {
    pub fn new(
        scenario: &'a Scenario,
        shard: Shard,
        folder: &'a Folder,
        listener: &'a dyn Listener,
    ) -> Self {
        let common_replicates = scenario.common_replicates();
        Self {
            scenario,
            folder,
            listener,
            first_round: Round { shard, common_replicates, has_pictures: true },
            key: format!("{} {shard}", scenario.name()),
            cannot_checkpoint: AtomicBool::new(false),
        }
    }

    /// The header of its first log.
    pub fn header(&self) -> Header {
        self.header_of(self.first_round)
    }

    fn header_of(&self, round: Round) -> Header {
        Header {
            build: BUILD.to_owned(),
            shard: round.shard,
            common_replicates: round.common_replicates,
            outline: self.scenario.outline.clone(),
            tables: self.scenario.tables.clone(),
        }
    }

    /// The estimated nanoseconds of its first round.
    pub fn work(&self) -> u64 {
        let totals = &self.scenario.totals;
        let Round { shard, common_replicates, .. } = self.first_round;
        let paired = common_replicates.map(|replicates| totals.cost.saturating_mul(replicates));
        paired.unwrap_or(totals.work) / shard.count
    }

    /// Each round has a log of its own, which the next reads.
    fn log_kind(round_number: usize) -> String {
        format!("{round_number}.log")
    }

    fn log_path(&self, round_number: usize) -> PathBuf {
        self.folder.state_path(&Self::log_kind(round_number), &self.key)
    }

    /// Removes its logs and its checkpoint.
    pub fn forget(&self) {
        self.folder.forget(CHECKPOINT, &self.key);
        let rounds = (0..).take_while(|&round| self.log_path(round).exists()).count();
        // The first goes last, so that a kill in between leaves none that cannot be found.
        for round in (0..rounds).rev() {
            self.folder.forget(&Self::log_kind(round), &self.key);
        }
    }

    /// Removes what a run of the same inputs left when it was killed just after it had finished.
    pub fn forget_if_repeated(&self) {
        if let Ok(Some(log)) = Log::open(&self.log_path(0))
            && log.header.matches(&self.header())
        {
            self.forget();
        }
    }

    /// Plays whatever is left, and returns the finished log.
    pub fn play(&self) -> Result<Log, Error> {
        let cases = self.scenario.open();
        let mut checkpoint = self.recall();
        let mut round = self.first_round;
        let mut work = self.work();
        let mut earlier = None;
        let mut number = 0;
        loop {
            let header = self.header_of(round);
            let saved = checkpoint.take_if(|checkpoint| checkpoint.is_of_round(&header));
            let saved = saved.map(Checkpoint::into_cases).unwrap_or_default();
            let pass = Pass { run: self, cases: &cases, round, header, work };
            let (log, wanted) = pass.play(self.log_path(number), earlier, saved)?;
            let Some(next) = round.next(wanted) else { return Ok(log) };
            let more = wanted - round.common_replicates.unwrap_or_default();
            work = self.scenario.totals.cost.saturating_mul(more);
            self.listener.planned(work);
            earlier = Some(log);
            round = next;
            number += 1;
        }
    }

    /// Says what becomes of an earlier run's work, and returns its checkpoint if that fits this run.
    fn recall(&self) -> Option<Checkpoint> {
        let now = self.header();
        let checkpoint = self.folder.recall(CHECKPOINT, &self.key);
        let checkpoint = checkpoint.map(|sealed| Checkpoint::open(&sealed?, &now));
        let log = Log::open(&self.log_path(0)).ok().flatten();
        let log = log.map(|Log { header, .. }| {
            Unusable::check(&header.build, &header.outline.fingerprint(), &now)
        });
        let news = match (&checkpoint, &log) {
            (None, None) => return None,
            (Some(Ok(_)), _) | (_, Some(Ok(()))) => "resuming from its checkpoint".to_owned(),
            (Some(Err(why)), _) | (_, Some(Err(why))) => {
                self.forget();
                format!("starting again, because {why}")
            }
        };
        self.listener.notice(&format!("{}: {news}", self.scenario.name()));
        checkpoint?.ok()
    }
}

/// One round of a run.
struct Pass<'a> {
    run: &'a LoggedRun<'a>,
    cases: &'a Cases<'a>,
    round: Round,
    header: Header,
    /// In estimated nanoseconds.
    work: u64,
}

/// A log as far as it has come.
struct Begun {
    writer: LogWriter,
    cases_done: usize,
    /// By the neediest of those cases.
    wanted: u64,
}

impl Pass<'_> {
    /// Completes the log at `path`, going on from the last round's log and the checkpoint's cases.
    /// Also returns the replicates that its neediest case wants.
    fn play(
        &self,
        path: PathBuf,
        mut earlier: Option<Log>,
        mut saved: BTreeMap<usize, Progress>,
    ) -> Result<(Log, u64), Error> {
        let count = self.header.outline.case_count;
        let Begun { mut writer, cases_done, mut wanted } = self.begin(path)?;
        self.run.listener.played(self.work / count as u64 * cases_done as u64);
        if let Some(earlier) = &mut earlier {
            earlier.skip(cases_done)?;
        }
        for first in (cases_done..count).step_by(window_size()) {
            if let Some(earlier) = &mut earlier {
                for record in earlier.read(window_size())? {
                    saved.entry(record.outline.index).or_insert(record.progress);
                }
            }
            let due = Mutex::new(Instant::now() + CHECKPOINT_GAP);
            let watcher = Checkpointer { pass: self, first_case: first, due };
            let indices = first..count.min(first + window_size());
            let progress_of = |index| saved.remove(&index);
            let records = window::play(self.cases, indices, self.round, progress_of, &watcher)?;
            wanted = wanted.max(window::wanted(&records));
            writer.append(records)?;
        }
        Ok((writer.finish()?, wanted))
    }

    /// Keeps the intact part of the log at `path` if it is of this round, or else starts one.
    fn begin(&self, path: PathBuf) -> Result<Begun, Error> {
        let log = Log::open(&path).ok().flatten().filter(|log| log.header.matches(&self.header));
        let Some(mut log) = log else {
            let writer = LogWriter::create(&path, &self.header)?;
            return Ok(Begun { writer, cases_done: 0, wanted: 0 });
        };
        let mut wanted = 0;
        while log.cases_left() > 0 {
            let mut further = log.clone();
            let Ok(records) = further.read(CASES_A_BLOCK) else { break };
            wanted = wanted.max(window::wanted(&records));
            log = further;
        }
        let cases_done = log.cases_read();
        Ok(Begun { writer: LogWriter::continue_after(log)?, cases_done, wanted })
    }
}

/// Passes a window's progress on, and saves it now and then.
struct Checkpointer<'a> {
    pass: &'a Pass<'a>,
    first_case: usize,
    due: Mutex<Instant>,
}

impl Watcher for Checkpointer<'_> {
    fn planned(&self, work: u64) {
        self.pass.run.listener.planned(work);
    }

    fn played(&self, work: u64) {
        self.pass.run.listener.played(work);
    }

    fn recorded(&self, window: &Window<'_>) {
        let run = self.pass.run;
        let Ok(mut due) = self.due.try_lock() else { return };
        let began = Instant::now();
        if began < *due || run.cannot_checkpoint.load(Ordering::Relaxed) {
            return;
        }
        let checkpoint = Checkpoint::new(&self.pass.header, self.first_case, window.snapshot());
        if let Err(error) = run.folder.remember(CHECKPOINT, &run.key, &checkpoint) {
            run.cannot_checkpoint.store(true, Ordering::Relaxed);
            let name = run.scenario.name();
            run.listener.notice(&format!("{name}: going on without further checkpoints: {error}"));
        }
        // A large checkpoint is saved less often, so that saving stays a small part of the run.
        *due = Instant::now() + CHECKPOINT_GAP.max(20 * began.elapsed());
    }
}
