//! Errors, as data from which each language makes its exceptions.

use std::fmt::Display;
use std::io;

use hotdice::{Error, ErrorKind, Spelling};
use serde_json::json;

/// The result of anything that a front end can refuse.
pub type Result<T> = std::result::Result<T, Failure>;

/// Why a question was not answered.
#[derive(Debug)]
pub struct Failure {
    cause: Cause,
    keyword: Option<String>,
}

#[derive(Debug)]
enum Cause {
    Library(Box<Error>),
    Other(ErrorKind, String),
}

impl Failure {
    /// Something that was given is wrong.
    pub fn input(message: impl Into<String>) -> Self {
        Self { cause: Cause::Other(ErrorKind::Input, message.into()), keyword: None }
    }

    /// The value of a keyword is wrong.
    pub fn of(keyword: &str, problem: impl Display) -> Self {
        Self { keyword: Some(keyword.into()), ..Self::input(format!("`{keyword}`: {problem}")) }
    }

    /// The same failure, said of one row of a batch, from 0.
    #[must_use]
    pub fn in_row(self, row: usize, spelling: &dyn Spelling) -> Self {
        let (kind, message) = match self.cause {
            Cause::Library(error) => (error.kind(), error.spelled(spelling)),
            Cause::Other(kind, message) => (kind, message),
        };
        Self { cause: Cause::Other(kind, format!("row {row}: {message}")), ..self }
    }

    /// An object with `kind`, `message`, `keyword` and `span`.
    pub fn to_json(&self, spelling: &dyn Spelling) -> String {
        let (kind, message, span) = match &self.cause {
            Cause::Library(error) => (error.kind(), error.spelled(spelling), error.span()),
            Cause::Other(kind, message) => (*kind, message.clone(), None),
        };
        let kind = match kind {
            ErrorKind::Rules => "rules",
            ErrorKind::Limit => "limit",
            ErrorKind::Io => "file",
            ErrorKind::Scorer => "scorer",
            ErrorKind::Bot => "bot",
            _ => "input",
        };
        let span = span
            .map(|span| json!({ "line": span.line, "column": span.column, "length": span.len }));
        json!({ "kind": kind, "message": message, "keyword": self.keyword, "span": span })
            .to_string()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let keyword = error.option().map(|option| hotdice::keyword(option).into());
        Self { cause: Cause::Library(error.into()), keyword }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let other = |error: io::Error| Cause::Other(ErrorKind::Io, error.to_string());
        error
            .downcast::<Error>()
            .map_or_else(|error| Self { cause: other(error), keyword: None }, Self::from)
    }
}
