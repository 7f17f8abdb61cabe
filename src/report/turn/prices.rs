//! What each combination pays, briefly enough for a cheat sheet.

use std::cmp::Reverse;

use itertools::Itertools;
use maud::{Markup, html};

use crate::dice::Face;
use crate::play::CombinationChances;
use crate::report::page::{draw_roll, with_code};
use crate::report::rules::{effect, key, possible_moves};
use crate::rules::{Combo, Move, Rules};
use crate::words::{counted, from_to, grouped, percent, shortened};

/// One page has room for so many combinations, and for so many dice in all their prices.
const MOST_ROWS: usize = 30;
const MOST_DICE: usize = 400;
/// A sum is said in words, unless its prices take no more dice than this.
const FEW_DICE: usize = 30;

/// Dice that stand for some moves, and what those pay.
struct Price<'a>(&'a [&'a Move]);

/// `chances` are those of a turn of re-rolls, or none.
pub(super) fn price_list(rules: &Rules, chances: &[CombinationChances]) -> Markup {
    let natural = paid_moves(rules).into_iter().filter(|it| it.dice.count(Face::WILD) == 0);
    let natural = natural.sorted_by_key(|it| (it.combo, it.dice)).collect_vec();
    let (by_combo, mut room) = (natural.chunk_by(|a, b| a.combo == b.combo), MOST_DICE);
    let rows = by_combo.clone().take(MOST_ROWS).map(|moves| {
        let combo = &rules.combos()[moves[0].combo];
        (moves[0].combo, combo, prices(combo, moves, &mut room), condition(combo, moves))
    });
    let rows = rows.collect_vec();
    let has_code = rows.iter().any(|(_, combo, prices, condition)| {
        condition.is_some() || prices.iter().any(|price| price.formula(combo).is_some())
    });
    html! {
        table.prices {
            @for (place, combo, prices, condition) in &rows {
                tr {
                    th scope="row" { bdi { (shortened(&combo.name.value, 60)) } }
                    td {
                        @for price in prices { (price.render(combo)) " " }
                        @if let Some(it) = condition { "if " code { (shortened(it, 60)) } " " }
                        @if combo.ordered.value { "in this order " }
                        @if let Some(it) = combo.effect() { em { "(" (effect(it)) ")" } }
                    }
                    @if let Some(it) = chances.get(*place) { td.n { (percent(it.alone)) } }
                }
            }
        }
        @if let left_out @ 1.. = by_combo.count() - rows.len() {
            p { "There is no room here for " (counted(left_out, "other combination")) "." }
        }
        @if let Some(key) = key(rules).filter(|_| has_code) {
            div.note { (with_code(shortened(&key, 600))) }
        }
    }
}

/// Leaves out the prices that are never paid: those of dice that hold a bust, or that always pay
/// more as another combination. On a card, any box may have to be taken.
fn paid_moves(rules: &Rules) -> Vec<&Move> {
    let mut moves = possible_moves(rules);
    let is_unconditional = |it: &&Move| {
        let combo = &rules.combos()[it.combo];
        !(combo.reads_held || combo.reads_rerolls || it.ordered || it.thrown.is_some())
    };
    let sure = moves.iter().copied().filter(is_unconditional);
    let busts = sure.clone().filter(|it| rules.combos()[it.combo].busts()).collect_vec();
    let plain = sure.filter(|it| rules.effect(it).is_none());
    let most = plain.map(|it| (it.dice, it.points)).into_grouping_map().max();
    let is_never_paid = |it: &Move| {
        let dice = it.dice.sorted();
        let is_outpaid = most.get(&dice).is_some_and(|most| *most > it.points);
        is_outpaid || busts.iter().any(|bust| bust.leaves(&dice, &dice).is_some())
    };
    moves.retain(|it| rules.card.is_some() || rules.effect(it).is_some() || !is_never_paid(it));
    moves
}

/// Only a condition on more than the dice needs saying, as the prices show the rest.
fn condition<'a>(combo: &'a Combo, moves: &[&Move]) -> Option<&'a str> {
    let reads_more =
        combo.reads_held || combo.reads_rerolls || moves.iter().any(|it| it.thrown.is_some());
    combo.written.0.as_deref().filter(|_| reads_more)
}

/// A price for each size if that decides it, or else for each set of dice. Where that takes too
/// much room, or says no more, one price stands for all.
fn prices<'a>(combo: &Combo, moves: &'a [&'a Move], room: &mut usize) -> Vec<Price<'a>> {
    let (all, by_size) = (Price(moves), moves.chunk_by(|a, b| a.dice.len() == b.dice.len()));
    let each = match by_size.clone().all(|moves| Price(moves).is_fixed()) {
        true => by_size.map(Price).collect_vec(),
        false => moves.chunks(1).map(Price).collect(),
    };
    let dice: usize = each.iter().map(|price| price.0[0].dice.len()).sum();
    let is_sum = sum_in_words(combo).is_some();
    let says_no_more =
        if all.has_one_face() { is_sum || all.is_fixed() } else { is_sum && dice > FEW_DICE };
    if says_no_more || dice > *room || !moves.iter().map(|it| it.dice).all_unique() {
        return vec![all];
    }
    *room -= dice;
    each
}

fn sum_in_words(combo: &Combo) -> Option<&'static str> {
    match combo.written.1.as_str() {
        "sum" => Some("their sum"),
        "-sum" => Some("minus their sum"),
        _ => None,
    }
}

impl Price<'_> {
    fn is_fixed(&self) -> bool {
        self.0.iter().map(|it| it.points).all_equal()
    }

    fn has_one_face(&self) -> bool {
        self.0.iter().flat_map(|it| it.dice.faces()).all_equal()
    }

    fn formula<'a>(&self, combo: &'a Combo) -> Option<&'a str> {
        (!self.is_fixed() && sum_in_words(combo).is_none()).then_some(&combo.written.1)
    }

    fn render(&self, combo: &Combo) -> Markup {
        // With the most faces, the dice are least likely to look like some other combination.
        let example = self
            .0
            .iter()
            .min_by_key(|it| (it.dice.len(), Reverse(it.dice.faces().iter().unique().count())));
        let (least, most) =
            self.0.iter().map(|it| it.points).minmax().into_option().unwrap_or_default();
        html! {
            span.price {
                @if let Some(it) = example { (draw_roll(&it.dice)) " " }
                @if !self.0.iter().map(|it| it.dice).all_equal() {
                    small { @if self.has_one_face() { "or more" } @else { "or the like" } } " "
                }
                @match (sum_in_words(combo), self.formula(combo)) {
                    _ if combo.busts() => {}
                    (_, Some(formula)) => {
                        b { (from_to(least, most)) } " " code { (shortened(formula, 60)) }
                    }
                    (Some(words), _) if least < most => b { (words) },
                    _ => b { (grouped(least)) },
                }
            }
        }
    }
}
