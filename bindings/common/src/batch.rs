//! Many situations, with a column for each keyword of `advise`.

use hotdice::{AdviseOptions, SolvedGame};

use crate::{Failure, Result};

/// Situations whose values are wanted. Each column has an item for each of them.
#[derive(Debug, Default)]
pub struct Batch {
    /// The dice of each situation as they are typed, or none at all.
    pub rolls: Vec<String>,
    /// The same for the dice that are held.
    pub held: Vec<String>,
    /// The keywords that are numbers.
    pub columns: Vec<Column>,
}

/// One number of each situation.
#[derive(Debug)]
pub struct Column {
    /// The keyword of `advise` that it belongs to.
    pub keyword: String,
    /// The name of a counter or a box, or in a pair `mine` or `theirs`.
    pub part: String,
    /// A box that is open has NaN.
    pub numbers: Vec<f64>,
}

impl Batch {
    /// The value of one situation.
    pub fn value(&self, solved: &SolvedGame, row: usize) -> Result<f64> {
        let held = self.held.get(row).map(String::as_str).filter(|held| !held.is_empty());
        let roll = self.rolls.get(row).map_or("", String::as_str);
        Ok(solved.value_at(roll, &self.options(row)?.held(held))?)
    }

    fn options(&self, row: usize) -> Result<AdviseOptions> {
        let (mut options, mut scores, mut busts) = (AdviseOptions::default(), None, [0; 2]);
        let (mut counters, mut card) = (Vec::new(), Vec::new());
        for Column { keyword, part, numbers } in &self.columns {
            let number = numbers.get(row).copied().unwrap_or(f64::NAN);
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
        Ok(options.scores(scores.into_iter().flatten()).busts(busts).counters(counters).card(card))
    }
}
