//! The one error type of the library.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::message::{Library, Message, Spelling, message};
use super::words::printable;

/// The result of anything that hotdice can refuse.
pub type Result<T> = std::result::Result<T, Error>;

/// Why something was refused or failed. It displays as a message meant for a person.
///
/// ```
/// let error = hotdice::Rules::from_toml("dice = 2\nsidse = 8").unwrap_err();
/// assert_eq!(error.kind(), hotdice::ErrorKind::Rules);
/// assert_eq!(error.span().map(|span| (span.line, span.column)), Some((2, 1)));
/// assert!(error.to_string().contains("did you mean `sides`?"));
/// ```
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    span: Option<Span>,
    option: Option<&'static str>,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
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
    /// A bot failed to answer, or its answer was not legal.
    Bot,
    /// The work was stopped through its [`Cancel`](crate::Cancel).
    Cancelled,
}

/// A stretch of one line of a rule file. Lines and columns count from 1, and in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The line.
    pub line: usize,
    /// The first column.
    pub column: usize,
    /// How many characters are at fault. It is 0 where something is missing.
    pub len: usize,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), span: None, option: None, source: None }
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn io(action: &str, path: &Path, cause: io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action} {}: {cause}", path.display()))
            .caused_by(cause)
    }

    /// Keeps the error that led to this one, whose words the message has too.
    pub(crate) fn caused_by(
        self,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        Self { source: Some(cause.into().into()), ..self }
    }

    /// Adds a line on how to mend the error.
    pub(crate) fn help(self, advice: impl Into<Message>) -> Self {
        Self { message: message![self.message, "\nhelp: ", advice.into()], ..self }
    }

    /// Adds another error's message as a paragraph.
    pub(crate) fn followed_by(self, other: Self) -> Self {
        Self { message: message![self.message, "\n\n", other.message], ..self }
    }

    /// Says where the error arose.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: message![format!("{place}: "), self.message], ..self }
    }

    pub(crate) fn with_span(self, span: Option<Span>) -> Self {
        Self { span, ..self }
    }

    /// Names the option at fault, where the message does not mention it first.
    pub(crate) fn in_option(self, name: &'static str) -> Self {
        Self { option: Some(name), ..self }
    }

    /// The message without its excerpt of the file, for a sentence or a cell.
    pub(crate) fn on_one_line(&self, spelling: &dyn Spelling) -> String {
        let message = self.spelled(spelling);
        let mut lines = message.lines();
        lines
            .next()
            .into_iter()
            .chain(lines.filter_map(|line| line.strip_prefix("help: ")))
            .join("; ")
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The place at fault in a rule file, or in an inventory written as one.
    pub fn span(&self) -> Option<Span> {
        self.span
    }

    /// The option that is at fault, or that would mend the error, by the name of its setter.
    pub fn option(&self) -> Option<&'static str> {
        self.option.or_else(|| self.message.first_option())
    }

    /// The message, with the options that it mentions in a front end's own terms.
    pub fn spelled(&self, spelling: &dyn Spelling) -> String {
        // Messages quote users' text, which must not drive their terminal.
        self.message.spelled(spelling).split('\n').map(printable).join("\n")
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(&Library))
    }
}

/// Shows the message as it is, so that `unwrap` and `?` in a test print carets in their place.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} error: {self}", self.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}
