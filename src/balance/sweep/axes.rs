//! The axes of a sweep and its shards, as they are typed.

use std::str::FromStr;

use itertools::Itertools;

use crate::base::words::shortened;
use crate::base::{Error, Result};

/// A param or a setting, and the values that it takes in a sweep.
///
/// It is parsed from a list of values and ranges: `straight=1000..2000:250,5000`.
#[derive(Clone, Debug)]
pub struct Vary {
    pub(crate) name: String,
    items: Vec<AxisItem>,
}

#[derive(Clone, Debug)]
enum AxisItem {
    Range { first: i64, step: i128, count: u128 },
    Word(String),
}

impl FromStr for Vary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, values) = text
            .split_once('=')
            .ok_or_else(|| Error::input("expected NAME=A..B:STEP or NAME=A,B,C"))?;
        // `1,000..3,000` would otherwise be 1, then 0 to 3, then 0.
        let is_thousands = |item: &str| {
            item.starts_with('0') && item.bytes().take_while(u8::is_ascii_digit).count() == 3
        };
        if values.split(',').skip(1).any(is_thousands) {
            return Err(Error::input("commas separate values, so write 1000 and not 1,000"));
        }
        Ok(Self {
            name: name.trim().into(),
            items: values.split(',').map(|item| AxisItem::parse(item.trim())).try_collect()?,
        })
    }
}

crate::base::deserialize_from_text!(Vary);

impl AxisItem {
    fn parse(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().replace('_', "").parse::<i64>();
        let Some((first, rest)) = text.split_once("..") else {
            return Ok(number(text).map_or_else(
                |_| Self::Word(text.into()),
                |first| Self::Range { first, step: 1, count: 1 },
            ));
        };
        let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let wrong = |why| Error::input(format!("`{}` is no range: {why}", shortened(text, 60)));
        let (Ok(first), Ok(last), Ok(step)) =
            (number(first), number(last.trim_start_matches('=')), number(step))
        else {
            return Err(wrong("write A..B or A..B:STEP, in whole numbers"));
        };
        match (step, first <= last) {
            (..=0, _) => Err(wrong("its step must be above 0")),
            (_, false) => Err(wrong("the smaller number comes first")),
            _ => Ok(Self::Range {
                first,
                step: step.into(),
                count: u128::from(first.abs_diff(last)) / step as u128 + 1,
            }),
        }
    }

    fn count(&self) -> u128 {
        if let Self::Range { count, .. } = self { *count } else { 1 }
    }
}

impl Vary {
    pub(crate) fn count(&self) -> u128 {
        self.items.iter().map(AxisItem::count).sum()
    }

    pub(crate) fn value(&self, mut place: u128) -> String {
        for item in &self.items {
            match item {
                _ if place >= item.count() => place -= item.count(),
                AxisItem::Range { first, step, .. } => {
                    return (i128::from(*first) + step * place as i128).to_string();
                }
                AxisItem::Word(word) => return word.clone(),
            }
        }
        String::new()
    }

    /// Each word in the list, and the start of each range.
    pub(crate) fn first_of_each_item(&self) -> impl Iterator<Item = String> {
        self.items.iter().map(|item| match item {
            AxisItem::Range { first, .. } => first.to_string(),
            AxisItem::Word(word) => word.clone(),
        })
    }

    /// The values, spelled one way however they were typed.
    #[cfg(feature = "files")]
    pub(crate) fn spelled(&self) -> String {
        let spell = |item: &AxisItem| match item {
            AxisItem::Range { first, step, count } => format!("{first}+{step}x{count}"),
            AxisItem::Word(word) => word.clone(),
        };
        format!("{}={}", self.name, self.items.iter().map(spell).join(","))
    }
}

/// One of several equal shares of a grid, which take its variants in turn.
///
/// It is parsed from its number and their count: `2/3`. The default is the whole grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) of: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, of: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let shard = text.split_once('/').and_then(|(number, of)| {
            Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
        });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or_else(|| Error::input("expected I/N, with I from 1 to N"))
    }
}

crate::base::deserialize_from_text!(Shard);
