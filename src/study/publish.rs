//! A scenario's files in the output folder, and the note of what is up to date there.

use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::record::Outline;
use super::render::{self, FILES};
use super::{Error, Results, tables};
use crate::input;
use crate::output::Markup;
use crate::output::page::PAGE_MARK;
use crate::store::{Folder, Output};

/// Tells builds apart: the same inputs give the same bytes only within one.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SPAWNSTAT_BUILD"));
const STAMP: &str = "done";

/// A scenario's results in brief.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Digest {
    pub name: String,
    pub title: String,
    /// The headline answer.
    pub sentence: String,
    /// A header, then the first few cases.
    pub table: Vec<Vec<String>>,
    /// The cases that the table leaves out.
    pub omitted: usize,
    pub legend: String,
    pub warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Stamp {
    build: String,
    fingerprint: String,
    /// Each file written, with its checksum.
    files: Vec<(String, String)>,
    digest: Digest,
}

pub fn lock(output: &Path, notice: impl FnOnce(&str)) -> Result<Folder, Error> {
    Ok(Folder::lock(output, || {
        notice(&format!("another spawnstat is writing to {}; waiting for it", output.display()))
    })?)
}

/// Equal for two runs exactly when their inputs are.
pub fn fingerprint(outline: &Outline) -> String {
    input::digest(format!("{:?}", (&outline.name, &outline.inputs, &outline.overrides)).as_bytes())
}

pub fn up_to_date(outline: &Outline, folder: &Folder) -> Option<Digest> {
    let stamp: Stamp = folder.recall(STAMP, &outline.name)?.ok()?;
    let is_current = stamp.build == BUILD
        && stamp.fingerprint == fingerprint(outline)
        && stamp.files.iter().all(|(name, checksum)| folder.has(name, checksum));
    is_current.then_some(stamp.digest)
}

fn table_file(outline: &Outline, table: &str, markup: Markup) -> String {
    format!("{}/tables/{table}.{}", outline.name, markup.extension())
}

/// Fails before the work begins if a file of the user's is in the way.
pub fn check_free(outline: &Outline, folder: &Folder) -> Result<(), Error> {
    for file in FILES.iter().filter(|file| (file.is_expected)(outline)) {
        folder.check_free(&format!("{}/{}", outline.name, file.name), file.mark)?;
    }
    let mut tables = outline
        .tables
        .iter()
        .flat_map(|table| Markup::ALL.map(|markup| table_file(outline, &table.name, markup)));
    Ok(tables.try_for_each(|name| folder.check_free(&name, Markup::MARK))?)
}

/// `build` is the one that simulated the results.
pub fn write(results: &Results, build: &str, folder: &Folder) -> Result<Digest, Error> {
    let outline = &results.record.outline;
    let named = |file: &render::File| format!("{}/{}", outline.name, file.name);
    let expected = FILES.par_iter().with_max_len(1).filter(|file| (file.is_expected)(outline));
    let mut outputs: Vec<Output> = expected
        .map(|file| Output { name: named(file), mark: file.mark, parts: (file.render)(results) })
        .collect();
    let mut stale: Vec<_> = FILES
        .iter()
        .filter(|file| !(file.is_expected)(outline))
        .map(|file| (named(file), file.mark))
        .collect();
    for table in outline.tables.iter().map(|spec| tables::fill(spec, results)) {
        outputs.extend(Markup::ALL.map(|markup| Output {
            name: table_file(outline, &table.name, markup),
            mark: Markup::MARK,
            parts: vec![markup.page(std::slice::from_ref(&table))],
        }));
    }
    let earlier = folder
        .recall::<Stamp>(STAMP, &outline.name)
        .and_then(Result::ok)
        .map(|stamp| stamp.files)
        .unwrap_or_default();
    stale.extend(
        earlier
            .into_iter()
            .filter(|(name, _)| outputs.iter().all(|output| output.name != *name))
            .map(|(name, _)| (name, Markup::MARK)),
    );

    let checksums =
        || outputs.iter().map(|output| (output.name.clone(), output.checksum())).collect();
    let (published, (files, digest)) =
        rayon::join(|| folder.publish(&outputs), || (checksums(), render::digest(results)));
    published?;
    stale.iter().try_for_each(|(name, mark)| folder.retire(name, mark))?;
    let stamp = Stamp { build: build.to_owned(), fingerprint: fingerprint(outline), files, digest };
    folder.remember(STAMP, &outline.name, &stamp)?;
    Ok(stamp.digest)
}

/// Lists every report in the folder, those of earlier runs included.
pub fn index(folder: &Folder) -> Result<(), Error> {
    let mut digests: Vec<Digest> =
        folder.recall_all::<Stamp>(STAMP).into_iter().map(|stamp| stamp.digest).collect();
    digests.retain(|digest| folder.path(&format!("{}/report.html", digest.name)).exists());
    digests.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(folder.publish(&[Output {
        name: "index.html".to_owned(),
        mark: PAGE_MARK,
        parts: vec![render::index(&digests)],
    }])?)
}
