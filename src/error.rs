//! The one error type of the library.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::words::printable;

/// The result of anything that hotdice can refuse.
pub type Result<T> = std::result::Result<T, Error>;

/// Why something was refused or failed. It displays as a message meant for a person.
///
/// ```
/// let error = hotdice::Rules::preset("farkel").unwrap_err();
/// assert_eq!(error.kind(), hotdice::ErrorKind::Input);
/// assert!(error.to_string().contains("did you mean `farkle`?"));
/// ```
#[derive(Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules are wrong.
    Rules,
    /// Something else that was given is wrong: a name, a roll, a setting.
    Input,
    /// The work asked for is past a stated limit.
    Limit,
    /// A file could not be read or written.
    Io,
    /// A scorer under check failed to answer.
    Scorer,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        // Messages quote users' text, which must not drive their terminal.
        let lines: Vec<_> = message.to_string().split('\n').map(printable).collect();
        Self { kind, message: lines.join("\n") }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action} {}: {cause}", path.display()))
    }

    /// Adds a line on how to mend the error.
    pub(crate) fn help(self, advice: impl Display) -> Self {
        Self::new(self.kind, format!("{self}\nhelp: {advice}"))
    }

    /// Says where the error arose.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format!("{place}: {self}"))
    }

    /// The message without its excerpt of the file, for a sentence or a cell.
    pub(crate) fn on_one_line(&self) -> String {
        let mut lines = self.message.lines();
        let first = lines.next().unwrap_or_default();
        [first]
            .into_iter()
            .chain(lines.filter_map(|line| line.strip_prefix("help: ")))
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// Shows the message as it is, so that `unwrap` and `?` in a test print carets in their place.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} error: {self}", self.kind)
    }
}
