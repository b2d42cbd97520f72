//! A scenario's files in the output folder, and the note of what is up to date there.

use std::path::Path;

use rayon::prelude::*;

use super::listener::Listener;
use crate::output::page::PAGE_MARK;
use crate::store::{self, Folder, Output};
use crate::study::error::Error;
use crate::study::load::Scenario;
use crate::study::outline::{CaseRecord, Outline};
use crate::study::render::{self, Files, RenderedCase};
use crate::study::results::CaseDetail;
use crate::study::stored::{BUILD, Header, Log, Stamp, Synopsis, window_size};

/// The estimated nanoseconds that [`write`] takes for each case.
const WORK_A_CASE: u64 = 1_000_000;

/// The estimated nanoseconds that [`write`] takes.
pub(super) fn work(outline: &Outline) -> u64 {
    outline.case_count as u64 * WORK_A_CASE
}

/// Takes the output folder for this process. `notice` hears if that means waiting.
pub fn lock(output: &Path, notice: impl FnOnce(&str)) -> Result<Folder, Error> {
    Ok(Folder::lock(output, notice)?)
}

/// The results in brief, if they are there, untouched, and from these inputs and this build.
pub(super) fn up_to_date(outline: &Outline, folder: &Folder) -> Option<Synopsis> {
    let stamp = Stamp::recall(folder, &outline.folder())?;
    let is_current = stamp.build == BUILD
        && stamp.fingerprint == outline.fingerprint()
        && stamp.files.iter().all(|(name, checksum)| folder.has(name, checksum));
    is_current.then_some(stamp.synopsis)
}

/// Fails if a file of the user's is where one of the results would go.
pub(super) fn check_free(header: &Header, folder: &Folder) -> Result<(), Error> {
    for file in render::expected(header) {
        folder.check_free(&file.name, file.mark)?;
    }
    Ok(())
}

/// Removes the unfinished files of a run that was killed while it wrote them.
pub(super) fn clear_staged(outline: &Outline, folder: &Folder) -> Result<(), Error> {
    folder.clear_staged(&outline.folder())?;
    Ok(folder.clear_staged(&format!("{}/{}", outline.folder(), render::TABLES))?)
}

/// The full path of a scenario's file, by which it is told from others of its name.
pub(super) fn source_of(scenario: &Scenario) -> String {
    let path = scenario.path.canonicalize();
    path.as_ref().unwrap_or(&scenario.path).display().to_string()
}

/// A notice if the results about to be replaced are those of another file with the same name.
pub(super) fn namesake(outline: &Outline, source: &str, folder: &Folder) -> Option<String> {
    let stamp = Stamp::recall(folder, &outline.folder())?;
    let earlier = stamp.source.filter(|earlier| earlier != source)?;
    (stamp.fingerprint != outline.fingerprint()).then(|| {
        format!(
            "{}: replacing the results in {}, which came from another scenario of this name, {earlier}; rename one or use -o to keep both",
            outline.name,
            folder.path(&outline.folder()).display(),
        )
    })
}

/// The next window of cases, each summed over all the logs.
fn next_window(logs: &mut [Log]) -> store::Result<Vec<CaseRecord>> {
    let (first, others) = logs.split_first_mut().expect("a scenario has at least one log");
    let mut sums = first.read(window_size())?;
    for log in others {
        for (sum, part) in sums.iter_mut().zip(log.read(window_size())?) {
            sum.progress.merge(part.progress);
        }
    }
    Ok(sums)
}

/// Renders a scenario's results from its log, or from the logs of all its shards, and puts them in
/// place of any earlier ones. `run` and `merge` give the same bytes because both come here.
pub(super) fn write(
    mut logs: Vec<Log>,
    source: Option<String>,
    folder: &Folder,
    listener: &dyn Listener,
) -> Result<Synopsis, Error> {
    let header = logs[0].header.clone();
    let mut files = Files::begin(&header, folder)?;
    let words = header.outline.game.presentation();
    let render = |record| RenderedCase::new(&header.outline, CaseDetail::new(record, words));
    let mut read = || -> store::Result<Vec<RenderedCase>> {
        Ok(next_window(&mut logs)?.into_par_iter().map(render).collect())
    };
    let mut cases = read()?;
    while !cases.is_empty() {
        listener.played(cases.len() as u64 * WORK_A_CASE);
        // Only one thread can write, so the others go on to the next cases.
        let (added, next) = rayon::join(|| files.add(cases), &mut read);
        added?;
        cases = next?;
    }
    let (staged, synopsis) = files.finish()?;
    let files = folder.commit(staged)?;

    let earlier = Stamp::recall(folder, &synopsis.folder).map(|stamp| stamp.files);
    let earlier = earlier.unwrap_or_default().into_iter().map(|(name, _)| name);
    for stale in render::possible(&header.outline, earlier) {
        if files.iter().all(|(name, _)| *name != stale.name) {
            folder.retire(&stale.name, stale.mark)?;
        }
    }
    let fingerprint = header.outline.fingerprint();
    let stamp = Stamp { build: header.build.clone(), fingerprint, source, files, synopsis };
    stamp.remember(folder)?;
    Ok(stamp.synopsis)
}

/// Lists every report in the folder, those of earlier runs included.
pub(in crate::study) fn index(folder: &Folder) -> Result<(), Error> {
    let has_report = |synopsis: &Synopsis| folder.path(&render::report_name(synopsis)).exists();
    let mut synopses: Vec<Synopsis> =
        Stamp::recall_all(folder).map(|stamp| stamp.synopsis).filter(has_report).collect();
    synopses.sort_by(|a, b| a.name.cmp(&b.name));
    let parts = vec![render::index(&synopses)];
    Ok(folder.publish(&[Output { name: "index.html".to_owned(), mark: PAGE_MARK, parts }])?)
}
