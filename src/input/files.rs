//! Reading files: bounded in size, parsed once per batch, and hashed for the record.

use std::any::{Any, TypeId};
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sha2::{Digest, Sha256};

use super::{Node, Origin, Result, unknown};

pub const MAX_TEXT_BYTES: u64 = 16 << 20;
const MAX_EXTENDS: usize = 16;

/// SHA-256, in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes of an ordinary file of at most `limit` bytes, or why they cannot be had.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => format!("cannot read {}: there is no such file", path.display()),
        _ => format!("cannot read {}: {error}", path.display()),
    };
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(format!("{} is not an ordinary file", path.display()));
    }
    if metadata.len() > limit {
        return Err(format!(
            "{} is larger than the limit of {} MB for such a file",
            path.display(),
            limit >> 20
        ));
    }
    fs::read(path).map_err(failed)
}

type Parsed = Result<(Arc<dyn Any + Send + Sync>, String)>;
type Slot = Arc<OnceLock<Parsed>>;

/// Files already parsed, shared by a batch's scenarios.
#[derive(Default)]
pub struct FileCache(Mutex<HashMap<(PathBuf, TypeId), Slot>>);

impl FileCache {
    fn slot<T: Any>(&self, path: PathBuf) -> Slot {
        Arc::clone(
            self.0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry((path, TypeId::of::<T>()))
                .or_default(),
        )
    }
}

/// Opens the files that one scenario names.
pub struct Loader<'a> {
    cache: &'a FileCache,
    rule_sets: FileCache,
    hashes: Mutex<BTreeSet<(String, String)>>,
}

impl<'a> Loader<'a> {
    pub fn new(cache: &'a FileCache) -> Self {
        Self { cache, rule_sets: FileCache::default(), hashes: Mutex::default() }
    }

    /// Parses the file whose path stands at `key` of `document`, relative to the file that names it.
    pub fn open<T: Any + Send + Sync>(
        &self,
        document: &Node,
        key: &str,
        limit: u64,
        parse: impl FnOnce(&[u8], &Origin) -> Result<T>,
    ) -> Result<Arc<T>> {
        let (name, path) = named_path(document, key)?;
        let slot = self.cache.slot::<T>(fs::canonicalize(&path).unwrap_or_else(|_| path.clone()));
        let parsed = slot.get_or_init(|| {
            let bytes = read_file(&path, limit).map_err(super::InputError::new)?;
            Ok((Arc::new(parse(&bytes, &Origin::file(&path))?), digest(&bytes)))
        });
        let (value, hash) = parsed.clone().map_err(|error| {
            if error.is_located() { error } else { document.error_at(key, error) }
        })?;
        self.hashes
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert((name.replace('\\', "/"), hash));
        Ok(value.downcast().expect("the cache is keyed by type"))
    }

    /// What `build` makes of the lineage of the rule set that `document` names, or else of
    /// the first built-in one. It runs once however many cases ask.
    pub fn rule_set<T: Any + Send + Sync>(
        &self,
        document: &Node,
        built_in: &[(&str, &str)],
        build: impl FnOnce(&[Arc<Node>]) -> Result<T>,
    ) -> Result<Arc<T>> {
        let mut naming = Node::empty_table(&document.origin);
        let default = Node::text(built_in[0].0, &document.origin);
        naming.set("rules", &document.origin, document.child("rules").unwrap_or(&default))?;
        let slot = self.rule_sets.slot::<T>(named_path(&naming, "rules")?.1);
        let built = slot.get_or_init(|| {
            Ok((Arc::new(build(&self.lineage(&naming, "rules", built_in)?)?), String::new()))
        });
        Ok(built.clone()?.0.downcast().expect("the cache is keyed by type"))
    }

    /// The rule set named at `key`, after everything it extends: the root first.
    fn lineage(
        &self,
        document: &Node,
        key: &str,
        built_in: &[(&str, &str)],
    ) -> Result<Vec<Arc<Node>>> {
        let mut lineage: Vec<Arc<Node>> = Vec::new();
        loop {
            let (child, key) = lineage.last().map_or((document, key), |child| (child, "extends"));
            if child.get(key).is_none() {
                lineage.reverse();
                return Ok(lineage);
            }
            let (name, path) = named_path(child, key)?;
            let parent = match built_in.iter().find(|(known, _)| super::same_word(known, name)) {
                Some((known, text)) => Arc::new(Node::from_toml(text, &Origin::file(known))?),
                None if path.exists() || name.to_lowercase().ends_with(".toml") => {
                    self.open(child, key, MAX_TEXT_BYTES, Node::from_toml_bytes)?
                }
                None => {
                    return Err(child.error_at(
                        key,
                        unknown("rule set", name, built_in.iter().map(|(known, _)| *known)),
                    ));
                }
            };
            if lineage.iter().any(|earlier| Arc::ptr_eq(earlier, &parent)) {
                return Err(child.error_at(key, format!("`{name}` leads back to this file: rule sets may not extend each other in a loop")));
            }
            if lineage.len() > MAX_EXTENDS {
                return Err(child.error_at(
                    key,
                    format!("rule sets may extend each other at most {MAX_EXTENDS} deep"),
                ));
            }
            lineage.push(parent);
        }
    }

    /// The name, as it was written, and the hash of each file opened.
    pub fn into_hashes(self) -> impl Iterator<Item = (String, String)> {
        self.hashes.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter()
    }
}

/// The rule set that `document` names, or else the first of `built_in`.
pub fn rules_name(document: &Node, built_in: &[(&str, &str)]) -> String {
    document.child("rules").and_then(Node::as_text).unwrap_or(built_in[0].0).to_owned()
}

/// A document that only names a rule set.
pub fn naming_rules(name: &str, origin: &Origin) -> Result<Node> {
    let mut document = Node::empty_table(origin);
    document.set("rules", origin, &Node::text(name, origin))?;
    Ok(document)
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The start of a regular file. A pipe is left unread.
pub fn first_bytes<const N: usize>(path: &Path) -> Option<[u8; N]> {
    let (mut file, mut start) = (path.is_file().then(|| fs::File::open(path))?.ok()?, [0; N]);
    file.read_exact(&mut start).ok().map(|()| start)
}

fn named_path<'a>(document: &'a Node, key: &str) -> Result<(&'a str, PathBuf)> {
    let named = document
        .get(key)
        .and_then(|node| node.as_text().map(|name| (name, node.origin.resolve(name))));
    named.ok_or_else(|| document.error_at(key, "expected a name or a path"))
}
