//! How a command came out.

/// How a command that did not fail outright came out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Done,
    /// A scenario failed, or a check found differences.
    Flawed,
}
