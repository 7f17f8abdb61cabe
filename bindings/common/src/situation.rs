//! The keywords that give dice, and the situation in which they were thrown.

use hotdice::{AdviseOptions, Rules};
use itertools::Itertools;
use serde_json::{Map, Value};

use crate::loose::{read, read_loosely};
use crate::{Failure, Keywords, Result};

impl Keywords {
    /// Dice as the library reads them, from text or from a list of faces.
    pub(crate) fn roll(&mut self, name: &'static str, rules: &Rules) -> Result<Option<String>> {
        self.take(name)?.map(|dice| typed_dice(name, dice, rules)).transpose()
    }

    /// The roll and the options of `advise`.
    pub(crate) fn situation(&mut self, rules: &Rules) -> Result<(String, AdviseOptions)> {
        let (roll, held) = (self.roll("roll", rules)?, self.roll("held", rules)?);
        let card = entries("card", self.or_default("card")?)?;
        let others = match self.take("their_card")? {
            Some(Value::Array(cards)) => cards,
            one => Vec::from_iter(one),
        };
        let others =
            others.into_iter().map(|card| entries("their_card", read("their_card", card)?));
        let others: Vec<_> = others.try_collect()?;
        let options =
            self.options::<AdviseOptions>()?.held(held.as_deref()).card(card).their_cards(others);
        self.check_need("seat", "scores")?;
        Ok((roll.unwrap_or_default(), options))
    }
}

fn entries(keyword: &'static str, card: Map<String, Value>) -> Result<Vec<(String, i64)>> {
    card.into_iter().map(|(name, points)| Ok((name, read(keyword, points)?))).collect()
}

/// The dice for [`Match::roll`](hotdice::Match::roll), from the JSON of a text or a list of faces.
pub fn dice_from_json(json: &str, rules: &Rules) -> Result<String> {
    let dice = serde_json::from_str(json).map_err(|cause| Failure::of("roll", cause))?;
    typed_dice("roll", dice, rules)
}

fn typed_dice(keyword: &str, dice: Value, rules: &Rules) -> Result<String> {
    let Value::Array(faces) = dice else { return read_loosely(keyword, dice) };
    let faces: Vec<String> =
        faces.into_iter().map(|face| read_loosely(keyword, face)).try_collect()?;
    // Typed, the kind in `lucky die:5` would be read as two words.
    let joined = |face: String| if face.contains(':') { face.replace(' ', "-") } else { face };
    let faces = faces.into_iter().map(joined).collect_vec();
    // Typed, `12` would be read as two dice.
    match faces.iter().find(|face| rules.roll(face).is_ok_and(|dice| dice.len() != 1)) {
        Some(face) => Err(Failure::of(keyword, format!("no die has the face `{face}`"))),
        None => Ok(faces.join(" ")),
    }
}
