//! What each combination pays, briefly enough for a cheat sheet.

use std::cmp::Reverse;

use itertools::Itertools;
use maud::{Markup, html};

use crate::base::words::{counted, from_to, grouped, percent, shortened};
use crate::dice::Face;
use crate::play::solve::CombinationChances;
use crate::report::page::draw_roll;
use crate::report::plain_words::Wording;
use crate::report::rules::{effect, possible_moves};
use crate::rules::{Combo, Move, Rules};

/// One page has room for so many combinations, and for so many dice in all their prices.
const MOST_ROWS: usize = 30;
const MOST_DICE: usize = 400;
/// A sum is said in words, unless its prices take no more dice than this.
const FEW_DICE: usize = 30;

/// Dice that stand for some moves, and what those pay.
struct Price<'a>(&'a [&'a Move]);

/// `chances` are those of a turn of re-rolls, or none.
pub(super) fn price_list(rules: &Rules, chances: &[CombinationChances]) -> Markup {
    let natural = paid_moves(rules).into_iter().filter(|fit| fit.dice.count(Face::WILD) == 0);
    let natural = natural.sorted_by_key(|fit| (fit.combo, fit.dice)).collect_vec();
    let (by_combo, mut room) = (natural.chunk_by(|a, b| a.combo == b.combo), MOST_DICE);
    let rows = by_combo.clone().take(MOST_ROWS).map(|moves| {
        let combo = &rules.combos()[moves[0].combo];
        (moves, Wording { rules, combo: Some(combo) }, combo, prices(combo, moves, &mut room))
    });
    let rows = rows.collect_vec();
    html! {
        table.prices {
            @for (moves, words, combo, prices) in &rows {
                tr {
                    th scope="row" { bdi { (shortened(&combo.name.value, 60)) } }
                    td {
                        @for price in prices { (price.render(combo, words)) " " }
                        @if let Some(text) = conditions(combo, words, moves, prices) { small { (text) } " " }
                        @if combo.ordered.value { "in this order " }
                        @if let Some(it) = combo.effect() { em { "(" (effect(it)) ")" } }
                    }
                    @if let Some(odds) = chances.get(moves[0].combo) { td.n { (percent(odds.alone)) } }
                }
            }
        }
        @if let left_out @ 1.. = by_combo.count() - rows.len() {
            p { "There is no room here for " (counted(left_out, "other combination")) "." }
        }
    }
}

/// Leaves out the prices that are never paid: those of dice that hold a bust, or that always pay
/// more as another combination. On a card, any box may have to be taken.
fn paid_moves(rules: &Rules) -> Vec<&Move> {
    let mut moves = possible_moves(rules);
    let is_unconditional = |fit: &&Move| {
        let combo = &rules.combos()[fit.combo];
        !(combo.reads_held || combo.reads_rerolls || fit.ordered || fit.thrown.is_some())
    };
    let sure = moves.iter().copied().filter(is_unconditional);
    let busts = sure.clone().filter(|fit| rules.combos()[fit.combo].busts()).collect_vec();
    let plain = sure.filter(|fit| rules.effect(fit).is_none());
    let most = plain.map(|fit| (fit.dice, fit.points)).into_grouping_map().max();
    let is_never_paid = |fit: &Move| {
        let dice = fit.dice.sorted();
        let is_outpaid = most.get(&dice).is_some_and(|most| *most > fit.points);
        is_outpaid || busts.iter().any(|bust| bust.leaves(&dice, &dice).is_some())
    };
    moves.retain(|fit| rules.card.is_some() || rules.effect(fit).is_some() || !is_never_paid(fit));
    moves
}

/// What the prices do not show: which dice an example stands for, and when they count.
fn conditions(combo: &Combo, words: &Wording, moves: &[&Move], prices: &[Price]) -> Option<String> {
    let reads_more =
        combo.reads_held || combo.reads_rerolls || moves.iter().any(|fit| fit.thrown.is_some());
    let dice =
        prices.iter().any(|fit| fit.is_an_example() && !fit.has_one_face()).then(|| words.dice());
    let is_hidden = reads_more || prices.iter().any(Price::is_an_example);
    let condition = combo.condition.as_ref().filter(|_| is_hidden);
    let condition = condition.map(|condition| format!("only if {}", words.say(condition)));
    dice.into_iter().chain(condition).reduce(|dice, condition| format!("{dice}, {condition}"))
}

/// A price for each size if that decides it, or else for each set of dice. Where that takes too
/// much room, or says no more, one price stands for all.
fn prices<'a>(combo: &Combo, moves: &'a [&'a Move], room: &mut usize) -> Vec<Price<'a>> {
    let (all, by_size) = (Price(moves), moves.chunk_by(|a, b| a.dice.len() == b.dice.len()));
    let each = if by_size.clone().all(|moves| Price(moves).is_fixed()) {
        by_size.map(Price).collect_vec()
    } else {
        moves.chunks(1).map(Price).collect()
    };
    let dice: usize = each.iter().map(|price| price.0[0].dice.len()).sum();
    let is_sum = sum_in_words(combo).is_some();
    let says_no_more =
        if all.has_one_face() { is_sum || all.is_fixed() } else { is_sum && dice > FEW_DICE };
    if says_no_more || dice > *room || !moves.iter().map(|fit| fit.dice).all_unique() {
        return vec![all];
    }
    *room -= dice;
    each
}

fn sum_in_words(combo: &Combo) -> Option<&'static str> {
    match combo.written.1.as_str() {
        "sum" => Some("their sum"),
        "n" => Some("1 for each die"),
        "-sum" => Some("minus their sum"),
        _ => None,
    }
}

impl Price<'_> {
    fn is_fixed(&self) -> bool {
        self.0.iter().map(|fit| fit.points).all_equal()
    }

    fn has_one_face(&self) -> bool {
        self.0.iter().flat_map(|fit| fit.dice.faces()).all_equal()
    }

    fn is_an_example(&self) -> bool {
        !self.0.iter().map(|fit| fit.dice).all_equal()
    }

    /// "or more", unless the dice that it takes stop short of some that a hand could show.
    fn more(&self, rules: &Rules) -> String {
        let sizes = self.0.iter().map(|fit| fit.dice.len()).max().unwrap_or(0);
        if sizes == rules.dice() { "or more".into() } else { format!("or up to {sizes}") }
    }

    fn render(&self, combo: &Combo, words: &Wording) -> Markup {
        // With the most faces, the dice are least likely to look like some other combination.
        let example = self
            .0
            .iter()
            .min_by_key(|fit| (fit.dice.len(), Reverse(fit.dice.faces().iter().unique().count())));
        let (least, most) =
            self.0.iter().map(|fit| fit.points).minmax().into_option().unwrap_or_default();
        html! {
            span.price {
                @if self.is_an_example() && !self.has_one_face() { small { "such as" } " " }
                @if let Some(fit) = example { (draw_roll(&fit.dice)) " " }
                @if self.is_an_example() && self.has_one_face() { small { (self.more(words.rules)) } " " }
                @match sum_in_words(combo) {
                    _ if combo.busts() => {}
                    _ if least == most => b { (grouped(least)) },
                    Some(sum) => b { (sum) },
                    None => { b { (from_to(least, most)) } ": " (words.say(&combo.score)) }
                }
            }
        }
    }
}
