//! The keywords of a call, which are taken one by one as the types that the library wants.

use std::fmt::Display;
use std::str::FromStr;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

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
        self.known.push(name);
        let value = self.given.remove(name);
        self.taken.extend(value.clone().map(|value| (name, value)));
        value.map(|value| read(name, value)).transpose()
    }

    /// Each keyword that was taken, with each of its values as the command would take it.
    pub fn spelled(&self) -> impl Iterator<Item = (&'static str, String)> {
        let given = self.taken.iter().filter(|(_, value)| *value != false);
        given.flat_map(|(name, value)| {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            // Dice that are given as text go by their origin, as those of a file go by its path.
            let values = values.iter().map(|value| value.get("origin").unwrap_or(value));
            values.map(|it| (*name, it.as_str().map_or_else(|| it.to_string(), String::from)))
        })
    }

    /// The value of a keyword, or else false, zero or empty.
    pub fn or_default<T: DeserializeOwned + Default>(&mut self, name: &'static str) -> Result<T> {
        Ok(self.take(name)?.unwrap_or_default())
    }

    /// The values of a keyword whose flag repeats. It takes one value, or a list.
    pub fn each<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Vec<T>> {
        let values = match self.take(name)? {
            Some(Value::Array(values)) => values,
            value => value.into_iter().collect(),
        };
        values.into_iter().map(|value| read(name, value)).collect()
    }

    /// As [`Self::each`], for text. A number stands for its digits.
    pub fn words(&mut self, name: &'static str) -> Result<Vec<String>> {
        self.each(name)?.into_iter().map(|value| word(name, value)).collect()
    }

    /// As [`Self::words`], where a map stands for several `NAME=VALUE` and a list in it for `A,B`.
    pub fn assignments(&mut self, name: &'static str) -> Result<Vec<String>> {
        let assignment = |(key, value): (String, Value)| {
            let values = if let Value::Array(values) = value { values } else { vec![value] };
            let words: Vec<_> = values.into_iter().map(|it| word(name, it)).try_collect()?;
            match words.is_empty() {
                true => Err(Failure::of(name, format!("`{key}` has no values"))),
                false => Ok(format!("{key}={}", words.join(","))),
            }
        };
        let assignments = |value| match value {
            Value::Object(map) => map.into_iter().map(assignment).collect(),
            value => vec![word(name, value)],
        };
        self.each(name)?.into_iter().flat_map(assignments).collect()
    }

    /// Parses each text that `take` gives.
    pub(crate) fn parsed<T: FromStr<Err: Display>>(
        &mut self,
        name: &'static str,
        take: fn(&mut Self, &'static str) -> Result<Vec<String>>,
    ) -> Result<Vec<T>> {
        let parse = |text: &String| text.parse().map_err(|cause| Failure::of(name, cause));
        take(self, name)?.iter().map(parse).collect()
    }

    /// As [`Self::parsed`], for a keyword whose flag does not repeat.
    pub(crate) fn parsed_once<T: FromStr<Err: Display>>(
        &mut self,
        name: &'static str,
        take: fn(&mut Self, &'static str) -> Result<Vec<String>>,
    ) -> Result<Option<T>> {
        let values = self.parsed(name, take)?.into_iter();
        values.at_most_one().map_err(|_| Failure::of(name, "expected only one"))
    }

    /// Refuses any keyword that was not taken, which would otherwise be ignored in silence.
    pub fn refuse_the_rest(&self) -> Result<()> {
        self.given.keys().next().map_or(Ok(()), |name| {
            let arguments = ["rules", "roll", "command"];
            let known = self.known.iter().filter(|it| !arguments.contains(it)).unique();
            let known = known.sorted().join(", ");
            Err(Failure::of(name, format!("this call has no use for it; choose from {known}")))
        })
    }
}

pub(crate) fn read<T: DeserializeOwned>(name: &str, value: Value) -> Result<T> {
    // Serde names Rust's types, which mean nothing to these callers.
    let plain = [
        ("expected i64", "expected a whole number"),
        ("expected u64", "expected a whole number from 0"),
        ("expected usize", "expected a whole number from 0"),
        ("a nonzero usize", "a whole number from 1"),
        ("expected f64", "expected a number"),
        ("unknown variant", "unknown name"),
    ];
    serde_json::from_value(value).map_err(|cause| {
        let reword = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
        Failure::of(name, plain.iter().fold(cause.to_string(), reword))
    })
}

pub(crate) fn word(name: &str, value: Value) -> Result<String> {
    match value {
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        value => read(name, value),
    }
}
