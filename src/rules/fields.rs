//! Typed access to TOML values, with a fault that points at each wrong one.

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::parser::Quoted;
use super::source::{ByteRange, Checked, Fault, Located};
use crate::base::words::{printable, unknown};

pub(crate) fn parse_toml(text: &str) -> Checked<Spanned<DeValue<'_>>> {
    match DeTable::parse(text) {
        Ok(table) => Ok(Spanned::new(0..0, DeValue::Table(table.into_inner()))),
        Err(error) => {
            let line = error.span().and_then(|span| {
                let start = text.get(..span.start)?.rfind('\n').map_or(0, |end| end + 1);
                text[start..].lines().next()
            });
            let hint = match line.unwrap_or_default() {
                line if line.starts_with("```") => "; remove the Markdown fence",
                line if line.contains(['\u{a0}', '\u{202f}']) => {
                    "; this line holds a no-break space"
                }
                line if line.contains(['“', '”', '‘', '’']) => {
                    "; use straight quotes (\") in place of curly ones"
                }
                _ => "",
            };
            Err(Fault::new(format!("this is not TOML: {}{hint}", error.message()), &error.span()))
        }
    }
}

/// A value under a key.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub name: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    source: &'a str,
    /// The plain keys of the file, which TOML gives to any table that is opened above them.
    top_keys: &'a [&'a str],
}

/// A key that a table may or may not have.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    table: Field<'a>,
    name: &'static str,
}

impl<'a> Lookup<'a> {
    pub fn get(self) -> Option<Field<'a>> {
        let value = self.table.value.get_ref().as_table()?.get(self.name)?;
        Some(Field { name: self.name, value, ..self.table })
    }

    pub fn optional<T>(self, read: impl FnOnce(Field<'a>) -> Checked<T>) -> Checked<Option<T>> {
        self.get().map(read).transpose()
    }

    pub fn required(self) -> Checked<Field<'a>> {
        let missing = || format!("the {} needs `{}`", self.table.name, self.name);
        self.get().ok_or_else(|| Fault::new(missing(), &self.table.span()))
    }
}

impl<'a> Field<'a> {
    pub fn root(
        name: &'a str,
        value: &'a Spanned<DeValue<'a>>,
        source: &'a str,
        top_keys: &'a [&'a str],
    ) -> Self {
        Self { name, value, source, top_keys }
    }

    pub fn span(self) -> ByteRange {
        Some(self.value.span())
    }

    pub fn located<T>(self, value: T) -> Located<T> {
        Located { value, span: self.span() }
    }

    pub fn must_be(self, what: &str) -> Fault {
        Fault::new(format!("`{}` must be {what}", self.name), &self.span())
    }

    /// The fields of a table, each with the span of its key.
    pub fn entries(self) -> Checked<Vec<(ByteRange, Self)>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        let entries = table.iter().sorted_by_key(|(key, _)| key.span().start);
        Ok(entries
            .map(|(key, value)| (Some(key.span()), Self { name: key.get_ref(), value, ..self }))
            .collect())
    }

    pub fn key(self, name: &'static str) -> Lookup<'a> {
        Lookup { table: self, name }
    }

    /// The keys of a table that may have no others.
    pub fn keys<const N: usize>(self, names: [&'static str; N]) -> Checked<[Lookup<'a>; N]> {
        self.refuse_other_keys(&names)?;
        Ok(names.map(|name| self.key(name)))
    }

    pub fn refuse_other_keys(self, known: &[&str]) -> Checked<()> {
        let entries = self.entries()?;
        let Some((span, other)) = entries.iter().find(|(_, entry)| !known.contains(&entry.name))
        else {
            return Ok(());
        };
        let message = if self.top_keys.contains(&other.name) {
            format!("unknown key `{}` here; move it above the first `[…]` line", other.name)
        } else {
            unknown("key", other.name, known.iter().copied())
        };
        Err(Fault::new(message, span))
    }

    pub fn list(self) -> Checked<Vec<Self>> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.must_be("a list"))?;
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The tables written as `[[key]]`.
    pub fn tables(self) -> Checked<Vec<Self>> {
        self.list().map_err(|_| self.must_be(&format!("written as `[[{}]]`", self.name)))
    }

    pub fn flag(self) -> Checked<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    pub fn text(self) -> Checked<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// Text that output will show.
    pub fn label(self) -> Checked<String> {
        match self.text()?.trim() {
            "" => Err(self.must_be("some text, not blank")),
            text => Ok(printable(text)),
        }
    }

    pub fn quoted(self) -> Checked<Quoted<'a>> {
        let (text, whole) = (self.text()?, self.value.span());
        let inner = whole.start + 1..whole.end.saturating_sub(1);
        let verbatim = self.source.get(inner.clone()) == Some(text);
        Ok(Quoted { text, span: Some(if verbatim { inner } else { whole }), verbatim })
    }

    pub fn whole(self) -> Checked<i64> {
        let number = self.value.get_ref().as_integer();
        let number = number.ok_or_else(|| self.must_be("a whole number"))?;
        i64::from_str_radix(number.as_str(), number.radix())
            .map_err(|_| Fault::new("overflow: this number does not fit 64 bits", &self.span()))
    }

    /// A number's digits, so that decimals lose nothing to floating point.
    pub fn digits(self) -> Checked<String> {
        match self.value.get_ref() {
            DeValue::Float(number) => Ok(number.as_str().into()),
            DeValue::Integer(_) => Ok(self.whole()?.to_string()),
            _ => Err(self.must_be("numbers")),
        }
    }
}
