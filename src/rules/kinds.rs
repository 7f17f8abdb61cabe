//! Dice that are typed with their kinds, such as `green:brain`.

use super::Rules;
use crate::base::words::{plain_with_digits, unknown};
use crate::base::{Error, Result};
use crate::dice::{Die, Roll, parse_roll};

/// The faces, and the place of each die from 1 if they have kinds. A kind is the name of a die in the
/// rule file, or its place there. No die gets a place that is `taken`.
pub(crate) fn parse_with_kinds(
    text: &str,
    rules: &Rules,
    taken: &[usize],
) -> Result<(Roll, Vec<usize>)> {
    if !text.contains(':') || rules.file.dice.is_empty() {
        return Ok((parse_roll(text, rules.hand.faces)?, Vec::new()));
    }
    let (all, mut faces, mut places) = (rules.hand.all(), Vec::new(), Vec::new());
    for typed in text.split([' ', ',']).filter(|typed| !typed.is_empty()) {
        let Some((kind, face)) = typed.rsplit_once(':').filter(|(_, face)| !face.is_empty()) else {
            let example = format!("{}:{typed}", all[0].name.replace(' ', "-"));
            return Err(Error::input(format!(
                "give every die its kind, as in {example}, or give none"
            )));
        };
        // A name as it is written goes before one that is only spelled alike.
        let is_exact = |die: &Die| die.name.replace(' ', "-") == kind;
        let is_alike = |die: &Die| {
            !plain_with_digits(kind).is_empty()
                && plain_with_digits(&die.name) == plain_with_digits(kind)
        };
        let is_named: &dyn Fn(&Die) -> bool =
            if all.iter().any(is_exact) { &is_exact } else { &is_alike };
        let by_name = all.iter().any(is_named);
        let is_meant = |place: &usize| {
            if by_name { is_named(&all[place - 1]) } else { kind.parse() == Ok(*place) }
        };
        let mut meant = (1..=all.len()).filter(is_meant).peekable();
        if meant.peek().is_none() {
            let names = all
                .iter()
                .map(|die| die.name.replace(' ', "-"))
                .collect::<std::collections::BTreeSet<_>>();
            return Err(Error::input(unknown("die", kind, names.iter().map(String::as_str))));
        }
        let free = meant.find(|place| !taken.contains(place) && !places.contains(place));
        places.push(free.ok_or_else(|| {
            Error::input(format!("there are not so many dice of the kind `{kind}`"))
        })?);
        faces.push(face);
    }
    let roll = parse_roll(&faces.join(" "), rules.hand.faces)?;
    if roll.len() == places.len() {
        Ok((roll, places))
    } else {
        Err(Error::input("a kind goes with one face"))
    }
}
