//! The one rule for ties, which every solver, adviser and simulated player follows.
//!
//! Of keeps that are worth the same, a player takes the one of most points, then the one of most
//! dice, and then the one that leaves the position with the lowest number. If banking is then worth
//! the same as throwing, the player banks.
//!
//! With re-rolls, a player stops unless going on is worth more, and fills the first of the boxes
//! that are worth most. To re-roll, the player picks up one die at a time, each the lowest that
//! leaves a best hold in reach, until the dice still held are one.

use std::cmp::Reverse;

use itertools::Itertools;

use super::positions::{ByPosition, Positions};
use super::throw::Choice;

/// Worths that differ by no more than this share are the same. It is well above the rounding of a
/// turn's sums (about 1e-15), and well below the error that any solve allows itself (1e-10).
pub(crate) const TOLERANCE: f64 = 1e-12;

/// What another option must pass to beat one of this worth.
#[inline]
fn to_beat(worth: f64) -> f64 {
    worth + TOLERANCE * worth.abs()
}

/// Whether `worth` is above `other` by more than a tie.
#[inline]
pub(crate) fn beats(worth: f64, other: f64) -> bool {
    worth > to_beat(other)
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

/// The choice that is worth most, of some that are in [`TieOrder`].
#[inline]
pub(crate) fn best(choices: &[Choice], worth: impl Fn(Choice) -> f64) -> Option<Choice> {
    let (mut best, mut bar) = (0, f64::NEG_INFINITY);
    for (place, choice) in choices.iter().enumerate() {
        // Which choice wins is as good as random, so a branch would be mispredicted.
        let worth = worth(*choice);
        best = std::hint::select_unpredictable(worth > bar, place, best);
        let its_bar = to_beat(worth);
        bar = if its_bar > bar { its_bar } else { bar };
    }
    choices.get(best).copied()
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

/// The order in which choices win a tie.
#[derive(Clone, Hash)]
pub(crate) struct TieOrder {
    /// The dice that a keep has left out, by the position that it leads to.
    unkept: ByPosition<usize>,
}

impl TieOrder {
    pub fn new(positions: &Positions) -> Self {
        let unkept = |it| if positions.is_whole(it) { 0 } else { positions.size(it) };
        Self { unkept: positions.map(unkept) }
    }

    /// Least for the choice that wins.
    #[inline]
    pub fn key(&self, choice: &Choice) -> impl Ord + use<> {
        (Reverse(choice.gain), self.unkept[choice.next], choice.next)
    }
}
