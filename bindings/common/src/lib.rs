//! What the Python and JavaScript front ends share: a question is asked by its name, with keywords
//! as JSON. Like the command, this uses only the library's public items.

mod answer;
mod batch;
mod call;
mod failure;
mod keywords;
mod language;
mod loose;
mod matches;
mod platform;
mod questions;
mod situation;

pub use answer::Answer;
pub use batch::{Batch, Column};
pub use call::describe_rules;
pub use failure::{Failure, Result};
pub use keywords::Keywords;
pub use language::Language;
pub use matches::{computer, solve, start, to_json, value_at};
pub use platform::{Choices, Platform, Save, Scores};
pub use questions::{ask, ask_solved};
pub use situation::dice_from_json;
