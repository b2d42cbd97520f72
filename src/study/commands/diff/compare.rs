//! Pairing two folders' scenarios, cases and rows.

use std::collections::BTreeMap;
use std::path::Path;

use super::findings::{Findings, Place, Turnover};
use super::noise::{Side, Test, Verdict};
use super::summary::{FILE_NAME, Summary};
use crate::study::error::Error;
use crate::study::load::files_below;

/// A folder's summaries by the path of their own folder below it, which is empty for its own.
type Batch = BTreeMap<String, Summary>;

/// Compares two output folders, each a whole batch's or one scenario's. Each list of findings keeps
/// its `most` largest.
pub fn diff(old: &Path, new: &Path, most: usize) -> Result<Findings, Error> {
    let mut old_batch = read(old)?;
    let mut new_batch = read(new)?;
    narrow(&old_batch, &mut new_batch, new)?;
    narrow(&new_batch, &mut old_batch, old)?;

    let shared = || old_batch.iter().filter_map(|(name, old)| Some((old, new_batch.get(name)?)));
    let test = Test::new(shared().map(|(old, new)| old.rows.min(new.rows)).sum());
    let mut findings = Findings::new(most);
    for (old, new) in shared() {
        compare(old, new, &test, &mut findings)?;
    }
    for (turnover, own, other) in
        [(Turnover::Went, &old_batch, &new_batch), (Turnover::Came, &new_batch, &old_batch)]
    {
        for (_, summary) in own.iter().filter(|(name, _)| !other.contains_key(*name)) {
            findings.whole(turnover, &summary.scenario, None);
        }
    }
    Ok(findings)
}

fn read(folder: &Path) -> Result<Batch, Error> {
    let is_summary = |path: &Path| path == folder || path.ends_with(FILE_NAME);
    let mut batch = Batch::new();
    for path in files_below(folder, is_summary)? {
        let below = path.strip_prefix(folder).ok().and_then(Path::parent).unwrap_or(Path::new(""));
        batch.insert(below.to_string_lossy().into_owned(), Summary::open(&path)?);
    }
    if batch.is_empty() {
        return Err(Error::input(format!(
            "{} holds no {FILE_NAME}; name a folder that `run` or `merge` wrote results to",
            folder.display()
        )));
    }
    Ok(batch)
}

/// If `one` is a single scenario's folder and `other` a batch's, leaves only that scenario in it.
fn narrow(one: &Batch, other: &mut Batch, other_path: &Path) -> Result<(), Error> {
    let Some(single) = one.get("").filter(|_| !other.contains_key("")) else { return Ok(()) };
    let stem = |summary: &Summary| summary.scenario.rsplit('/').next().map(str::to_owned);
    let only = |is_it: &dyn Fn(&Summary) -> bool| {
        let mut found = other.iter().filter(|(_, summary)| is_it(summary));
        found.next().filter(|_| found.next().is_none()).map(|(name, _)| name.clone())
    };
    let name = only(&|summary| summary.scenario == single.scenario)
        .or_else(|| only(&|summary| stem(summary) == stem(single)))
        .or_else(|| only(&|_| true));
    let Some(summary) = name.and_then(|name| other.remove(&name)) else {
        return Err(Error::input(format!(
            "{} has no one scenario `{}`; name the folder of the scenario to compare it with",
            other_path.display(),
            single.scenario
        )));
    };
    *other = Batch::from([(String::new(), summary)]);
    Ok(())
}

fn compare(
    old: &Summary,
    new: &Summary,
    test: &Test,
    findings: &mut Findings,
) -> Result<(), Error> {
    let scenario = &new.scenario;
    for case in old.cases().filter(|case| !new.has_case(case)) {
        findings.whole(Turnover::Went, scenario, Some(case));
    }
    let mut old_reader = old.reader()?;
    let mut new_reader = new.reader()?;
    for case in new.cases() {
        if !old.has_case(case) {
            findings.whole(Turnover::Came, scenario, Some(case));
            continue;
        }
        let before = old_reader.case(case)?;
        let after = new_reader.case(case)?;
        for (key, figure) in before.iter().filter(|(key, _)| !after.contains_key(*key)) {
            findings.row(Turnover::Went, Place { scenario, case, key }, figure);
        }
        for (key, figure) in &after {
            let place = Place { scenario, case, key };
            let Some(earlier) = before.get(key) else {
                findings.row(Turnover::Came, place, figure);
                continue;
            };
            findings.compared += 1;
            let old_side = Side { figure: earlier, case: &before, confidence: old.confidence };
            let new_side = Side { figure, case: &after, confidence: new.confidence };
            match test.judge(&old_side, &new_side) {
                Verdict::WithinNoise => {}
                Verdict::ExactMoved => findings.exact_moved(place, earlier, figure),
                Verdict::Moved => findings.estimate_moved(place, earlier, figure),
                Verdict::Unknown => findings.unknown += 1,
            }
        }
    }
    Ok(())
}
