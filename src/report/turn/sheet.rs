//! The cheat sheet, as one page to print.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use super::held_sheet::by_held;
use super::prices::price_list;
use super::rated_sheet::{counters_and_triggers, notes, what_to_choose, when_to_bank};
use crate::base::words::{counted, from_to, grouped, listed, one_in, percent, rounded, shortened};
use crate::dice::{Die, Face};
use crate::play::turn::{Banking, BoxRatings, CheatSheet, PressSheet, RerollSheet, SheetPlay};
use crate::questions::TurnResult;
use crate::report::page;
use crate::report::page::draw_roll;
use crate::report::rules::{faces_in_words, play_in_words};
use crate::rules::{FinalRound, Holding, Keeping, Move, Rules};

/// A longer list of what to keep is no help at the table.
const MOST_PREFERENCES: usize = 8;
const MOST_COLUMNS: usize = 10;
/// With more than these, the type is smaller.
const FEW_COMBINATIONS: usize = 9;
const FEW_DICE: usize = 6;

pub(super) fn html(turn: &TurnResult, sheet: &CheatSheet) -> String {
    let (rules, title) = (&turn.rules, shortened(turn.rules.name(), 60));
    let play = match (&sheet.play, &turn.banking) {
        (SheetPlay::Pressed(play), Some(banking)) => pressing(rules, banking, play),
        (SheetPlay::ByHeld(play), _) => html! { (by_held(rules, play)) (in_a_game(rules)) },
        (SheetPlay::Rerolled(play), _) => rerolling(turn, play),
        (SheetPlay::Rated(play), _) => html! {
            (when_to_bank(rules, play)) (what_to_choose(rules, play))
            @if play.may_bank { (in_a_game(rules)) }
            (notes(rules, play))
        },
        _ => html! {},
    };
    let is_regular = !matches!(sheet.play, SheetPlay::Rated(_));
    let body = html! {
        div.sheet.dense[rules.combos().len() > FEW_COMBINATIONS || rules.dice() > FEW_DICE] {
            header {
                h1 { (title) }
                p { (shortened(&play_in_words(rules), 900)) (special_dice(rules)) }
            }
            main {
                section { h2 { "Scoring" } (price_list(rules, &turn.combinations)) }
                (counters_and_triggers(rules))
                (play)
                @if is_regular { (boxes(rules, &sheet.boxes)) }
            }
            footer { (worth(turn, sheet)) }
        }
        script type="module" { (PreEscaped(include_str!("sheet.js"))) }
    };
    page::document(
        &format!("{title} cheat sheet"),
        rules.has_pips(),
        include_str!("sheet.css"),
        &body,
    )
}

fn special_dice(rules: &Rules) -> String {
    let describe = |(count, die): (usize, &Die)| {
        format!("{count} × {} ({})", shortened(&die.name, 30), faces_in_words(rules, die))
    };
    let dice = rules.hand.all().iter().dedup_with_count().map(describe);
    let dice = (!rules.file.dice.is_empty())
        .then(|| shortened(&format!(" The dice are {}.", listed(dice)), 700));
    dice.unwrap_or_default()
        + if rules.wilds > 0 { " A wild, w, stands for the face that pays best." } else { "" }
}

fn worth(turn: &TurnResult, sheet: &CheatSheet) -> Markup {
    let rules = turn.rules.turn;
    let opened = rules.is_some_and(|turn| turn.has_opening()).then_some(", once you have opened");
    let net = rules.is_some_and(|turn| turn.penalty.is_some()).then_some(" and net of penalties");
    let ignored = if turn.rules.card.is_some() { "the rest of the card" } else { "the scores" };
    html! {
        b { "Playing by this sheet scores " (rounded(sheet.expected_points)) " points a turn" }
        " on average" (net.unwrap_or_default()) (opened.unwrap_or_default())
        ". The best play scores " (rounded(turn.expected_points))
        ", so the sheet costs " (turn.loss(sheet.cost))
        ". Both figures are worked out exactly by hotdice, and take no account of " (ignored) "."
    }
}

fn pressing(rules: &Rules, banking: &Banking, sheet: &PressSheet) -> Markup {
    let must_keep_most =
        rules.turn.is_some_and(|turn| turn.keep == Keeping::All) || rules.dice() == 1;
    let is_barred =
        banking.turn.can_force_a_throw() || rules.turn.is_some_and(|turn| turn.min_bank > 0);
    let has_ranges =
        banking.bust_odds().iter().any(|(_, [low, high])| percent(*low) != percent(*high));
    html! {
        section {
            h2 { "What to keep" }
            @if must_keep_most { p { "Keep all that scores." } }
            @else { (keep_rules(rules, sheet)) }
        }
        section {
            h2 { "When to bank" }
            p {
                @if must_keep_most {
                    "Bank once your turn total reaches the figure for the dice that you would throw"
                } @else {
                    "Find the figure for the dice that this keep leaves to throw. If the most that \
                     the roll can score would bring your turn total to it, take that and bank"
                }
                @if is_barred { ", where the rules let you" }
                ". Otherwise throw on."
            }
            (bank_table(rules, banking, sheet))
            @if has_ranges {
                p { "Where the odds have a range, they depend on which dice are left or set aside." }
            }
            (in_a_game(rules))
        }
    }
}

/// Where the scores overrule the sheet.
fn in_a_game(rules: &Rules) -> Markup {
    html! {
        p {
            @if let Some(turn) = rules.turn.filter(|turn| turn.has_opening()) {
                b { "Until you have opened, never bank less than " (grouped(turn.opening)) "." } " "
            }
            @match rules.game.map(|game| game.final_round) {
                Some(FinalRound::Nobody) => "In a game, also bank when that wins.",
                Some(_) => "In a game, also bank when that wins, and in a last turn throw until \
                            you lead.",
                None => {}
            }
        }
    }
}

fn boxes(rules: &Rules, boxes: &[BoxRatings]) -> Markup {
    /// A box's ratings are its points less one figure, if that is right to within this.
    const ROUNDING: f64 = 0.05;
    const MOST_RATINGS: usize = 7;
    let signed = |rating: f64| format!("{:+}", rating.round() + 0.0).replace('-', "−");
    let words = |ratings: &BoxRatings| {
        let offsets = ratings.iter().map(|(points, rating)| rating - *points as f64);
        match offsets.minmax().into_option() {
            Some((least, most)) if most - least < ROUNDING => {
                format!("its points {}", signed(least))
            }
            _ => {
                let some = ratings.iter().step_by(ratings.len().div_ceil(MOST_RATINGS).max(1));
                some.map(|(points, rating)| format!("{points}:\u{a0}{}", signed(*rating)))
                    .join(", ")
            }
        }
    };
    html! {
        @if rules.card.is_some() {
            section {
                h2 { "Which box to fill" }
                @if boxes.is_empty() {
                    p { "This card is too large to rate its boxes here." }
                } @else {
                    p {
                        "Fill the open box that rates highest for the points that it would get. A \
                         rating is what that adds to the mean final score on an empty card, so it \
                         is only a guide once the card fills up."
                    }
                    ul.boxes {
                        @for (place, ratings) in boxes.iter().enumerate() {
                            li { b { bdi { (shortened(rules.combo_name(place), 30)) } } " " (words(ratings)) }
                        }
                    }
                }
            }
        }
    }
}

fn keep_rules(rules: &Rules, sheet: &PressSheet) -> Markup {
    let weighs_dice = sheet.die_cost > 0 && sheet.keep_most_up_to < rules.dice();
    let first_choices = preferences(rules, sheet.die_cost);
    html! {
        ol {
            li { "If you can use up every die, do so for the most points." }
            @if !weighs_dice {
                li { "Otherwise keep the most points and, of equal keeps, the one with most dice." }
            } @else {
                @if sheet.keep_most_up_to > 1 {
                    li {
                        "From a throw of " (counted(sheet.keep_most_up_to, "die"))
                        " or fewer, keep the most points."
                    }
                }
                li {
                    "Otherwise save dice. "
                    @match &first_choices {
                        Some(moves) => {
                            "Keep only what pays " (grouped(sheet.die_cost)) " a die or more. \
                             If nothing does, keep just the first of these that you have: "
                            span.list { @for fit in moves { (draw_roll(&fit.dice)) " " } }
                        }
                        None => {
                            "Count each die that you set aside as costing "
                            (grouped(sheet.die_cost))
                            ", and take the keep that comes out best. If two tie, take more points."
                        }
                    }
                }
            }
        }
    }
}

/// The combinations that do not pay for their dice, least loss first. Where nothing pays, the best
/// keep is one of them alone. It is `None` if no short list can stand for the arithmetic.
fn preferences(rules: &Rules, die_cost: i64) -> Option<Vec<&Move>> {
    let is_plain = rules.moves.with_held.is_empty()
        && !rules.moves.depend_on_thrown()
        && rules.lock.is_empty()
        && rules.moves.scoring.iter().all(|fit| fit.dice.count(Face::WILD) == 0);
    let loss = |fit: &Move| die_cost.saturating_mul(fit.dice.len() as i64) - fit.points;
    // One that takes the whole hand falls under the rule before.
    let losing =
        rules.moves.scoring.iter().filter(|fit| loss(fit) > 0 && fit.dice.len() < rules.dice());
    let paying = rules.moves.scoring.iter().filter(|fit| loss(fit) <= 0);
    let mut list: Vec<&Move> = Vec::new();
    for fit in losing.sorted_by_key(|fit| (loss(fit), -fit.points)) {
        // Dice that hold a better keep never come first.
        if paying
            .clone()
            .chain(list.iter().copied())
            .all(|part| fit.dice.without(&part.dice).is_none())
        {
            list.push(fit);
        }
        if !is_plain || list.len() > MOST_PREFERENCES {
            return None;
        }
    }
    Some(list).filter(|list| !list.is_empty())
}

fn bank_table(rules: &Rules, banking: &Banking, sheet: &PressSheet) -> Markup {
    let (odds, least) = (banking.bust_odds(), rules.turn.map_or(0, |turn| turn.min_bank));
    let total = |list: &[Option<i64>], left: usize, least: i64| match list[left - 1] {
        Some(0) => "always".into(),
        total => total.map_or("never".into(), |total| grouped(total.max(least))),
    };
    let due = rules
        .turn
        .and_then(|turn| turn.penalty)
        .map(|penalty| format!("After {} in a row", counted(penalty.busts - 1, "bust")));
    let labels = ["Bank from".to_string()].into_iter().chain(due);
    let rows = labels.zip(&sheet.bank_from).map(|(label, list)| (label, list, least));
    let opening = rules.turn.filter(|turn| turn.has_opening()).map(|turn| turn.opening);
    let rows =
        rows.chain(opening.map(|least| ("Before you open".into(), &sheet.bank_from[0], least)));
    html! {
        @for odds in odds.chunks(odds.len().div_ceil(odds.len().div_ceil(MOST_COLUMNS))) {
            // On a phone it scrolls sideways, which a keyboard can do only with the focus on it.
            table.figures tabindex="0" {
                tr {
                    th scope="row" { "Dice to throw" }
                    @for (left, _) in odds { th scope="col" { (left) } }
                }
                @for (label, list, least) in rows.clone() {
                    tr {
                        th scope="row" { (label) }
                        @for (left, _) in odds { td { b { (total(list, *left, least)) } } }
                    }
                }
                tr {
                    th scope="row" { (shortened(&rules.file.bust, 20)) " odds" }
                    @for (_, [low, high]) in odds {
                        td {
                            @match [low, high].map(|chance| percent(*chance)) {
                                [least, most] if least == most => {
                                    (least) small { (one_in(*low)) }
                                }
                                [least, most] => { (least) small { "to " (most) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn rerolling(turn: &TurnResult, sheet: &RerollSheet) -> Markup {
    let hold = turn.rules.reroll.map_or(Holding::Free, |reroll| reroll.hold);
    let runs = sheet.stop_from.iter().zip(1..).chunk_by(|(from, _)| **from);
    let mut stops = runs.into_iter().filter_map(|(from, throws)| {
        let (first, last) = throws.map(|(_, throw)| throw).minmax().into_option()?;
        let throws =
            if last == first + 1 { format!("{first} or {last}") } else { from_to(first, last) };
        Some(format!("{} or more after throw {throws}", grouped(from?)))
    });
    let stops = stops.join(", or ");
    html! {
        @if !sheet.stop_from.is_empty() {
            section {
                h2 { "What to hold" }
                p {
                    @if turn.rules.card.is_some() {
                        "This goes for the most points in one turn, with every box open. "
                    }
                    @if !stops.is_empty() { "Stop if the roll scores " (stops) ". " }
                    @if sheet.holds.is_empty() { "In any other case, " } @else {
                        "To go on, hold the first of these that you have"
                        @if hold != Holding::Free { " among the dice just thrown" }
                        ", and throw the rest. If that is every die, stop. With none of them, "
                    }
                    @if hold == Holding::OneMore { "stop." } @else { "throw all that you may." }
                }
                ol.holds { @for faces in &sheet.holds { li { (draw_roll(faces)) } } }
            }
        }
        p {
            "Each percentage above is the chance of that combination for a player who wants \
             nothing else in the turn. Playing by this sheet, "
            @match turn.cheat_sheet.as_ref().map(|sheet| sheet.bust).filter(|bust| *bust > 0.0) {
                Some(bust) => { "nothing fits the last roll " (percent(bust)) " of the time." }
                None => "something always fits the last roll.",
            }
        }
    }
}
