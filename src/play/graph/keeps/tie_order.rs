//! The [rule for ties](crate::play::state::ties), in the terms of numbered choices.

use std::cmp::Reverse;

use super::positions::{ByPosition, Positions};
use super::throw::Choice;
use crate::play::state::ties;

/// The order in which choices win a tie.
#[derive(Clone, Hash)]
pub(crate) struct TieOrder {
    /// The dice that a keep has left out, by the position that it leads to.
    unkept: ByPosition<usize>,
}

impl TieOrder {
    pub fn new(positions: &Positions) -> Self {
        let unkept =
            |position| if positions.is_whole(position) { 0 } else { positions.size(position) };
        Self { unkept: positions.map(unkept) }
    }

    /// Least for the choice that wins.
    #[inline]
    pub fn key(&self, choice: &Choice) -> impl Ord + use<> {
        (Reverse(choice.gain), self.unkept[choice.next], choice.next)
    }
}

/// The choice that is worth most, of some that are in [`TieOrder`].
#[inline]
pub(crate) fn best_choice(choices: &[Choice], worth: impl Fn(Choice) -> f64) -> Option<Choice> {
    let (mut best, mut bar) = (0, f64::NEG_INFINITY);
    for (place, choice) in choices.iter().enumerate() {
        // Which choice wins is as good as random, so a branch would be mispredicted.
        let worth = worth(*choice);
        best = std::hint::select_unpredictable(worth > bar, place, best);
        let its_bar = ties::to_beat(worth);
        bar = if its_bar > bar { its_bar } else { bar };
    }
    choices.get(best).copied()
}
