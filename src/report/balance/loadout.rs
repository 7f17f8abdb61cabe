//! The report on the best hands.

use itertools::Itertools;
use serde_json::Value;

use crate::balance::loadout::Loadout;
use crate::dice::{Die, Hand};
use crate::report::{Answer, Block, Table, row};
use crate::rules::Rules;
use crate::words::{counted, grouped};

pub(crate) const TABLE: &str = "loadout";

/// Says what was ranked and, if not every hand was, how the shortlist was chosen.
pub(crate) fn method(rules: &Rules, loadout: &Loadout, by_turn: bool) -> String {
    let measure = match (by_turn, rules.turn) {
        (true, Some(_)) => "best turn",
        (true, None) => "mean throw, as these rules have no [turn]",
        (false, _) => "mean throw",
    };
    let hands = format!(
        "{} of {} of dice",
        counted(loadout.possible, "hand"),
        counted(loadout.kinds, "kind")
    );
    if loadout.dropped == 0 && loadout.shortlist.is_none() {
        if loadout.possible == 1 {
            return format!("The dice make only one hand. Its value is its {measure}.");
        }
        return format!("All {hands} were ranked by {measure}.");
    }
    let mut text = format!(
        "A shortlist was ranked by {measure}, not all {hands}, so a better hand may exist."
    );
    if loadout.dropped > 0 {
        text += &format!(
            " It leaves out the {} of which a whole hand would throw least.",
            counted(loadout.dropped, "kind")
        );
    }
    if let Some((from_throw, all)) = loadout.shortlist {
        text += &format!(
            " It holds the {} with the best mean throw, and {} more found by swapping one die \
             of the best hand until no swap helped. --shortlist widens it.",
            counted(from_throw, "hand"),
            grouped(all - from_throw),
        );
    }
    text
}

pub(crate) fn answer(loadout: &Loadout, method: String) -> Answer<'static> {
    let exhaustive = loadout.dropped == 0 && loadout.shortlist.is_none();
    let table = || {
        let rows = loadout.hands.iter().zip(1_usize..).map(|(it, rank)| {
            row![
                rank,
                it.value,
                &it.mean,
                &it.bust,
                exhaustive,
                it.rules.hand.names(it.rules.dice())
            ]
        });
        Table::new(TABLE, "rank,value,mean,bust,exhaustive,dice", rows)
    };
    Answer {
        blocks: vec![Block::Sentences(method), Block::Table(table())],
        json: table().to_json(),
        csv: table(),
    }
}

/// A hand as `[[die]]` entries, to paste into a rule file or give to `game`.
pub(crate) fn as_toml(hand: &Hand) -> String {
    let entry =
        |(count, die): (usize, &Die)| {
            let faces = die
                .weights()
                .iter()
                .map(|(face, _)| face.pips().map_or("\"wild\"".into(), |pips| pips.to_string()))
                .join(", ");
            // TOML's whole numbers end at 64 bits, but decimals are read exactly.
            let weights =
                die.weights()
                    .iter()
                    .map(|(_, it)| {
                        if i64::try_from(*it).is_ok() { it.to_string() } else { format!("{it}.0") }
                    })
                    .join(", ");
            format!(
                "[[die]]\nname = {}\nfaces = [{faces}]\nweights = [{weights}]\ncount = {count}\n",
                Value::from(die.name.as_str())
            )
        };
    hand.dice.iter().dedup_with_count().map(entry).join("\n")
}
