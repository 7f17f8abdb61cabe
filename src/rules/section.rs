//! Typed sections of settings. A key is declared once, and can then be read from a file, set from
//! outside it, suggested for a typo, and described in the schema.

use super::fields::Field;
use super::names::read_label;
use super::shape::Shape;
use super::source::{ByteRange, Checked, Fault, Located};
use crate::base::words::shortened;
use crate::base::{Error, Result};
use crate::dice::Label;

/// A type that a setting may have.
pub(crate) trait Value: Sized {
    const SHAPE: Shape;

    fn read(field: Field) -> Checked<Self>;

    /// From text given outside the file, for the setting `name`.
    fn parse(name: &str, text: &str) -> Result<Self>;

    fn as_whole(&self) -> Option<i64> {
        None
    }
}

/// A setting, or a section of them. A path is what is left of a dotted name.
pub(crate) trait Setting: Default {
    const SHAPE: Shape;

    fn read(field: Field) -> Checked<Self>;

    /// The dotted name of each setting in it, given its own.
    fn names(name: &str) -> Vec<String>;

    /// `name` is one of [`Self::names`], and ends in `path`.
    fn set(&mut self, name: &str, path: &str, text: &str) -> Result<()>;

    fn whole(&self, path: &str) -> Option<i64>;
}

/// A setting that may be left out.
pub(crate) type Key<T> = Option<Located<T>>;

/// A section that may be left out. Setting one of its keys adds it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section<T>(pub Option<Located<T>>);

/// Declares a struct with a field for each key of a table. A key's doc comment describes it in the
/// schema. A key that a file must give is `required`, and any other is `optional`. A key that
/// cannot be the name of a field is given after it: `of_box = "box"`.
macro_rules! section {
    (@name $key:ident) => { stringify!($key) };
    (@name $key:ident $written:literal) => { $written };
    (@check required $lookup:expr) => { $lookup.required()?; };
    (@check optional $lookup:expr) => {};
    (
        $(#[$doc:meta])* $name:ident {
            $($(#[doc = $about:literal])+
            $need:ident $key:ident $(= $written:literal)?: $entry:ty,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub(crate) struct $name {
            $(pub $key: $entry,)*
        }

        impl $name {
            pub const KEYS: &[&str] = &[$(section!(@name $key $($written)?)),*];

            #[cfg_attr(not(feature = "schema"), allow(dead_code))]
            pub const DECLARED: &[$crate::rules::shape::Declared] = &[$(
                $crate::rules::shape::$need(
                    section!(@name $key $($written)?),
                    <$entry>::SHAPE,
                    concat!($($about),+),
                )
            ),*];

            /// Passes over any other keys of the table.
            pub fn read_keys(table: Field) -> Checked<Self> {
                let key = |name| table.key(name);
                $(section!(@check $need key(section!(@name $key $($written)?)));)*
                Ok(Self {
                    $($key: key(section!(@name $key $($written)?))
                        .optional(Setting::read)?
                        .unwrap_or_default(),)*
                })
            }
        }

        impl Setting for $name {
            const SHAPE: Shape = Shape::Table(&[Self::DECLARED]);

            fn read(table: Field) -> Checked<Self> {
                table.refuse_other_keys(Self::KEYS)?;
                Self::read_keys(table)
            }

            fn names(name: &str) -> Vec<String> {
                let dot = if name.is_empty() { "" } else { "." };
                let dotted = |key| format!("{name}{dot}{key}");
                [$(<$entry>::names(&dotted(section!(@name $key $($written)?)))),*].concat()
            }

            fn set(&mut self, name: &str, path: &str, text: &str) -> Result<()> {
                match path.split_once('.').unwrap_or((path, "")) {
                    $((section!(@name $key $($written)?), rest) => self.$key.set(name, rest, text),)*
                    _ => Ok(()),
                }
            }

            fn whole(&self, path: &str) -> Option<i64> {
                match path.split_once('.').unwrap_or((path, "")) {
                    $((section!(@name $key $($written)?), rest) => self.$key.whole(rest),)*
                    _ => None,
                }
            }
        }
    };
}
pub(super) use section;

impl<T: Value> Setting for Key<T> {
    const SHAPE: Shape = T::SHAPE;

    fn read(field: Field) -> Checked<Self> {
        Ok(Some(field.located(T::read(field)?)))
    }

    fn names(name: &str) -> Vec<String> {
        vec![name.into()]
    }

    fn set(&mut self, name: &str, _: &str, text: &str) -> Result<()> {
        *self = Some(Located::nowhere(T::parse(name, text)?));
        Ok(())
    }

    fn whole(&self, _: &str) -> Option<i64> {
        self.as_ref()?.value.as_whole()
    }
}

/// A list that may be left out. It cannot be set from outside the file.
#[derive(Clone, Debug)]
pub(crate) struct List<T>(pub Option<Located<Vec<Located<T>>>>);

/// A type that the items of a list may have.
pub(crate) trait Item: Sized {
    const SHAPE: Shape;

    fn read(field: Field) -> Checked<Located<Self>>;
}

impl<T> List<T> {
    pub fn items(&self) -> &[Located<T>] {
        self.0.as_ref().map_or(&[], |list| &list.value)
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Item> Setting for List<T> {
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn read(field: Field) -> Checked<Self> {
        let items = field.list()?.into_iter().map(T::read).collect::<Checked<_>>()?;
        Ok(Self(Some(field.located(items))))
    }

    fn names(name: &str) -> Vec<String> {
        vec![name.into()]
    }

    fn set(&mut self, name: &str, _: &str, _: &str) -> Result<()> {
        Err(Error::input(format!("`{name}` is a list, and so can only be given in the rule file")))
    }

    fn whole(&self, _: &str) -> Option<i64> {
        None
    }
}

impl Item for i64 {
    const SHAPE: Shape = Shape::Whole;

    fn read(field: Field) -> Checked<Located<Self>> {
        Ok(field.located(field.whole()?))
    }
}

impl Item for String {
    const SHAPE: Shape = Shape::Text;

    fn read(field: Field) -> Checked<Located<Self>> {
        Ok(field.located(field.label()?))
    }
}

impl Item for Label {
    const SHAPE: Shape = Shape::FACE;

    fn read(field: Field) -> Checked<Located<Self>> {
        read_label(field)
    }
}

impl<T: Setting> Setting for Section<T> {
    const SHAPE: Shape = T::SHAPE;

    fn read(field: Field) -> Checked<Self> {
        Ok(Self(Some(field.located(T::read(field)?))))
    }

    fn names(name: &str) -> Vec<String> {
        T::names(name)
    }

    fn set(&mut self, name: &str, path: &str, text: &str) -> Result<()> {
        self.0.get_or_insert_with(|| Located::nowhere(T::default())).value.set(name, path, text)
    }

    fn whole(&self, path: &str) -> Option<i64> {
        self.0.as_ref()?.value.whole(path)
    }
}

impl Value for i64 {
    const SHAPE: Shape = Shape::Whole;

    fn read(field: Field) -> Checked<Self> {
        field.whole()
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        text.replace('_', "").parse().map_err(|_| must_be(name, "a 64-bit whole number", text))
    }

    fn as_whole(&self) -> Option<i64> {
        Some(*self)
    }
}

impl Value for String {
    const SHAPE: Shape = Shape::Text;

    fn read(field: Field) -> Checked<Self> {
        field.label()
    }

    fn parse(_: &str, text: &str) -> Result<Self> {
        Ok(text.into())
    }
}

impl Value for bool {
    const SHAPE: Shape = Shape::Flag;

    fn read(field: Field) -> Checked<Self> {
        field.flag()
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        text.parse().map_err(|_| must_be(name, "true or false", text))
    }
}

pub(super) fn must_be(name: &str, what: &str, text: &str) -> Error {
    Error::input(format!("`{name}` must be {what}, not `{}`", shortened(text, 30)))
}

/// The value of a key that was given, or else `default`.
pub(super) fn or_default<T: Copy>(key: &Key<T>, default: T) -> T {
    key.as_ref().map_or(default, |key| key.value)
}

/// Where the file gives a key, if it does.
pub(super) fn span_of<T>(key: &Key<T>) -> ByteRange {
    key.as_ref()?.span.clone()
}

pub(super) fn fault<T>(name: &str, key: &Key<T>, problem: &str) -> Fault {
    Fault::new(format!("`{name}` {problem}"), &span_of(key))
}

pub(super) fn at_least(name: &str, key: &Key<i64>, least: i64) -> Checked<Option<i64>> {
    match key.as_ref().map(|key| key.value) {
        Some(value) if value < least => {
            Err(fault(name, key, &format!("must be at least {least}, not {value}")))
        }
        value => Ok(value),
    }
}

/// Reads a setting that is `true`, `false` or one word, in that order among `values`.
pub(super) fn read_flag_or<T: Copy>(field: Field, word: &str, values: [T; 3]) -> Checked<T> {
    match field.flag() {
        Ok(flag) => Ok(values[usize::from(!flag)]),
        Err(_) if field.text().is_ok_and(|text| text == word) => Ok(values[2]),
        Err(_) => Err(field.must_be(&format!("true, false or \"{word}\""))),
    }
}

/// The same, from outside the file.
pub(super) fn parse_flag_or<T: Copy>(
    name: &str,
    text: &str,
    word: &str,
    values: [T; 3],
) -> Result<T> {
    let place = ["true", "false", word].iter().position(|known| *known == text);
    place
        .map(|place| values[place])
        .ok_or_else(|| must_be(name, &format!("true, false or {word}"), text))
}
