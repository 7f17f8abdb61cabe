//! The report on the best hands.

use itertools::Itertools;
use serde_json::Value;

use crate::balance::loadout::{Loadout, Ranked};
use crate::dice::{Die, Face, Hand};
use crate::report::{Answer, Block, Json, Table, row};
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

pub(crate) fn answer(loadout: &Loadout, method: String) -> Answer<'_> {
    let exhaustive = loadout.dropped == 0 && loadout.shortlist.is_none();
    let table = || {
        let row = move |place: usize, it: &Ranked| {
            row![place + 1, it.value, it.mean, it.bust, exhaustive, it.dice.as_str()]
        };
        Table::of_items(TABLE, "rank,value,mean,bust,exhaustive,dice", &loadout.hands, row)
    };
    Answer {
        blocks: vec![Block::Sentences(method), Block::Table(table())],
        csv: table(),
        json: Json::Rows,
    }
}

/// A hand as `[[die]]` entries, to paste into a rule file or give to `game`.
pub(crate) fn as_toml(hand: &Hand) -> String {
    let face = |face: Face| face.pips().map_or("\"wild\"".into(), |pips| pips.to_string());
    // TOML's whole numbers end at 64 bits, but decimals are read exactly.
    let weight =
        |it: u128| if i64::try_from(it).is_ok() { it.to_string() } else { format!("{it}.0") };
    let entry = |(count, die): (usize, &Die)| {
        let name = Value::from(die.name.as_str());
        let faces = die.weights().iter().map(|it| face(it.0)).join(", ");
        let weights = die.weights().iter().map(|it| weight(it.1)).join(", ");
        format!(
            "[[die]]\nname = {name}\nfaces = [{faces}]\nweights = [{weights}]\ncount = {count}\n"
        )
    };
    hand.dice.iter().dedup_with_count().map(entry).join("\n")
}
