//! Text that mentions options, which each front end spells in its own terms.

use std::fmt;

/// How a front end names the things that a message mentions.
///
/// The command writes an option as its flag, and another front end might write a keyword or the
/// label of a control. Options go by the names of their setters.
pub trait Spelling: Sync {
    /// An option, perhaps with a value to give it.
    fn option(&self, name: &str, value: Option<&str>) -> String;

    /// Another question to ask, such as `advise`.
    fn question(&self, name: &str) -> String {
        format!("`{name}`")
    }

    /// A clause that says where to get all the rows of a result's field, of which few are shown.
    fn all_rows(&self, field: &str) -> String {
        format!("`{field}` holds them all")
    }
}

/// The keyword of an option, given the name of its setter. The command's flag is that with dashes.
pub fn keyword(setter: &str) -> &str {
    match setter {
        "engines" => "engine",
        "final_score" => "final",
        "of_box" => "box",
        "their_cards" => "their_card",
        "limits" => "no_limit",
        "counters" => "counter",
        "places" => "hand",
        "players" => "player",
        "seats" | "simulate" => "players",
        _ => setter,
    }
}

/// Spells an option as the call that sets it.
pub(crate) struct Library;

impl Spelling for Library {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        match value.map(|value| value.split_once('=').ok_or(value)) {
            None if name == "boxes" => "`Scorer::by_box`".into(),
            None => format!("`{name}`"),
            Some(Ok((key, value))) => format!("`{name}({key:?}, {value})`"),
            Some(Err(list)) if list.contains(',') => format!("`{name}([{list}])`"),
            Some(Err(value)) => format!("`{name}({value})`"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Message(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Piece {
    Text(String),
    Option(&'static str, Option<String>),
    Question(&'static str),
}

/// Joins text, options and other messages.
macro_rules! message {
    ($($piece:expr),+ $(,)?) => {
        $crate::base::Message::from_iter([$($crate::base::Message::from($piece)),+])
    };
}
pub(crate) use message;

pub(crate) fn option(name: &'static str) -> Message {
    Message(vec![Piece::Option(name, None)])
}

pub(crate) fn option_with(name: &'static str, value: impl fmt::Display) -> Message {
    Message(vec![Piece::Option(name, Some(value.to_string()))])
}

pub(crate) fn question(name: &'static str) -> Message {
    Message(vec![Piece::Question(name)])
}

impl Message {
    pub fn first_option(&self) -> Option<&'static str> {
        self.0
            .iter()
            .find_map(|piece| if let Piece::Option(name, _) = piece { Some(*name) } else { None })
    }

    pub fn spelled(&self, spelling: &dyn Spelling) -> String {
        let spell = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Option(name, value) => spelling.option(name, value.as_deref()),
            Piece::Question(name) => spelling.question(name),
        };
        self.0.iter().map(spell).collect()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

impl FromIterator<Self> for Message {
    fn from_iter<I: IntoIterator<Item = Self>>(messages: I) -> Self {
        Self(messages.into_iter().flat_map(|message| message.0).collect())
    }
}
