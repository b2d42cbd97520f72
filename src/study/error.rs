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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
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
        let (mut values, mut errors) = (Vec::new(), Vec::<Self>::new());
        results.into_iter().for_each(|result| {
            result.map_or_else(|error| errors.push(error), |value| values.push(value))
        });
        let joined = errors.into_iter().reduce(|first, next| Self {
            messages: [first.messages, next.messages].concat(),
            ..first
        });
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
