//! Many situations, with a column for each keyword of `advise`.

use hotdice::{AdviseOptions, SolvedGame};
use hotdice_bindings::{Failure, Result, dice_from_json};
use wasm_bindgen::prelude::*;

use crate::thrown;

/// Situations whose values are wanted. Each column has an item for each of them.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Batch {
    len: usize,
    columns: Vec<Column>,
    rolls: Vec<String>,
    held: Vec<String>,
    /// The situation that was last asked about.
    place: std::cell::Cell<usize>,
}

#[derive(Debug)]
struct Column {
    keyword: String,
    /// The name of a counter or a box, or in a pair `mine` or `theirs`.
    part: String,
    numbers: Vec<f64>,
}

#[wasm_bindgen]
impl Batch {
    /// `rolls` and `held` have the JSON of some dice for each situation, or are empty.
    #[wasm_bindgen(constructor)]
    pub fn new(len: usize, rolls: Vec<String>, held: Vec<String>) -> Self {
        Self { len, rolls, held, ..Self::default() }
    }

    /// Adds a column of numbers.
    pub fn add(&mut self, keyword: String, part: String, numbers: Vec<f64>) {
        self.columns.push(Column { keyword, part, numbers });
    }

    /// After a failure, the place of the situation that is at fault.
    pub fn place(&self) -> usize {
        self.place.get()
    }
}

impl Batch {
    pub(crate) fn values(&self, solved: &SolvedGame) -> std::result::Result<Vec<f64>, String> {
        let value = |place: usize| -> Result<f64> {
            self.place.set(place);
            let dice = |all: &[String]| {
                all.get(place).map(|json| dice_from_json(json, solved.rules())).transpose()
            };
            let options = self.options(place)?.held(dice(&self.held)?.as_deref());
            Ok(solved.value_at(&dice(&self.rolls)?.unwrap_or_default(), &options)?)
        };
        (0..self.len).map(value).collect::<Result<_>>().map_err(thrown)
    }

    fn options(&self, place: usize) -> Result<AdviseOptions> {
        let (mut options, mut scores, mut busts) = (AdviseOptions::default(), None, [0; 2]);
        let (mut counters, mut card) = (Vec::new(), Vec::new());
        for Column { keyword, part, numbers } in &self.columns {
            let number = numbers.get(place).copied().unwrap_or(f64::NAN);
            let refuse =
                |what: &str| Failure::of(keyword, format!("expected {what}, and got {number}"));
            let whole = || {
                let is_whole = number as i64 as f64 == number;
                if is_whole { Ok(number as i64) } else { Err(refuse("a whole number")) }
            };
            let count = || usize::try_from(whole()?).map_err(|_| refuse("a whole number from 0"));
            let side = usize::from(part == "theirs");
            match keyword.as_str() {
                "total" => options = options.total(whole()?),
                "left" => options = options.left(count()?),
                "rerolls" => options = options.rerolls(count()?),
                "repeats" => options = options.repeats(count()?),
                "offer" => options = options.offer(count()?),
                "seat" => options = options.seat(count()?),
                "scores" => scores.get_or_insert([0; 2])[side] = whole()?,
                "busts" => busts[side] = count()?,
                "counter" => counters.push((part.clone(), whole()?)),
                "card" if number.is_nan() => {}
                "card" => card.push((part.clone(), whole()?)),
                _ => return Err(Failure::of(keyword, "a batch has no such column")),
            }
        }
        Ok(options.scores(scores).busts(busts).counters(counters).card(card))
    }
}
