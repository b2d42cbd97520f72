//! The one public error.

use std::fmt;

use crate::input::InputError;
use crate::store::StoreError;

/// Why something could not be done. For bad input its text is `file:line: key: cause`, one fault a line.
#[derive(Debug)]
pub struct Error {
    fault: Fault,
    messages: Vec<String>,
}

/// Whose fault an error is, which decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A file, flag or key is unsound.
    Input,
    /// The input was sound and the run failed.
    Run,
}

impl Error {
    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self { fault: Fault::Input, messages: vec![message.to_string()] }
    }

    /// Every value, or else every fault.
    pub(crate) fn gather<T>(
        results: impl IntoIterator<Item = Result<T, Self>>,
    ) -> Result<Vec<T>, Self> {
        let mut values = Vec::new();
        let mut joined: Option<Self> = None;
        for result in results {
            match (result, &mut joined) {
                (Ok(value), _) => values.push(value),
                (Err(error), Some(joined)) => joined.messages.extend(error.messages),
                (Err(error), None) => joined = Some(error),
            }
        }
        joined.map_or(Ok(values), Err)
    }

    pub(crate) fn fault(&self) -> Fault {
        self.fault
    }

    pub(crate) fn messages(&self) -> &[String] {
        &self.messages
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n"))
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::input(error)
    }
}

#[doc(hidden)]
impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self { fault: Fault::Run, messages: vec![error.to_string()] }
    }
}
