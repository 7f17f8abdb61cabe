//! What all parts share: errors, the context, the stated limits, messages and words.

mod context;
mod error;
pub(crate) mod limits;
mod lock;
mod memo;
mod message;
mod serial;
mod setters;
pub(crate) mod text;
pub(crate) mod words;

pub(crate) use context::Tape;
pub use context::{Cache, Cancel, Context, Progress};
pub use error::{Error, ErrorKind, Result, Span};
pub use limits::Limits;
pub(crate) use lock::lock;
pub(crate) use memo::Memo;
pub(crate) use message::{Library, Message, message, option, option_with, question};
pub use message::{Spelling, keyword};
pub(crate) use serial::{as_map, deserialize_from_text, schema_as};
pub(crate) use setters::name_setters;
