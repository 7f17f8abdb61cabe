//! Errors, and the library's messages, in the terms of the command line.

use std::fmt::Display;

use hotdice::Spelling;

/// Why a run ends with status 2.
pub(super) struct Failure(pub String);

pub(super) type Result<T> = std::result::Result<T, Failure>;

/// The value of an argument, or what was expected of it.
pub(super) type Parsed<T> = std::result::Result<T, &'static str>;

impl Failure {
    pub fn of(action: &str, cause: impl Display) -> Self {
        Self(format!("cannot {action}: {cause}"))
    }
}

impl From<hotdice::Error> for Failure {
    fn from(error: hotdice::Error) -> Self {
        Self(error.spelled(&Flags))
    }
}

/// Spells options as flags, and questions as commands.
pub(super) struct Flags;

impl Spelling for Flags {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        let flag = hotdice::keyword(name).replace('_', "-");
        match value {
            Some(value) if value.contains(' ') => {
                format!("--{flag} '{}'", value.replace('\'', r"'\''"))
            }
            Some(value) => format!("--{flag} {value}"),
            None => format!("--{flag}"),
        }
    }

    fn question(&self, name: &str) -> String {
        format!("`hotdice {name}`")
    }

    fn all_rows(&self, _: &str) -> String {
        "--out writes them all".into()
    }
}
