//! Dice that show off a combination.

use std::collections::HashSet;

use itertools::Itertools;

use super::Combination;
use crate::dice::Face;
use crate::rules::{Move, Rules};

/// The plainest dice for which a combination is the best choice, or else just the plainest.
/// Those that need no dice held come first.
pub(crate) fn example<'a>(
    rules: &Rules,
    moves: impl Iterator<Item = &'a Move>,
) -> Option<&'a Move> {
    // Each try goes through all the moves.
    const MOST_WORK: usize = 10_000_000;
    let tries = (MOST_WORK / (rules.moves.scoring.len() * rules.combos().len()).max(1)).min(12);
    let alone = rules.moves.scoring.iter().chain(&rules.moves.busting);
    let alone: HashSet<_> = alone
        .filter(|fit| rules.combos()[fit.combo].reads_held)
        .map(|fit| (fit.combo, fit.dice))
        .collect();
    let needs_held = |fit: &Move| !alone.contains(&(fit.combo, fit.dice));
    let plainest = moves
        .sorted_by_cached_key(|fit| (needs_held(fit), fit.dice.count(Face::WILD), fit.dice.len()));
    let is_best = |fit: &&Move| {
        let is_it = |taken: &Combination| taken.name == rules.combo_name(fit.combo);
        rules.score(&fit.dice).is_ok_and(|best| best.combinations().iter().all(is_it))
    };
    plainest.clone().take(tries).find(is_best).or(plainest.into_iter().next())
}
