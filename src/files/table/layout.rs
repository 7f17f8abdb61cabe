//! What the user has said about a file, where it cannot be told from the file itself.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::row::{DOUBTS, Mark, Row, Sheet, in_row};
use crate::base::{Error, Message, Result, message, option, option_with};
use crate::files::DecimalMark;

pub(super) const SKIP: &str = "skip_rows";
pub(super) const READ: &str = "read_rows";

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub delimiter: Option<u8>,
    pub decimal: Option<DecimalMark>,
    /// The values of every other option, by its name.
    pub words: BTreeMap<&'static str, Vec<String>>,
}

/// A public type around a [`Layout`]. Its setters take `one` name or `many`.
macro_rules! layout {
    ($(#[$about:meta])+ $name:ident
        one { $($(#[$one_doc:meta])+ $one:ident,)+ }
        many { $($(#[$many_doc:meta])+ $many:ident,)+ }
    ) => {
        $(#[$about])+
        #[derive(Clone, Debug, Default)]
        #[must_use]
        pub struct $name(Layout);

        impl $name {
            $($(#[$one_doc])+
            pub fn $one<'a>(self, name: impl Into<Option<&'a str>>) -> Self {
                Self(self.0.with(stringify!($one), name.into()))
            })+
            $($(#[$many_doc])+
            pub fn $many(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
                Self(self.0.with(stringify!($many), names))
            })+
            /// Rows that are not data: `4`, `4..9`, `Sheet2:4`, or a kind such as `hidden`.
            pub fn skip_rows(self, rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
                Self(self.0.with("skip_rows", rows))
            }
            /// Rows that are data, though they are hidden or look like a comment or a total.
            pub fn read_rows(self, rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
                Self(self.0.with("read_rows", rows))
            }
            /// What parts the columns.
            pub fn delimiter(self, delimiter: impl Into<Option<u8>>) -> Self {
                Self(Layout { delimiter: delimiter.into(), ..self.0 })
            }
            /// The mark before decimals.
            pub fn decimal(self, mark: impl Into<Option<crate::files::DecimalMark>>) -> Self {
                Self(Layout { decimal: mark.into(), ..self.0 })
            }
        }
    };
}
pub(crate) use layout;

impl Layout {
    pub fn with(
        mut self,
        name: &'static str,
        words: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        self.words.insert(name, words.into_iter().map_into().collect());
        self
    }

    pub fn given(&self, option: &str) -> &[String] {
        self.words.get(option).map_or(&[], Vec::as_slice)
    }

    /// Whether [`SKIP`] or [`READ`] names a row.
    pub(super) fn picks(&self, name: &'static str, sheet: &Sheet, row: &Row) -> Result<bool> {
        for typed in self.given(name) {
            let (place, rows) = typed.rsplit_once(':').unwrap_or(("", typed));
            for rows in rows.split(',').map(str::trim) {
                let (first, last) = rows.split_once("..").unwrap_or((rows, rows));
                let is_here = place.is_empty() || Some(place) == sheet.name.as_deref();
                let is_picked = match (first.parse(), last.parse()) {
                    (Ok(first), Ok(last)) if first <= last => {
                        is_here && (first..=last).contains(&row.number)
                    }
                    _ if DOUBTS.contains(&rows) => {
                        matches!(row.mark, Mark::Doubtful(it) if it == rows) && is_here
                    }
                    _ => {
                        let usage = format!(" takes 4, 4..9, SHEET:4, {}", DOUBTS.join(", "));
                        return Err(Error::input(message![option(name), usage]));
                    }
                };
                if is_picked {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl Sheet {
    /// The option that names a row.
    pub fn option_for(&self, name: &'static str, row: &Row) -> Message {
        let sheet = self.name.iter().map(|name| format!("{name}:")).join("");
        option_with(name, format_args!("{sheet}{}", row.number))
    }

    /// The refusal of a row that may or may not be data.
    pub fn unsettled(&self, row: &Row, why: &str) -> Error {
        let [skip, read] = [SKIP, READ].map(|name| match row.mark {
            Mark::Doubtful(doubt) => option_with(name, doubt),
            _ => self.option_for(name, row),
        });
        let advice = message!["pass it over with ", skip, ", or count it with ", read];
        in_row(row.number)(Error::input(why).help(advice))
    }
}
