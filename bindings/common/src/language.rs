//! The library's options, as keywords are written in each language.

use hotdice::Spelling;

/// A language in which messages name keywords.
#[derive(Clone, Copy, Debug)]
pub enum Language {
    /// `target=1000`
    Python,
    /// `target: 1000`
    JavaScript,
}

impl Spelling for Language {
    fn option(&self, name: &str, value: Option<&str>) -> String {
        let keyword = hotdice::keyword(name);
        match (self, value.map(literal)) {
            (_, None) => format!("`{keyword}`"),
            (Self::Python, Some(value)) => format!("`{keyword}={value}`"),
            (Self::JavaScript, Some(value)) => format!("`{keyword}: {value}`"),
        }
    }
}

/// A value as the command takes it, in the syntax that both languages share.
fn literal(value: &str) -> String {
    // A placeholder is in capitals.
    let is_a_word = value.contains(char::is_lowercase);
    match value.split_once('=') {
        Some((name, value)) => format!("{{{name:?}: {}}}", literal(value)),
        None if value.contains(',') => format!("[{}]", value.replace(',', ", ")),
        None if is_a_word => format!("{value:?}"),
        None => value.into(),
    }
}
