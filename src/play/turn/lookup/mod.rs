//! The best turn as a file in which an app can look up its decisions, and decisions to test it on.
//!
//! `docs/strategy-file.md` is the contract of the format.

mod decisions;
mod general;
mod press;
mod reroll;

use itertools::Itertools;
use serde::Serialize;

use decisions::ListedDecision;

use super::best::{Turn, TurnKind};
use crate::base::{Context, Result};
use crate::dice::Roll;
use crate::rules::Rules;

/// Any change that a reader of a format would misread needs a new number.
const REGULAR_FORMAT: u32 = 1;
const GENERAL_FORMAT: u32 = 2;

#[derive(Clone, Serialize)]
pub(crate) struct StrategyFile {
    format: u32,
    name: String,
    expected_points: f64,
    #[serde(flatten)]
    lookup: TurnLookup,
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub decisions: Vec<TestCase>,
}

/// An entry of the file of decisions.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum TestCase {
    Regular(ListedDecision),
    General(general::ListedChoice),
}

#[derive(Clone, Serialize)]
#[serde(tag = "turn", rename_all = "lowercase")]
enum TurnLookup {
    Press(press::PressLookup),
    Reroll(reroll::RerollLookup),
    General(general::GeneralLookup),
}

impl Turn {
    /// A turn with no choices has no file.
    pub(crate) fn strategy_file(
        &self,
        rules: &Rules,
        context: &Context,
    ) -> Result<Option<StrategyFile>> {
        let regular = |lookup, decisions: Vec<ListedDecision>| {
            (REGULAR_FORMAT, lookup, decisions.into_iter().map(TestCase::Regular).collect())
        };
        let (format, lookup, decisions) = match &self.0 {
            TurnKind::OneThrow { .. } => return Ok(None),
            TurnKind::General(turn) => {
                let Some((lookup, choices)) = general::GeneralLookup::new(turn, context)? else {
                    return Ok(None);
                };
                let choices = choices.into_iter().map(TestCase::General).collect();
                (GENERAL_FORMAT, TurnLookup::General(lookup), choices)
            }
            TurnKind::Pressed(banking) => {
                let (lookup, decisions) = press::PressLookup::new(rules, banking, context)?;
                regular(TurnLookup::Press(lookup), decisions)
            }
            TurnKind::Rerolled { turn, .. } => {
                let (lookup, decisions) = reroll::RerollLookup::new(rules, turn)?;
                regular(TurnLookup::Reroll(lookup), decisions)
            }
        };
        let (name, expected_points) = (rules.name().into(), self.expected_points());
        Ok(Some(StrategyFile { format, name, expected_points, lookup, decisions }))
    }
}

/// Some dice as the key of a map: sorted as JavaScript sorts text, with spaces between.
fn key(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().sorted_by(|a, b| a.encode_utf16().cmp(b.encode_utf16())).join(" ")
}

fn roll_key(roll: &Roll) -> String {
    key(roll.names())
}

/// For each die of the hand, the number of its kind, from 1, given the places of each kind.
fn kinds<'a>(places: impl Iterator<Item = &'a [usize]>) -> Vec<usize> {
    let dice =
        places.zip(1..).flat_map(|(places, kind)| places.iter().map(move |place| (place, kind)));
    dice.sorted().map(|(_, kind)| kind).collect()
}
