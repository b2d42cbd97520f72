//! Opens the files that a scenario names. Each is parsed once in a batch, and hashed for the record.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::encoding::{Encoding, EncodingNotice, Text};
use super::error::{InputError, Origin, Result};
use super::files::{MAX_TEXT_BYTES, digest, read_file};
use super::node::Node;

/// What was made of a file.
#[derive(Clone)]
struct Parsed {
    value: Arc<dyn Any + Send + Sync>,
    record: FileRecord,
}

/// What the results say about a file.
#[derive(Clone, Default)]
struct FileRecord {
    hash: String,
    guessed_encoding: Option<Encoding>,
}

/// The same file may be parsed to several types, and scenarios may name different encodings for it.
type CacheKey = (PathBuf, TypeId, Option<Encoding>);

/// Where a name in a file led.
#[derive(Clone)]
pub(super) struct Location {
    /// As messages show it.
    pub path: PathBuf,
    /// The same for every way of naming the file; `None` if there is no such file.
    real_path: Option<PathBuf>,
}

impl Location {
    pub fn exists(&self) -> bool {
        self.real_path.is_some()
    }
}

/// Files already found and parsed, shared by a batch's scenarios. The disk is asked only once, so
/// a case that was valid can be built again even if its files have since moved.
#[derive(Default)]
pub struct FileCache {
    /// By the file that does the naming, and the name as it was written.
    locations: Mutex<HashMap<(PathBuf, String), Location>>,
    parsed: Mutex<HashMap<CacheKey, Arc<OnceLock<Result<Parsed>>>>>,
}

impl FileCache {
    fn locate(&self, name: &str, named_in: &Origin) -> Location {
        let mut locations = lock(&self.locations);
        let location = locations.entry((named_in.path().to_owned(), name.to_owned()));
        let location = location.or_insert_with(|| {
            let path = named_in.resolve(name);
            Location { real_path: fs::canonicalize(&path).ok(), path }
        });
        location.clone()
    }

    /// Runs `parse` the first time only. Threads that want other files do not wait for it.
    fn get_or_parse<T: Any + Send + Sync>(
        &self,
        path: &Path,
        encoding: Option<Encoding>,
        parse: impl FnOnce() -> Result<(T, FileRecord)>,
    ) -> Result<(Arc<T>, FileRecord)> {
        let key = (path.to_owned(), TypeId::of::<T>(), encoding);
        let slot = Arc::clone(lock(&self.parsed).entry(key).or_default());
        let parsed = slot.get_or_init(|| {
            let (value, record) = parse()?;
            Ok(Parsed { value: Arc::new(value), record })
        });
        let Parsed { value, record } = parsed.clone()?;
        Ok((value.downcast().expect("the cache is keyed by type"), record))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opens the files that one scenario names. In each method, the file's path stands at `key` of
/// `document`, and is relative to the file in which it was written.
pub struct Loader<'a> {
    cache: &'a FileCache,
    /// Values made from several files. They are not shared, so that each scenario records those files.
    built: FileCache,
    /// The scenario's `encoding`.
    encoding: OnceLock<Encoding>,
    /// By the name as it was written, then by the file it led to: two files may be named alike.
    opened: Mutex<BTreeMap<(String, PathBuf), FileRecord>>,
}

impl<'a> Loader<'a> {
    pub fn new(cache: &'a FileCache) -> Self {
        Self {
            cache,
            built: FileCache::default(),
            encoding: OnceLock::new(),
            opened: Mutex::default(),
        }
    }

    /// From now on, text files are read in the `encoding` that `scenario` names, if it names one.
    pub fn use_encoding_of(&self, scenario: &Node) -> Result<()> {
        if let Some(encoding) = scenario.read_key("encoding")? {
            self.encoding.get_or_init(|| encoding);
        }
        Ok(())
    }

    /// Parses a binary file of at most `limit` bytes.
    pub fn open<T: Any + Send + Sync>(
        &self,
        document: &Node,
        key: &str,
        limit: u64,
        parse: impl FnOnce(&[u8], &Origin) -> Result<T>,
    ) -> Result<Arc<T>> {
        self.open_with(document, key, None, |path| {
            let bytes = read_file(path, limit).map_err(InputError::new)?;
            let value = parse(&bytes, &Origin::file(path))?;
            Ok((value, FileRecord { hash: digest(&bytes), guessed_encoding: None }))
        })
    }

    /// Parses a binary file together with its companion, if it has one: the file whose name adds
    /// `suffix`. The hash covers both.
    pub fn open_with_companion<T: Any + Send + Sync>(
        &self,
        document: &Node,
        key: &str,
        suffix: &str,
        limit: u64,
        parse: impl FnOnce(&[u8], Option<&[u8]>, &Origin) -> Result<T>,
    ) -> Result<Arc<T>> {
        self.open_with(document, key, None, |path| {
            let bytes = read_file(path, limit).map_err(InputError::new)?;
            let mut companion_path = path.as_os_str().to_owned();
            companion_path.push(suffix);
            let companion_path = Path::new(&companion_path);
            let mut hash = digest(&bytes);
            let mut companion = None;
            if companion_path.exists() {
                let more = read_file(companion_path, limit).map_err(InputError::new)?;
                hash = digest((hash + &digest(&more)).as_bytes());
                companion = Some(more);
            }
            let value = parse(&bytes, companion.as_deref(), &Origin::file(path))?;
            Ok((value, FileRecord { hash, guessed_encoding: None }))
        })
    }

    /// Parses a table or a grid, decoded by the scenario's `encoding` or else by a guess.
    pub fn open_text<T: Any + Send + Sync>(
        &self,
        document: &Node,
        key: &str,
        parse: impl FnOnce(&str, &Origin) -> Result<T>,
    ) -> Result<Arc<T>> {
        let encoding = self.encoding.get().copied();
        self.open_with(document, key, encoding, |path| {
            let bytes = read_file(path, MAX_TEXT_BYTES).map_err(InputError::new)?;
            let file = Origin::file(path);
            let text = Text::decode(&bytes, encoding, &file)?;
            let value = parse(&text.content, &file)?;
            Ok((value, FileRecord { hash: digest(&bytes), guessed_encoding: text.guess }))
        })
    }

    /// Parses a rule file.
    pub(super) fn open_toml(&self, document: &Node, key: &str) -> Result<Arc<Node>> {
        let encoding = self.encoding.get().copied();
        self.open_with(document, key, encoding, |path| {
            let bytes = read_file(path, MAX_TEXT_BYTES).map_err(InputError::new)?;
            let (node, guessed_encoding) =
                Node::decode_toml(&bytes, encoding, &Origin::file(path))?;
            Ok((node, FileRecord { hash: digest(&bytes), guessed_encoding }))
        })
    }

    fn open_with<T: Any + Send + Sync>(
        &self,
        document: &Node,
        key: &str,
        encoding: Option<Encoding>,
        read: impl FnOnce(&Path) -> Result<(T, FileRecord)>,
    ) -> Result<Arc<T>> {
        let (name, Location { path, real_path }) = self.locate(document, key)?;
        let real_path = real_path.unwrap_or_else(|| path.clone());
        match self.cache.get_or_parse(&real_path, encoding, || read(&path)) {
            Ok((value, record)) => {
                lock(&self.opened).insert((name.replace('\\', "/"), real_path), record);
                Ok(value)
            }
            Err(error) if error.is_located() => Err(error),
            Err(error) => Err(document.error_at(key, error)),
        }
    }

    /// The text at `key`, and the file that it names.
    pub(super) fn locate<'n>(&self, document: &'n Node, key: &str) -> Result<(&'n str, Location)> {
        if let Some(node) = document.get(key)
            && let Some(name) = node.as_text()
        {
            return Ok((name, self.cache.locate(name, &node.origin)));
        }
        Err(document.error_at(key, "expected a name or a path"))
    }

    /// What `build` makes of the file at `path` and those that it leads to. It runs once for the
    /// scenario, however many cases ask.
    pub(super) fn build_once<T: Any + Send + Sync>(
        &self,
        path: &Path,
        build: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let built = self.built.get_or_parse(path, None, || Ok((build()?, FileRecord::default())));
        Ok(built?.0)
    }

    /// A notice for each file opened so far whose encoding had to be guessed.
    pub fn encoding_notices(&self) -> Vec<EncodingNotice> {
        let opened = lock(&self.opened);
        let notices = opened.iter().filter_map(|((name, _), record)| {
            Some(EncodingNotice { file: name.clone(), guess: record.guessed_encoding? })
        });
        notices.collect()
    }

    /// The name, as it was written, and the hash of each file opened.
    pub fn into_hashes(self) -> impl Iterator<Item = (String, String)> {
        let opened = self.opened.into_inner().unwrap_or_else(PoisonError::into_inner);
        opened.into_iter().map(|((name, _), record)| (name, record.hash))
    }
}
