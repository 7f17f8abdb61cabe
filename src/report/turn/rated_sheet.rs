//! The parts of a cheat sheet for rules with counters, triggers or a bag.

use itertools::Itertools;
use maud::{Markup, html};

use crate::base::words::{capitalized, counted, grouped, listed, shortened};
use crate::play::turn::{RatedSheet, SheetCondition, SheetRating};
use crate::report::plain_words::Wording;
use crate::report::triggers::{deed, when};
use crate::rules::{Deed, HotDice, Moment, Rules, Trigger};

/// One page has room for so many triggers.
const MOST_TRIGGERS: usize = 16;

pub(super) fn counters_and_triggers(rules: &Rules) -> Markup {
    let is_read = |place: &usize| rules.combos().iter().any(|combo| combo.counters.contains(place));
    let shown =
        (0..rules.counters.len()).filter(|place| rules.changing.contains(place) || is_read(place));
    let counters = shown.map(|place| &rules.counters[place]).collect_vec();
    let alike = counters.chunk_by(|a, b| {
        (a.starts[0], a.most, a.lasts_the_game) == (b.starts[0], b.most, b.lasts_the_game)
    });
    html! {
        @if !counters.is_empty() || !rules.triggers.is_empty() {
            section {
                h2 { @if counters.is_empty() { "Triggers" } @else { "Counters and triggers" } }
                p {
                    @for alike in alike {
                        @let (first, verb) = (alike[0], if alike.len() == 1 { "s" } else { "" });
                        (capitalized(&listed(alike.iter().map(|counter| counter.name.replace('_', " ")))))
                        " start" (verb) @if first.lasts_the_game { " the game" } @else { " each turn" }
                        " at " (grouped(first.starts[0]))
                        @if alike.iter().any(|counter| !counter.starts.iter().all_equal()) { " for the first player" }
                        ", and stay" (verb) " between 0 and " (grouped(first.most)) ". "
                    }
                    @if rules.distinct_triggers().count() > 1 { "Triggers are asked in this order." }
                }
                table.prices.triggers {
                    @for trigger in rules.distinct_triggers().take(MOST_TRIGGERS) {
                        tr {
                            th scope="row" { bdi { (shortened(trigger.name(), 60)) } }
                            td { (shortened(&trigger_in_words(rules, trigger), 400)) }
                        }
                    }
                }
                @if let left_out @ 1.. = rules.distinct_triggers().count().saturating_sub(MOST_TRIGGERS) {
                    p { "There is no room here for " (counted(left_out, "other trigger")) "." }
                }
            }
        }
    }
}

fn trigger_in_words(rules: &Rules, trigger: &Trigger) -> String {
    let (words, written) = (Wording { rules, combo: None }, &trigger.written);
    let mut text = capitalized(&when(trigger));
    if !written.patterns.is_empty() {
        text += &format!(", with {}", words.patterns(&written.patterns, written.distinct));
    }
    if let Some(condition) = &written.condition {
        text += &format!(", if {}", words.say(condition));
    }
    let sets = written.assignments.iter().map(|set| words.assignment(&set.target, &set.value));
    let effects = sets.chain(deed(rules, trigger)).join("; ");
    format!("{text}: {}.", if effects.is_empty() { "nothing happens" } else { &effects })
}

pub(super) fn when_to_bank(rules: &Rules, sheet: &RatedSheet) -> Markup {
    let can_fail = rules.triggers_on(Moment::Bank).any(|trigger| trigger.deed.is_some());
    html! {
        @if sheet.may_bank {
            section {
                h2 { "When to bank" }
                @if sheet.bank_when.is_empty() { p { "Throw on whenever you may." } } @else {
                    p {
                        @if sheet.bank_when.iter().all(Vec::is_empty) { "Bank whenever you may" } @else {
                            "If you may bank, look at the throw that you would make. Bank if any \
                             one of these lines is true, and otherwise throw on"
                        }
                        @if can_fail { ". Never choose a bank that would be a bust" } "."
                    }
                    ul.banks { @for rule in sheet.bank_when.iter().filter(|rule| !rule.is_empty()) { li { (conditions(rule)) } } }
                }
            }
        }
    }
}

pub(super) fn what_to_choose(rules: &Rules, sheet: &RatedSheet) -> Markup {
    let is_optional = rules.triggers.iter().any(Trigger::is_optional);
    let choices = [
        (rules.turn.is_some(), "which dice to keep"),
        (rules.reroll.is_some(), "which dice to throw again"),
        (is_optional, "which triggers to use"),
        (sheet.may_bank, "whether to bank, as above"),
    ];
    let picks = |trigger: &Trigger| {
        matches!(trigger.deed, Some(Deed::Reroll(_) | Deed::Change(_) | Deed::ChangeBy(())))
    };
    let has_picks = rules.reroll.is_some() || rules.triggers.iter().any(picks);
    let ties = [
        (is_optional, "pass over a trigger"),
        (rules.reroll.is_some(), "let the roll stand"),
        (has_picks, "pick up the lowest dice first"),
        (rules.turn.is_some(), "keep the most points, then the most dice"),
    ];
    let those = |all: &[(bool, &str)]| {
        all.iter().filter(|(applies, _)| *applies).map(|(_, words)| words).join("; ")
    };
    let (choices, ties) = (those(&choices), those(&ties));
    html! {
        @if sheet.may_choose {
            section {
                h2 { "What to choose" }
                p {
                    "Think through each way to play up to your next throw or the end of your turn"
                    @if !choices.is_empty() { ": " (choices) }
                    ". Take the way that rates highest. "
                    b {
                        "One that ends the turn rates "
                        @if sheet.end_rating > 1 { (grouped(sheet.end_rating)) " times " }
                        "the points that it scores"
                    }
                    ", and a bust rates 0. One that leads to a throw rates "
                    @if sheet.throw_ratings.is_empty() { "0." } @else {
                        "the sum of these lines, as things would stand just before that throw."
                    }
                }
                ul.ratings { @for line in &sheet.throw_ratings { li { (rating(line)) } } }
                @if !ties.is_empty() { p { "Where ways tie, at each step in turn: " (ties) "." } }
            }
        }
    }
}

/// What the words of the lines mean, and what the figures take for granted.
pub(super) fn notes(rules: &Rules, sheet: &RatedSheet) -> Markup {
    let ratings = sheet.throw_ratings.iter();
    let tested = ratings.clone().flat_map(|line| &line.when).map(|condition| &condition.of);
    let banking = sheet.bank_when.iter().flatten().map(|condition| &condition.of);
    let named = tested.chain(banking).chain(ratings.flat_map(|line| &line.times)).join(" ");
    html! {
        p.note {
            @if named.contains("left lying") {
                "Dice left lying stay on the table while others are thrown, and are not yet set \
                 aside. Their points are what they would score as a roll of their own. "
            }
            @if rules.has_a_bag() {
                "Count the dice before you draw. If the bag would run short, first move its dice \
                 to the table and put back those that you kept. "
            } @else if rules.turn.is_some_and(|turn| turn.hot_dice != HotDice::Never) && named.contains("held") {
                "When you would throw the whole hand afresh, no dice are held. "
            }
            @if rules.changing.iter().any(|place| rules.counters[*place].lasts_the_game) {
                "This sheet starts from the first player's counters, and saves none for later turns. "
            }
            @if rules.triggers_on(Moment::End).next().is_some() {
                "Its figures leave out what happens when a turn is scored. "
            }
            @if rules.card.is_some() { "It goes for the most points in one turn, with every box open." }
        }
    }
}

fn number(value: i64) -> String {
    grouped(value).replace('-', "−")
}

fn rating(line: &SheetRating) -> Markup {
    html! {
        b { @if line.add > 0 { "+" } (number(line.add)) } " "
        span {
            @if let Some(name) = &line.times { "× " bdi { (shortened(name, 80)) } }
            @if !line.when.is_empty() {
                @if line.times.is_some() { ", " }
                "if " (conditions(&line.when))
            } @else if line.times.is_none() { "for any throw" }
        }
    }
}

fn conditions(all: &[SheetCondition]) -> Markup {
    let bounds = |condition: &SheetCondition| match (condition.at_least, condition.at_most) {
        (Some(least), Some(most)) if least == most => number(least),
        (Some(least), Some(most)) => format!("{} to {}", number(least), number(most)),
        (Some(least), None) => format!("{} or more", number(least)),
        (None, most) => format!("{} or less", number(most.unwrap_or(0))),
    };
    html! {
        @for (place, condition) in all.iter().enumerate() {
            @if place > 0 { ", and " }
            bdi { (shortened(&condition.of, 80)) } ": " b { (bounds(condition)) }
        }
    }
}
