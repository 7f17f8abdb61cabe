//! What the terminal shows of a game.

use std::path::Path;

use hotdice::{Action, Computer, LegalAction, Match, Next, Situation};
use itertools::Itertools;

pub(super) const HELP: &str = "\
Type the letter of an action, or the action in words: `1 5 bank`, `keep 1, throw`, `hold 6 6`,
`full house` or `use fortune on 2 3`. When dice are asked for, type their faces, or press Enter to have
them thrown for you. You can also type `hint`, `undo` or `quit`.";

/// With more actions than this, holds are typed and not listed.
const MOST_LISTED: usize = 26;
const MOST_HINTS: usize = 5;

pub(super) fn opening(game: &Match, names: &[String], computers: &[Option<Computer>]) -> String {
    let goal = game.situation().goal.map(|goal| format!(" to {goal}")).unwrap_or_default();
    let is_a_race = !goal.is_empty();
    let strengths = names.iter().zip(computers).filter_map(|(name, computer)| {
        Some(match computer.as_ref()?.handicap() {
            Some(own) if is_a_race => format!(
                "{name} wins about {:.0}% of games against the best play.\n",
                100.0 * own.value
            ),
            Some(own) => format!("{name} scores about {:.1} on average.\n", own.value),
            None => format!("{name} plays {}.\n", computer.as_ref()?.strategy()),
        })
    });
    format!(
        "{}{goal}. Type `help` to see how to play.\n{}",
        game.rules().name(),
        strengths.format("")
    )
}

fn scores(situation: &Situation, names: &[String]) -> String {
    names.iter().zip(&situation.scores).map(|(name, score)| format!("{name} {score}")).join(", ")
}

/// The actions that get a letter.
fn listed(situation: &Situation) -> impl Iterator<Item = (char, &LegalAction)> {
    let are_many = situation.actions.len() > MOST_LISTED;
    ('a'..='z').zip(
        situation.actions.iter().filter(move |legal| !are_many || legal.action != Action::Reroll),
    )
}

pub(super) fn lettered(situation: &Situation, typed: &str) -> Option<usize> {
    listed(situation).find(|(letter, _)| typed.chars().eq([*letter])).map(|(_, legal)| legal.index)
}

fn outcome(legal: &LegalAction) -> String {
    let dice = legal.hand_names.clone().filter(|names| !names.is_empty());
    let dice = dice.unwrap_or_else(|| {
        format!("{} {}", legal.left, if legal.left == 1 { "die" } else { "dice" })
    });
    match legal.action {
        Action::Throw => format!("{} at stake, {dice} left", legal.total),
        Action::Reroll => format!("throws {dice}"),
        Action::Bank | Action::Score => legal.total.to_string(),
        _ => String::new(),
    }
}

pub(super) fn question(situation: &Situation, names: &[String]) -> String {
    let pairs = |pairs: Vec<String>| Some(pairs.join(", ")).filter(|text| !text.is_empty());
    let counters = situation.counters.get(situation.mover).into_iter().flatten();
    let card = situation.cards.get(situation.mover).into_iter().flatten();
    let facts = [
        Some(scores(situation, names)),
        situation.to_beat.map(|score| format!("Last turn: {score} is the score to beat")),
        situation.held.map(|dice| format!("Held: {dice}")),
        situation
            .busts
            .get(situation.mover)
            .filter(|busts| **busts > 0)
            .map(|busts| format!("Busts in a row: {busts}")),
        situation.rerolls_left.map(|left| format!("Re-rolls left: {left}")),
        pairs(counters.map(|(name, value)| format!("{name} = {value}")).collect()),
        pairs(card.map(|(name, points)| format!("{name} {points}")).collect())
            .map(|card| format!("Filled: {card}")),
    ];
    let mut lines = vec![format!("  {}.", facts.into_iter().flatten().join(". "))];
    if situation.next == Next::Dice {
        let bag =
            pairs(situation.bag.iter().map(|(kind, count)| format!("{count} {kind}")).collect());
        let kinds = pairs(situation.kinds.clone()).map(|kinds| format!(" In hand: {kinds}."));
        let bag = bag.map(|bag| format!(" In the bag: {bag}. Type each die as kind:face."));
        let (count, more) = (situation.left, kinds.into_iter().chain(bag).join(""));
        lines.push(format!(
            "  Throw {count} {}, and type what comes up.{more}",
            if count == 1 { "die" } else { "dice" }
        ));
    }
    let width =
        listed(situation).map(|(_, legal)| legal.to_string().chars().count()).max().unwrap_or(0);
    lines.extend(listed(situation).map(|(letter, legal)| {
        format!("  {letter}) {legal:width$}  {}", outcome(legal)).trim_end().into()
    }));
    let unlisted = situation
        .actions
        .iter()
        .rfind(|legal| !listed(situation).any(|(_, other)| other.index == legal.index));
    lines.extend(unlisted.map(|legal| format!("  Or type another action, such as `{legal}`.")));
    lines.join("\n")
}

pub(super) fn hint(
    situation: &Situation,
    (value, values): (f64, &[f64]),
    is_a_race: bool,
) -> String {
    let spell = |value: f64| {
        if is_a_race { format!("{:.2}%", 100.0 * value) } else { format!("{value:.2}") }
    };
    let what = match situation.scores.len() {
        _ if !is_a_race => "mean final score",
        2 => "chance to win",
        _ => "chance against the leader",
    };
    let best =
        situation.actions.iter().zip(values).sorted_by(|a, b| b.1.total_cmp(a.1)).take(MOST_HINTS);
    let lines = best.map(|(legal, value)| format!("\n  {:>8}  {legal}", spell(*value)));
    format!("  With the best play, your {what} is {}.{}", spell(value), lines.format(""))
}

pub(super) fn ending(game: &Match, names: &[String]) -> String {
    let result = match game.winner() {
        _ if names.len() == 1 => "The game is over".into(),
        Some(winner) => format!("{} wins", names[winner]),
        None => "It is a tie".into(),
    };
    format!("{result}: {}.\n", scores(&game.situation(), names))
}

pub(super) fn parting(file: Option<&Path>) -> String {
    match file {
        Some(file) => format!("The game is kept in {}. Go on with it by --resume.", file.display()),
        None => "The game was left unfinished.".into(),
    }
}
