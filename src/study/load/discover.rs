//! Finding the scenarios that paths name, and loading all of them before any runs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::scenario::Scenario;
use super::source::Source;
use crate::input::Assignment;
use crate::study::error::Error;
use crate::study::game::is_rule_file;

/// The files below a folder that `keep` accepts, in order of name. Hidden ones are passed over.
pub fn files_below(folder: &Path, keep: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Error> {
    if let Err(error) = folder.metadata() {
        let is_missing = error.kind() == std::io::ErrorKind::NotFound;
        let cause =
            if is_missing { "there is no such folder".to_owned() } else { error.to_string() };
        return Err(Error::input(format!("cannot read {}: {cause}", folder.display())));
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown);
    // A link back to a folder above leads to nothing new, and a broken one may be none of ours.
    let matters = |error: &walkdir::Error| {
        error.loop_ancestor().is_none()
            && error.path().is_none_or(|path| !path.is_symlink() || keep(path))
    };
    let kept = entries.filter_map(|entry| match entry {
        Ok(entry) => {
            (!entry.file_type().is_dir() && keep(entry.path())).then(|| Ok(entry.into_path()))
        }
        Err(error) => matters(&error).then(|| Err(Error::input(error))),
    });
    kept.collect()
}

/// Each scenario's path, and for those found in a folder the name it has there.
fn find(path: &Path) -> Result<Vec<(PathBuf, Option<String>)>, Error> {
    let slashed = PathBuf::from(path.to_string_lossy().replace('\\', "/"));
    let path = if !path.exists() && slashed.exists() { &slashed } else { path };
    if !path.is_dir() {
        return Ok(vec![(path.to_owned(), None)]);
    }
    let name = |file: &Path| {
        file.strip_prefix(path)
            .unwrap_or(file)
            .with_extension("")
            .iter()
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/")
    };
    let files = files_below(path, |file| crate::input::has_extension(file, "toml"))?;
    Ok(files
        .into_iter()
        .map(|file| (name(&file), file))
        .map(|(name, file)| (file, Some(name)))
        .collect())
}

/// Reports the first fault of every unsound scenario. Rule files in a folder are not scenarios.
pub fn load_all(paths: &[PathBuf], overrides: &[Assignment]) -> Result<Vec<Scenario>, Error> {
    let mut files = Error::gather(paths.iter().map(|path| find(path)))?.concat();
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(file.clone()));
    let cache = Arc::default();
    let load = |(path, name): &(PathBuf, Option<String>)| {
        let source = Source::read(path, name.clone())?;
        if name.is_some() && is_rule_file(&source.document) {
            Ok(None)
        } else {
            Scenario::new(&source, overrides, &cache).map(Some)
        }
    };
    let loaded = Error::gather(files.par_iter().map(load).collect::<Vec<_>>())?;
    let mut owners = HashMap::new();
    for ((path, _), scenario) in files.iter().zip(&loaded) {
        let Some(scenario) = scenario else { continue };
        let name = scenario.outline.folder();
        // Some file systems do not tell capitals from small letters.
        if let Some(earlier) = owners.insert(name.to_lowercase(), path) {
            return Err(Error::input(format!(
                "{} and {} would both write their results to `{name}`; rename one, or run a folder above both",
                earlier.display(),
                path.display()
            )));
        }
    }
    let scenarios: Vec<Scenario> = loaded.into_iter().flatten().collect();
    if scenarios.is_empty() {
        let paths: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        return Err(Error::input(format!(
            "there are no scenarios (.toml files) in {}",
            paths.join(", ")
        )));
    }
    Ok(scenarios)
}
