//! Where a value came from, and what is wrong with it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub type Result<T, E = InputError> = std::result::Result<T, E>;

/// What to do about a file whose encoding may have been guessed wrongly.
pub(super) const ENCODING_REMEDY: &str =
    "save it as UTF-8, or name its encoding in the scenario, as in `encoding = \"gbk\"`";

/// A file, or a line in one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    file: Arc<Path>,
    line: Option<u32>,
}

impl Origin {
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self { file: path.as_ref().into(), line: None }
    }

    /// The same file at a line counted from 1.
    pub fn line(&self, line: usize) -> Self {
        Self { file: Arc::clone(&self.file), line: u32::try_from(line).ok() }
    }

    /// An error at this place.
    pub fn error(&self, cause: impl fmt::Display) -> InputError {
        InputError::new(cause).or_at(self)
    }

    /// The file's path, as the program opens it.
    pub fn path(&self) -> &Path {
        &self.file
    }

    /// The file's name without its folder, which is the same on every machine.
    pub(super) fn file_name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Finds a path that this file names. Backslashes separate folders on every system.
    pub fn resolve(&self, path: &str) -> PathBuf {
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let literal = folder.join(path);
        if literal.exists() { literal } else { folder.join(path.replace('\\', "/")) }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        Ok(())
    }
}

/// Bad input, shown as `file:line: key: cause`.
#[derive(Clone, Debug)]
pub struct InputError {
    origin: Option<Origin>,
    key: String,
    cause: String,
    /// The cause quotes letters beyond ASCII, which a wrong encoding may have produced.
    may_be_misread: bool,
}

impl InputError {
    pub fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        let may_be_misread = cause.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
        Self { origin: None, key: String::new(), cause, may_be_misread }
    }

    /// Locates the error, unless something nearer to its cause already has.
    pub fn or_at(mut self, origin: &Origin) -> Self {
        self.origin.get_or_insert_with(|| origin.clone());
        self
    }

    pub fn is_at(&self, origin: &Origin) -> bool {
        self.origin.as_ref() == Some(origin)
    }

    pub fn is_located(&self) -> bool {
        self.origin.is_some()
    }

    /// Puts `parent` in front of the dotted key.
    pub fn under(mut self, parent: &str) -> Self {
        self.key =
            if self.key.is_empty() { parent.to_owned() } else { format!("{parent}.{}", self.key) };
        self
    }

    /// Adds a remark in brackets.
    pub fn noting(mut self, remark: impl fmt::Display) -> Self {
        self.cause = format!("{} ({remark})", self.cause);
        self
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        if !self.key.is_empty() {
            write!(f, "{}: ", self.key)?;
        }
        f.write_str(&self.cause)?;
        if self.may_be_misread && self.origin.as_ref().is_some_and(|origin| origin.line.is_some()) {
            write!(f, " (if that is not what the file says, {ENCODING_REMEDY})")?;
        }
        Ok(())
    }
}

impl std::error::Error for InputError {}

impl serde::de::Error for InputError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format!("the key `{field}` is missing"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new(format!("the key `{field}` is given twice"))
    }
}
