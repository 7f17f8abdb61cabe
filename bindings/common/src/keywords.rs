//! The keywords of a call, which are taken one by one as the types that the library wants.

use itertools::Itertools;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde_json::{Map, Value};

use crate::loose::{Loose, plainly, read, read_loosely};
use crate::{Failure, Result};

/// The arguments of a call, by name. One that is null counts as not given.
#[derive(Debug)]
pub struct Keywords {
    given: Map<String, Value>,
    known: Vec<&'static str>,
    /// Those that were taken, with their values.
    taken: Vec<(&'static str, Value)>,
}

impl Keywords {
    pub(crate) fn new(json: &str) -> Result<Self> {
        let mut given: Map<_, _> = serde_json::from_str(json)
            .map_err(|cause| Failure::input(format!("an argument cannot be read: {cause}")))?;
        given.retain(|_, value| !value.is_null());
        Ok(Self { given, known: Vec::new(), taken: Vec::new() })
    }

    /// The value of a keyword, if it was given.
    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.take_value(name).map(|value| read(name, value)).transpose()
    }

    /// The same for one that a front end adds, and that no message or folder should name.
    pub(crate) fn take_hidden<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        self.given.remove(name).map(|value| read(name, value)).transpose()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.given.contains_key(name)
    }

    fn take_value(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        let value = self.given.remove(name)?;
        self.taken.push((name, value.clone()));
        Some(value)
    }

    /// Each keyword that was taken, with each of its values as the command would take it.
    pub fn spelled(&self) -> impl Iterator<Item = (&'static str, String)> {
        let given = self.taken.iter().filter(|(_, value)| *value != false);
        given.flat_map(|(name, value)| {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            // Dice that are given as text go by their origin, as those of a file go by its path.
            let values = values.iter().map(|value| value.get("origin").unwrap_or(value));
            values.map(|item| (*name, item.as_str().map_or_else(|| item.to_string(), String::from)))
        })
    }

    /// The value of a keyword, or else false, zero or empty.
    pub fn or_default<T: DeserializeOwned + Default>(&mut self, name: &'static str) -> Result<T> {
        Ok(self.take(name)?.unwrap_or_default())
    }

    /// The texts of a keyword whose flag repeats.
    pub fn words(&mut self, name: &'static str) -> Result<Vec<String>> {
        self.take_value(name).map_or(Ok(Vec::new()), |value| read_loosely(name, value))
    }

    /// A question's options, each from the keyword that has its name.
    pub fn options<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut fields = Fields { keywords: self, left: &[], name: "", value: Value::Null };
        T::deserialize(&mut fields).map_err(|cause| plainly(fields.name, &cause))
    }

    /// As [`Self::options`], unless none of their keywords was given.
    pub(crate) fn options_if_given<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        let given_before = self.spelled().count();
        let options = self.options()?;
        Ok((self.spelled().count() > given_before).then_some(options))
    }

    /// Refuses a keyword that was taken without the one that it needs.
    pub(crate) fn check_need(&self, name: &str, needed: &str) -> Result<()> {
        let is_given = |keyword| self.spelled().any(|(taken, _)| taken == keyword);
        if is_given(name) && !is_given(needed) {
            return Err(Failure::of(name, format!("it needs `{needed}`")));
        }
        Ok(())
    }

    /// Refuses any keyword that was not taken, which would otherwise be ignored in silence.
    pub fn refuse_the_rest(&self) -> Result<()> {
        self.given.keys().next().map_or(Ok(()), |name| {
            let arguments = ["rules", "roll", "command"];
            let known = self.known.iter().filter(|keyword| !arguments.contains(keyword)).unique();
            let known = known.sorted().join(", ");
            Err(Failure::of(name, format!("this call has no use for it; choose from {known}")))
        })
    }
}

/// Hands a struct the keywords that it has fields for, and leaves the others.
struct Fields<'a> {
    keywords: &'a mut Keywords,
    left: &'static [&'static str],
    /// The keyword that is being read, and so is at fault if that fails.
    name: &'static str,
    value: Value,
}

impl<'de> de::Deserializer<'de> for &mut Fields<'_> {
    type Error = serde_json::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        self.left = fields;
        visitor.visit_map(self)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> serde_json::Result<V::Value> {
        Err(de::Error::custom("options must be a struct"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = serde_json::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> serde_json::Result<Option<S::Value>> {
        while let Some(&name) = self.left.split_off_first() {
            if let Some(value) = self.keywords.take_value(name) {
                (self.name, self.value) = (name, value);
                return seed.deserialize(name.into_deserializer()).map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> serde_json::Result<S::Value> {
        seed.deserialize(Loose(self.value.take()))
    }
}
