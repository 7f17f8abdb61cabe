//! A card as a player has filled it so far, checked against the rules.

use itertools::Itertools;

use crate::base::words::{counted, grouped, listed, plain};
use crate::base::{Error, Result, message, option};
use crate::play::graph::CardGraph;
use crate::play::state::{Card, Entry};
use crate::rules::Rules;

/// More than this many of the points that a box can hold are given as a range.
const MOST_LISTED: usize = 12;

/// The state of the asker's card or of an opponent's, and all that it has scored.
pub(super) fn read_card(
    rules: &Rules,
    model: &CardGraph,
    (written, repeats): (&[(String, i64)], usize),
    is_own: bool,
) -> Result<(Card, i64)> {
    let (of_card, of_repeats) =
        if is_own { ("card", "repeats") } else { ("their_cards", "their_repeats") };
    let whose = if is_own { "the" } else { "the opponent's" };
    let (mut card, mut score) = model.boxes.start();
    let at_fault = |of_box: usize, problem: String| {
        Error::input(format!("{whose} box \"{}\" {problem}", rules.combo_name(of_box)))
            .in_option(of_card)
    };
    let entry = |(name, points): &(String, i64)| {
        let of_box = rules.find_combo(name).map_err(|error| {
            if plain(name).contains("bonus") {
                error.help("a bonus follows from the boxes, so leave it out")
            } else {
                error
            }
        });
        let of_box = of_box.map_err(|error| error.in_option(of_card))?;
        Ok(Entry { of_box, points: *points, is_repeat: false })
    };
    let entries: Vec<_> = written.iter().map(entry).try_collect()?;
    for &entry @ Entry { of_box, points, .. } in &entries {
        if card.filled.has(of_box) {
            return Err(at_fault(of_box, "is given twice".into()));
        }
        // Only a repeat can be a joker, and it needs its own box filled before.
        let repeat = model.boxes.rules.repeat.filter(|repeat| repeat.of_box != of_box);
        let may_repeat =
            repeat.is_some_and(|repeat| entries.iter().any(|other| other.of_box == repeat.of_box));
        let possible = model.entries[model.entries_of[of_box].clone()].iter();
        let possible =
            possible.filter(|entry| may_repeat || !entry.is_repeat).map(|entry| entry.points);
        let possible = possible.dedup().collect_vec();
        if !possible.contains(&points) {
            let problem =
                format!("cannot hold {}; it can hold {}", grouped(points), in_words(&possible));
            let error = at_fault(of_box, problem);
            let is_of_repeat =
                model.boxes.paid_repeat().is_some_and(|repeat| repeat.of_box == of_box);
            let advice = message!["give the repeats that were paid with ", option(of_repeats)];
            return Err(if is_of_repeat { error.help(advice) } else { error });
        }
        let (after, paid) = model.boxes.write(card, entry);
        (card, score) = (after, score + paid);
    }
    if !model.boxes.can_be(card.filled) {
        let first = model.boxes.open(card.filled).next().unwrap_or(0);
        return Err(at_fault(
            first,
            "is open, but boxes are filled in order and a later one is not".into(),
        ));
    }
    if is_own && entries.len() == model.boxes.count {
        let problem = format!("every box is filled, and the game is over with {}", grouped(score));
        return Err(Error::input(problem).in_option(of_card));
    }
    if repeats > 0 && model.boxes.paid_repeat().is_none() {
        return Err(Error::input(message![option(of_repeats), " needs a card whose repeat pays"]));
    }
    let most = if card.filled.repeats_pay { entries.len() - 1 } else { 0 };
    if repeats > most {
        let problem =
            format!(" is {repeats}, but this card can have been paid {}", counted(most, "repeat"));
        return Err(Error::input(message![option(of_repeats), problem, " at most"]));
    }
    let paid = model.boxes.paid_repeat().map_or(0, |repeat| repeat.points * repeats as i64);
    Ok((card, score + paid))
}

fn in_words(points: &[i64]) -> String {
    match points {
        [0, least, .., most] if points.len() > MOST_LISTED => {
            format!("0, and scores from {} to {}", grouped(least), grouped(most))
        }
        [least, .., most] if points.len() > MOST_LISTED => {
            format!("scores from {} to {}", grouped(least), grouped(most))
        }
        _ => listed(points.iter().map(grouped)),
    }
}
