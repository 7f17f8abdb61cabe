//! The kinds of dice that a hand is picked from.

use std::borrow::Cow;

use itertools::Itertools;

use crate::analysis::{Analysis, Summary};
use crate::base::limits::HANDS_BY_THROW;
use crate::base::{Context, Result};
use crate::dice::Die;
use crate::rules::{Inventory, Rules};

/// Identical dice, with the name of each that a hand could hold.
pub(super) struct Stock {
    pub die: Die,
    pub names: Vec<String>,
}

/// For each die of a hand, its place in the stock.
pub(super) type Picks = Vec<usize>;

/// The dice of the rules fill what the inventory lacks of a hand or, with `fair`, any number of places.
pub(super) fn merge(rules: &Rules, inventory: &Inventory, fair: bool) -> Vec<Stock> {
    let size = rules.hand.all().len();
    let filling = rules.hand.all().iter().skip(if fair { 0 } else { inventory.count() });
    let filling = filling.map(|die| (die.clone(), 1)).collect_vec();
    let mut stock: Vec<Stock> = Vec::new();
    for (die, count) in inventory.dice.iter().chain(&filling).filter(|(_, count)| *count > 0) {
        let place = stock
            .iter()
            .position(|owned| owned.die.weights() == die.weights())
            .unwrap_or_else(|| {
                stock.push(Stock { die: die.clone(), names: Vec::new() });
                stock.len() - 1
            });
        let names = &mut stock[place].names;
        names.resize(names.len().saturating_add(*count).min(size), die.name.clone());
    }
    stock
}

/// Multiplies out a polynomial for each kind. Where order matters, its dice take any places.
pub(super) fn count_hands(rules: &Rules, stock: &[Stock]) -> u128 {
    let mut hands = vec![0_u128; rules.hand.all().len() + 1];
    hands[0] = 1;
    for (kind, size) in stock.iter().cartesian_product((0..hands.len()).rev()) {
        let places = |taken: usize| {
            if rules.is_ordered() { num_integer::binomial(size as u128, taken as u128) } else { 1 }
        };
        let ways = (0..=kind.names.len().min(size))
            .map(|taken| hands[size - taken].saturating_mul(places(taken)));
        hands[size] = ways.fold(0, u128::saturating_add);
    }
    hands[hands.len() - 1]
}

/// Leaves out the dice of which a whole hand would throw least, until the rest can all be ranked.
pub(super) fn drop_weakest(rules: &Rules, stock: &mut Vec<Stock>, context: &Context) -> Result<()> {
    if HANDS_BY_THROW.check(count_hands(rules, stock)).is_ok() {
        return Ok(());
    }
    let mean = |owned: &Stock| {
        let rules = rules.with_dice(&vec![owned.die.clone(); rules.hand.all().len()])?;
        Ok(whole_throw(&rules, context)?.mean)
    };
    let means: Vec<_> = stock.iter().map(mean).collect::<Result<_>>()?;
    *stock = stock
        .drain(..)
        .zip(means)
        .sorted_by(|a, b| b.1.cmp(&a.1))
        .map(|(owned, _)| owned)
        .collect();
    while HANDS_BY_THROW.check(count_hands(rules, stock)).is_err() {
        stock.pop();
    }
    Ok(())
}

pub(super) fn rules_with(rules: &Rules, stock: &[Stock], picks: &[usize]) -> Result<Rules> {
    let die = |(place, kind): (usize, &usize)| {
        let mut die = stock[*kind].die.clone();
        die.name.clone_from(
            &stock[*kind].names[picks[..place].iter().filter(|earlier| *earlier == kind).count()],
        );
        die
    };
    rules.with_dice(&picks.iter().enumerate().map(die).collect_vec())
}

pub(super) fn whole_throw(rules: &Rules, context: &Context) -> Result<Summary> {
    Ok(Analysis::with(Cow::Borrowed(rules), &context.quiet())?.summarize(rules.dice()))
}
