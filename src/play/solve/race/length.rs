//! The length of a race in rising turns, which takes a further solve.

use super::fixed_point::SoughtFigure;
use super::optimal::Solution;
use super::states::TurnStart;
use crate::base::{Context, Result};

impl Solution {
    /// The expected number of turns of both players together, when both play to win.
    ///
    /// It solves `L(s) = 1 + E[L(next state)]`, where a last turn counts 1.
    pub(super) fn length(&self, start: TurnStart, context: &Context) -> Result<f64> {
        let (game, states) = (&self.game, self.game.states);
        let thresholds = game.thresholds(states);
        let turn = |batch: &[TurnStart], turns: &[f64]| {
            let length =
                |state| game.win(&states, state, turns).for_length(game.last_turn(state).is_some());
            game.figures(
                (batch, thresholds.as_ref()),
                |state| [self.win(state), length(state)],
                context,
            )
        };
        game.solver((states, SoughtFigure::LENGTH), turn, context).solve_at(start, 1.0)
    }
}
