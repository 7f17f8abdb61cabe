//! Typed access to TOML values, with a fault that points at each wrong one.

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::parser::Quoted;
use super::source::{Checked, Fault, Located, Span};
use crate::words::{printable, unknown};

/// The plain keys of a rule file, which TOML gives to any table that is opened above them.
pub(crate) const TOP_KEYS: [&str; 9] =
    ["format", "name", "about", "dice", "min_dice", "sides", "pick", "bust", "engines"];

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
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    source: &'a str,
}

/// A table that holds known keys only.
pub(crate) struct Section<'a> {
    field: Field<'a>,
    fields: Vec<Field<'a>>,
}

impl<'a> Section<'a> {
    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.fields.iter().find(|field| field.key == key).copied()
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Field<'a>) -> Checked<T>,
    ) -> Checked<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn required(&self, key: &str) -> Checked<Field<'a>> {
        let message = format!("the {} needs `{key}`", self.field.key);
        self.get(key).ok_or_else(|| Fault::new(message, &self.field.span()))
    }
}

impl<'a> Field<'a> {
    pub fn root(key: &'a str, value: &'a Spanned<DeValue<'a>>, source: &'a str) -> Self {
        Self { key, value, source }
    }

    pub fn span(self) -> Span {
        Some(self.value.span())
    }

    pub fn located<T>(self, value: T) -> Located<T> {
        Located { value, span: self.span() }
    }

    pub fn must_be(self, what: &str) -> Fault {
        Fault::new(format!("`{}` must be {what}", self.key), &self.span())
    }

    /// The fields of a table, each with the span of its key.
    pub fn entries(self) -> Checked<Vec<(Span, Self)>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        let entries = table.iter().sorted_by_key(|(key, _)| key.span().start);
        Ok(entries
            .map(|(key, value)| (Some(key.span()), Self { key: key.get_ref(), value, ..self }))
            .collect())
    }

    pub fn section(self, keys: &[&str]) -> Checked<Section<'a>> {
        let entries = self.entries()?;
        match entries.iter().find(|(_, field)| !keys.contains(&field.key)) {
            Some((span, field)) if TOP_KEYS.contains(&field.key) => {
                let message =
                    format!("unknown key `{}` here; move it above the first `[…]` line", field.key);
                Err(Fault::new(message, span))
            }
            Some((span, field)) => Err(Fault::new(unknown("key", field.key, keys.to_vec()), span)),
            None => {
                let fields = entries.into_iter().map(|(_, field)| field).collect();
                Ok(Section { field: self, fields })
            }
        }
    }

    pub fn list(self) -> Checked<Vec<Self>> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.must_be("a list"))?;
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The tables written as `[[key]]`.
    pub fn tables(self) -> Checked<Vec<Self>> {
        self.list().map_err(|_| self.must_be(&format!("written as `[[{}]]`", self.key)))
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

    pub fn located_whole(self) -> Checked<Located<i64>> {
        Ok(self.located(self.whole()?))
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
