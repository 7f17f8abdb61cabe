//! The situation that advice is asked for, as it is given.

use std::collections::BTreeMap;

use derive_setters::Setters;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::base::name_setters;

/// The options of [`advise`](crate::advise).
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct AdviseOptions {
    /// The turn total before this roll.
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", default_value_t = 0))]
    pub(super) total: i64,
    /// With no roll: should you bank the `total`, or throw so many dice?
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(super) left: Option<usize>,
    /// Play only to end the turn with this total or more; values are then chances of that.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub(super) target: Option<i64>,
    /// On a card, play only for this final score or more; values are then chances of that.
    #[serde(rename = "final")]
    #[cfg_attr(
        feature = "cli",
        arg(id = "final", long, value_name = "N", allow_negative_numbers = true)
    )]
    pub(super) final_score: Option<i64>,
    /// With re-rolls, play only for this box to fit; values are then chances of that.
    #[setters(skip)]
    #[serde(rename = "box")]
    #[cfg_attr(feature = "cli", arg(id = "box", long, value_name = "NAME"))]
    pub(super) of_box: Option<String>,
    /// Your banked score, and those of 1 to 7 opponents in the order in which they move after you;
    /// values are then chances to win, not points.
    #[setters(skip)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "MINE,THEIRS"))]
    #[cfg_attr(feature = "cli", arg(value_parser = typed::numbers::<i64>, allow_hyphen_values = true))]
    pub(super) scores: Option<ByPlayer<i64>>,
    /// Your busts in a row so far and then the opponents', under rules with a penalty.
    #[cfg_attr(feature = "cli", arg(long, value_name = "MINE,THEIRS", value_parser = typed::numbers::<usize>))]
    #[cfg_attr(feature = "cli", arg(default_value = "0", hide_default_value = true))]
    pub(super) busts: ByPlayer<usize>,
    /// With unlike dice: the place in the rule file of each die of the roll, from 1.
    #[serde(rename = "hand", deserialize_with = "places")]
    #[cfg_attr(feature = "cli", arg(id = "hand", long, value_name = "PLACES"))]
    pub(super) places: Vec<usize>,
    /// The re-rolls made so far in this turn; 0 is the first throw.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub(super) rerolls: usize,
    /// The repeats, such as extra yahtzees, for which the card has been paid.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub(super) repeats: usize,
    /// The same for each opponent's card, in the order of those (repeats).
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_delimiter = ','))]
    pub(super) their_repeats: Vec<usize>,
    /// Under piggybacking, with no roll: should you take over so many dice with the `total`?
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(super) offer: Option<usize>,
    /// Your seat from 1, under rules that finish the round. The default is the first, or the last if
    /// an opponent has reached the goal.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "scores"))]
    pub(super) seat: Option<usize>,
    /// A counter's value now, such as saves=1, or the opponent's, such as their_saves=0 (repeats).
    #[serde(rename = "counter", deserialize_with = "counters")]
    #[cfg_attr(feature = "cli", arg(id = "counter", long, value_name = "COUNTER=N"))]
    #[cfg_attr(feature = "cli", arg(value_parser = typed::counter, value_delimiter = ','))]
    pub(super) counters: Vec<(String, i64)>,
    /// The trigger whose `reroll`, `change` or `add` has led to this roll. Only later ones are asked.
    #[setters(skip)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TRIGGER"))]
    pub(super) after: Option<String>,
    /// Also give each value as an exact fraction, where it is one turn's and that has a last throw.
    #[cfg_attr(feature = "cli", arg(long))]
    pub(super) fractions: bool,
    #[setters(skip)]
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) held: Option<String>,
    /// Under `[card]`, the name of each box that is filled, with the points in it.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) card: Vec<(String, i64)>,
    /// The same for each opponent; values are then chances to win.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) their_cards: Vec<Vec<(String, i64)>>,
}

/// A list that is one value of its flag. Under its own name, clap would take it for a flag that repeats.
type ByPlayer<T> = Vec<T>;

impl AdviseOptions {
    /// Your banked score, and those of 1 to 7 opponents in the order in which they move after you.
    /// Values are then chances to win. With no scores, they are points.
    pub fn scores(self, scores: impl IntoIterator<Item = i64>) -> Self {
        Self { scores: Some(Vec::from_iter(scores)).filter(|scores| !scores.is_empty()), ..self }
    }

    /// The opponents' counts do not bear on points, and may be left out.
    pub(super) fn busts_of(&self, player: usize) -> usize {
        self.busts.get(player).copied().unwrap_or(0)
    }
}

name_setters!(AdviseOptions {
    /// The dice that have left the hand since it was last whole, typed as a roll is. Under
    /// `[reroll]`, those that were held for the last throw.
    held,
    /// The trigger whose `reroll`, `change` or `add` has led to this roll.
    after,
    /// With re-rolls, play only for this box to fit.
    of_box,
});

fn counters<'de, D: Deserializer<'de>>(given: D) -> Result<Vec<(String, i64)>, D::Error> {
    Ok(BTreeMap::deserialize(given)?.into_iter().collect())
}

/// Advice gives places with commas between them, and must be able to take them back.
fn places<'de, D: Deserializer<'de>>(given: D) -> Result<Vec<usize>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected the place of each die, such as [1, 4, 6]")]
    enum Places {
        One(usize),
        Text(String),
    }

    let mut places = Vec::new();
    for item in Vec::deserialize(given)? {
        match item {
            Places::One(place) => places.push(place),
            Places::Text(text) => {
                for place in text.split(',') {
                    places.push(place.trim().parse().map_err(Error::custom)?);
                }
            }
        }
    }
    Ok(places)
}

/// Values as they are typed after a flag.
#[cfg(feature = "cli")]
mod typed {
    use std::str::FromStr;

    pub fn numbers<T: FromStr>(text: &str) -> Result<Vec<T>, &'static str> {
        if text.split(',').skip(1).any(|digits| digits.len() == 3 && digits.starts_with('0')) {
            return Err("commas separate the players, so write 1000 and not 1,000");
        }
        let numbers = text.split(',').map(|number| number.trim().parse().ok());
        numbers.collect::<Option<_>>().ok_or("expected whole numbers with commas between")
    }

    pub fn counter(text: &str) -> Result<(String, i64), &'static str> {
        let counter =
            |(name, value): (&str, &str)| Some((name.trim().into(), value.trim().parse().ok()?));
        text.split_once('=')
            .and_then(counter)
            .ok_or("expected a counter and a whole number, such as saves=1")
    }
}
