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
        .filter(|it| rules.combos()[it.combo].reads_held)
        .map(|it| (it.combo, it.dice))
        .collect();
    let needs_held = |it: &Move| !alone.contains(&(it.combo, it.dice));
    let plainest =
        moves.sorted_by_cached_key(|it| (needs_held(it), it.dice.count(Face::WILD), it.dice.len()));
    let is_best = |it: &&Move| {
        let is_it = |taken: &Combination| taken.name == rules.combo_name(it.combo);
        rules.score(&it.dice).is_ok_and(|best| best.combinations().iter().all(is_it))
    };
    plainest.clone().take(tries).find(is_best).or(plainest.into_iter().next())
}
