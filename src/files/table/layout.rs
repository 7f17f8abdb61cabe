//! What the user has said about a file, where it cannot be told from the file itself.

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;

use super::row::{DOUBTS, Row, RowMark, Sheet, in_row};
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

/// The character that parts columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Delimiter(pub u8);

impl FromStr for Delimiter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.as_bytes() {
            b"tab" | b"\\t" => Ok(Self(b'\t')),
            [byte] if !b"\"\n\r".contains(byte) => Ok(Self(*byte)),
            _ => Err(Error::input("expected one character such as ; or the word tab")),
        }
    }
}

crate::base::deserialize_from_text!(Delimiter);

/// Declares the options from which a [`Layout`] is made, with their flags and their setters. Each
/// takes `one` name or `many`, and is followed by what the help calls its value.
macro_rules! layout {
    ($(#[$about:meta])+ $name:ident under $heading:literal
        one { $($(#[doc = $one_doc:literal])+ $one:ident: $one_value:literal,)+ }
        many { $($(#[doc = $many_doc:literal])+ $many:ident: $many_value:literal,)+ }
    ) => {
        $(#[$about])+
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = $heading))]
        #[serde(default, deny_unknown_fields)]
        #[must_use]
        pub struct $name {
            $($(#[doc = $one_doc])+
            #[cfg_attr(feature = "cli", arg(long, value_name = $one_value))]
            $one: Option<String>,)+
            $($(#[doc = $many_doc])+
            #[cfg_attr(feature = "cli", arg(long, value_name = $many_value))]
            $many: Vec<String>,)+
            /// Pass over these rows: 4, 4..9, SHEET:4, or all that are hidden, struck or commented
            /// (repeats).
            #[cfg_attr(feature = "cli", arg(long, value_name = "ROWS"))]
            skip_rows: Vec<String>,
            /// Read these rows, though they are hidden or look like a comment or a total (repeats).
            #[cfg_attr(feature = "cli", arg(long, value_name = "ROWS"))]
            read_rows: Vec<String>,
            /// What parts the columns: one character, or `tab`.
            #[cfg_attr(feature = "cli", arg(long, value_name = "CHAR"))]
            delimiter: Option<crate::files::table::Delimiter>,
            /// The mark before decimals.
            #[cfg_attr(feature = "cli", arg(long, value_name = "MARK"))]
            decimal: Option<crate::files::DecimalMark>,
        }

        impl $name {
            $($(#[doc = $one_doc])+
            pub fn $one<'a>(self, name: impl Into<Option<&'a str>>) -> Self {
                Self { $one: name.into().map(String::from), ..self }
            })+
            $($(#[doc = $many_doc])+
            pub fn $many(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
                Self { $many: names.into_iter().map(Into::into).collect(), ..self }
            })+
            /// Rows that are not data: `4`, `4..9`, `Sheet2:4`, or a kind such as `hidden`.
            pub fn skip_rows(self, rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
                Self { skip_rows: rows.into_iter().map(Into::into).collect(), ..self }
            }
            /// Rows that are data, though they are hidden or look like a comment or a total.
            pub fn read_rows(self, rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
                Self { read_rows: rows.into_iter().map(Into::into).collect(), ..self }
            }
            /// What parts the columns.
            pub fn delimiter(self, delimiter: impl Into<Option<u8>>) -> Self {
                Self { delimiter: delimiter.into().map(crate::files::table::Delimiter), ..self }
            }
            /// The mark before decimals.
            pub fn decimal(self, mark: impl Into<Option<crate::files::DecimalMark>>) -> Self {
                Self { decimal: mark.into(), ..self }
            }

            fn by_name(&self) -> Layout {
                let delimiter = self.delimiter.map(|delimiter| delimiter.0);
                Layout { delimiter, decimal: self.decimal, ..Layout::default() }
                    $(.with(stringify!($one), &self.$one))+
                    $(.with(stringify!($many), &self.$many))+
                    .with("skip_rows", &self.skip_rows)
                    .with("read_rows", &self.read_rows)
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
                        matches!(row.mark, RowMark::Doubtful(doubted) if doubted == rows) && is_here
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
            RowMark::Doubtful(doubt) => option_with(name, doubt),
            _ => self.option_for(name, row),
        });
        let advice = message!["pass it over with ", skip, ", or count it with ", read];
        in_row(row.number)(Error::input(why).help(advice))
    }
}
