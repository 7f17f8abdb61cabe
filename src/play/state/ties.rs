//! The one rule for ties, which every solver, adviser and simulated player follows.
//!
//! Of keeps that are worth the same, a player takes the one of most points, then the one of most
//! dice, and then the one that leaves the position with the lowest number. If banking is then worth
//! the same as throwing, the player banks.
//!
//! With re-rolls, a player stops unless going on is worth more, and fills the first of the boxes
//! that are worth most. To re-roll, the player picks up one die at a time, each the lowest that
//! leaves a best hold in reach, until the dice still held are one.

use itertools::Itertools;

/// Worths that differ by no more than this share are the same. It is well above the rounding of a
/// turn's sums (about 1e-15), and well below the error that any solve allows itself (1e-10).
pub(crate) const TOLERANCE: f64 = 1e-12;

/// What another option must pass to beat one of this worth.
#[inline]
pub(crate) fn to_beat(worth: f64) -> f64 {
    worth + TOLERANCE * worth.abs()
}

/// Whether `worth` is above `other` by more than a tie.
#[inline]
pub(crate) fn beats(worth: f64, other: f64) -> bool {
    worth > to_beat(other)
}

/// How far a worth falls short of the best. A tie loses nothing.
pub(crate) fn loss(best: f64, worth: f64) -> f64 {
    if beats(best, worth) { best - worth } else { 0.0 }
}

/// The least worth that ties with the best.
#[inline]
pub(crate) fn least_tied(best: f64) -> f64 {
    best - TOLERANCE * best.abs()
}

/// A chance that ties with 1 is 1, so that rounding does not make a sure thing look unsure.
pub(crate) fn certain_if_near(chance: f64) -> f64 {
    if chance >= least_tied(1.0) { 1.0 } else { chance }
}

/// Whether a player who is free to choose banks.
#[inline]
pub(crate) fn banks(bank: f64, throw: f64) -> bool {
    !beats(throw, bank)
}

/// Sorts options by worth, highest first. Those that tie stay in the order given.
pub(crate) fn ranked<T>(options: Vec<T>, worth: impl Fn(&T) -> f64) -> Vec<T> {
    let mut options = options.into_iter().enumerate().collect_vec();
    options.sort_by(|a, b| worth(&b.1).total_cmp(&worth(&a.1)));
    for tied in options.chunk_by_mut(|a, b| !beats(worth(&a.1), worth(&b.1))) {
        tied.sort_by_key(|(place, _)| *place);
    }
    options.into_iter().map(|(_, option)| option).collect()
}
