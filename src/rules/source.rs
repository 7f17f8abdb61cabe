//! A rule file's text, and messages that point into it.

use std::fmt::Display;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::error::{Error, ErrorKind};
use crate::words::printable;

/// Bytes of the source, or `None` for what was set from outside it.
pub(crate) type Span = Option<Range<usize>>;

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Located<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Located<T> {
    pub fn nowhere(value: T) -> Self {
        Self { value, span: None }
    }
}

/// What is wrong, and where.
#[derive(Debug)]
pub(crate) struct Fault {
    pub kind: ErrorKind,
    pub message: String,
    pub span: Span,
}

pub(crate) type Checked<T> = Result<T, Fault>;

impl Fault {
    pub fn new(message: impl Display, span: &Span) -> Self {
        Self { kind: ErrorKind::Rules, message: message.to_string(), span: span.clone() }
    }

    /// Turns an error into a fault at `span`.
    pub fn at(span: &Span) -> impl Fn(Error) -> Self {
        move |error| match error.kind() {
            ErrorKind::Limit => Self { kind: ErrorKind::Limit, ..Self::new(error, span) },
            _ => Self::new(error, span),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn error(&self, fault: Fault) -> Error {
        Error::new(fault.kind, self.explain(&fault))
    }

    /// The message, then the file, the line and a caret.
    pub fn explain(&self, fault: &Fault) -> String {
        let message = printable(&fault.message);
        let Some(span) = &fault.span else { return format!("{}: {message}", self.name) };
        let start = self.text.floor_char_boundary(span.start);
        // One line is enough to find the place, however long the value.
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |end| start + end);
        let end = self.text.floor_char_boundary(span.end.clamp(start, line_end));
        let snippet = Snippet::source(&self.text)
            .path(&self.name)
            .annotation(AnnotationKind::Primary.span(start..end));
        let report = [Level::ERROR.no_name().primary_title(message).element(snippet)];
        Renderer::plain().render(&report).lines().map(printable).collect::<Vec<_>>().join("\n")
    }
}
