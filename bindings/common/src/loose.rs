//! The value of a keyword, read as freely as people write it.

use itertools::Itertools;
use serde::de::value::SeqDeserializer;
use serde::de::{DeserializeOwned, Deserializer, Error, IntoDeserializer, Visitor};
use serde_json::Value;

use crate::{Failure, Result};

/// A value in which one item stands for a list of one, and a number for its digits. Where text is
/// wanted, a map stands for `NAME=VALUE` as the command takes it, and a list in that for `A,B`.
pub(crate) struct Loose(pub Value);

/// Reads a value just as JSON has it.
pub(crate) fn read<T: DeserializeOwned>(keyword: &str, value: Value) -> Result<T> {
    T::deserialize(value).map_err(|cause| plainly(keyword, &cause))
}

pub(crate) fn read_loosely<T: DeserializeOwned>(keyword: &str, value: Value) -> Result<T> {
    T::deserialize(Loose(value)).map_err(|cause| plainly(keyword, &cause))
}

/// Serde names Rust's types, which mean nothing to these callers.
pub(crate) fn plainly(keyword: &str, cause: &serde_json::Error) -> Failure {
    let plain = [
        ("expected i64", "expected a whole number"),
        ("expected u64", "expected a whole number from 0"),
        ("expected usize", "expected a whole number from 0"),
        ("expected f64", "expected a number"),
        ("unknown variant", "unknown name"),
    ];
    let reword = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
    Failure::of(keyword, plain.iter().fold(cause.to_string(), reword))
}

pub(crate) fn items(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        item => vec![item],
    }
}

/// The items of a list, with each entry of a map as an item of its own.
fn entries(value: Value) -> Vec<Value> {
    let split = |item| match item {
        Value::Object(map) => map.into_iter().map(|entry| Value::from_iter([entry])).collect(),
        item => vec![item],
    };
    items(value).into_iter().flat_map(split).collect()
}

fn word(value: Value) -> serde_json::Result<String> {
    match value {
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        value => serde_json::from_value(value),
    }
}

fn text(value: Value) -> serde_json::Result<String> {
    let Value::Object(map) = value else { return word(value) };
    let only = map.into_iter().exactly_one();
    let (name, values) = only.map_err(|_| serde_json::Error::custom("expected only one"))?;
    let words: Vec<_> = items(values).into_iter().map(word).try_collect()?;
    if words.is_empty() {
        return Err(Error::custom(format!("`{name}` has no values")));
    }
    Ok(format!("{name}={}", words.join(",")))
}

/// Methods that read a value just as JSON has it.
macro_rules! strict {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> serde_json::Result<V::Value> {
            self.0.$method(visitor)
        }
    )+};
}

impl<'de> Deserializer<'de> for Loose {
    type Error = serde_json::Error;

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> serde_json::Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> serde_json::Result<V::Value> {
        visitor.visit_string(text(self.0)?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> serde_json::Result<V::Value> {
        visitor.visit_seq(SeqDeserializer::new(entries(self.0).into_iter().map(Loose)))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        self.0.deserialize_enum(name, variants, visitor)
    }

    // The narrow methods make less WebAssembly than `deserialize_any` would.
    strict! { deserialize_any deserialize_bool deserialize_i64 deserialize_u64 deserialize_map }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, serde_json::Error> for Loose {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
