//! The best mean of one turn in which points past a goal count for nothing.
//!
//! `V(t, p)` is the best of `min(t, goal)` for a bank and `Σ P(class) × max V(t + gain, next)` for a
//! throw. From the goal on, it is the goal times the chance to get through any forced throws.

use super::last_turn::LastTurn;
use crate::base::{Context, Result, limits};
use crate::play::graph::{KeepGraph, Position};
use crate::play::state::{Action, Steps};

/// In points, for a player who has opened. A bust is worth 0, whatever penalty it might bring.
pub(crate) fn mean_up_to(goal: i64, turn: &KeepGraph, context: &Context) -> Result<f64> {
    let least = turn.least(true);
    let enough = turn.step.steps(goal).max(least);
    limits::TURN_STATES.check(enough.0 as u128 * turn.positions.count() as u128)?;
    limits::TURN_WORK.check(enough.0 as u128 * turn.choice_count() as u128)?;
    let banks = LastTurn::for_target(turn, Steps::ZERO, context)?;
    // By steps short of enough.
    let mut rows =
        vec![turn.positions.map(|position| goal as f64 * banks.worth(Steps::ZERO, position))];
    let mut first = 0.0;
    for total in Steps::ZERO.until(enough).rev() {
        context.check()?;
        let throws = turn.positions.map(|position| {
            turn.throws[position]
                .worth(0.0, |keep| rows[(total + keep.gain).short_of(enough).row()][keep.next])
        });
        rows.push(turn.positions.map(|position| {
            let worth = |action: &Action| match action {
                Action::Bank => turn.step.points(total).min(goal) as f64,
                Action::Throw => throws[position],
                _ => 0.0,
            };
            turn.freedoms[position].actions(total >= least).iter().map(worth).fold(0.0, f64::max)
        }));
        first = throws[Position::WHOLE];
    }
    Ok(first)
}
