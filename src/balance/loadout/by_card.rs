//! Ranks hands by their best mean on a card.

use super::stock::{Picks, Stock, rules_with};
use crate::base::{Context, Result};
use crate::play::solve::SolvedCard;
use crate::rules::Rules;

/// The hands, best first. One card keeps every thread busy, so they are solved one by one.
pub(super) fn rank(
    rules: &Rules,
    stock: &[Stock],
    hands: Vec<Picks>,
    context: &Context,
) -> Result<Vec<(f64, Picks)>> {
    context.begin("Solving each hand's card", hands.len() as u64);
    let mut ranked = Vec::new();
    for hand in hands {
        let rules = rules_with(rules, stock, &hand)?;
        let with_hand = format!("with {}", rules.hand.names(rules.dice()));
        let card =
            SolvedCard::new(&rules, &context.quiet()).map_err(|error| error.at(with_hand))?;
        ranked.push((card.mean(), hand));
        context.advance(1);
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(ranked)
}
