//! A rule file's text, and messages that point into it.

use std::fmt::Display;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::words::printable;
use crate::base::{Error, ErrorKind, Library, Span};

/// Bytes of the source, or `None` for what was set from outside it.
pub(crate) type ByteRange = Option<Range<usize>>;

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Located<T> {
    pub value: T,
    pub span: ByteRange,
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
    pub span: ByteRange,
}

pub(crate) type Checked<T> = Result<T, Fault>;

impl Fault {
    pub fn new(message: impl Display, span: &ByteRange) -> Self {
        Self { kind: ErrorKind::Rules, message: message.to_string(), span: span.clone() }
    }

    /// Turns an error into a fault at `span`.
    pub fn at(span: &ByteRange) -> impl Fn(Error) -> Self {
        move |error| match error.kind() {
            ErrorKind::Limit => {
                Self { kind: ErrorKind::Limit, ..Self::new(error.on_one_line(&Library), span) }
            }
            _ => Self::new(error, span),
        }
    }
}

/// Bytes of a line to quote on each side of a fault: more than is ever shown.
const MARGIN: usize = 1_000;

#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn error(&self, fault: Fault) -> Error {
        let (message, span) = self.render(&fault);
        Error::new(fault.kind, message).with_span(span)
    }

    /// The message, then the file, the line and a caret.
    pub fn explain(&self, fault: &Fault) -> String {
        self.render(fault).0
    }

    fn render(&self, fault: &Fault) -> (String, Option<Span>) {
        let message = printable(&fault.message);
        let Some(span) = &fault.span else { return (format!("{}: {message}", self.name), None) };
        let start = self.text.floor_char_boundary(span.start);
        // A fault at the very end belongs to the last line.
        let start = start.min(self.text.strip_suffix('\n').unwrap_or(&self.text).len());
        let (before, after) = self.text.split_at(start);
        let line = 1 + before.bytes().filter(|byte| *byte == b'\n').count();

        // The renderer is slow on much text, and a file may have a warning for each combination.
        let before = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        let column = 1 + before.chars().count();
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(MARGIN))..];
        let after = &after[..after.floor_char_boundary(MARGIN)];
        // One line is enough to find the place, however long the value.
        let after = &after[..after.find('\n').unwrap_or(after.len())];
        let marked = after.floor_char_boundary(span.end.saturating_sub(start));

        let snippet = Snippet::source(format!("{before}{after}\n"))
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked));
        let report = [Level::ERROR.no_name().primary_title(message).element(snippet)];
        let mut lines: Vec<_> = Renderer::plain().render(&report).lines().map(printable).collect();
        // The renderer would count the column from the cut.
        let indent = " ".repeat(line.to_string().len());
        lines.insert(1, format!("{indent}--> {}:{line}:{column}", self.name));
        (lines.join("\n"), Some(Span { line, column, len: after[..marked].chars().count() }))
    }
}
