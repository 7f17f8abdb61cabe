//! Optimal play: its solution, and the choices that follow from it.

use super::board::{Board, State};
use super::duel::Duel;
use super::settle::{Settled, Settler, TOLERANCE};
use crate::error::{Error, ErrorKind, Result};
use crate::play::hands::WHOLE;
use crate::play::kernel::lane;
use crate::progress::Progress;

/// The chance to win at each total and hand left, in a turn from one state.
pub(crate) struct Prospects {
    width: usize,
    last_total: usize,
    worths: Vec<f64>,
}

impl Prospects {
    /// Past the table, nothing changes any more.
    #[inline]
    pub fn worth(&self, total: usize, left: usize) -> f64 {
        self.worths[total.min(self.last_total) * self.width + left]
    }
}

/// A first guess for every state, or an error if the memory is not to be had.
pub(super) fn blank(states: usize, guess: f64) -> Result<Vec<f64>> {
    let mut values = Vec::new();
    values
        .try_reserve_exact(states)
        .map_err(|_| Error::new(ErrorKind::Limit, "there is not enough memory for this game"))?;
    values.resize(states, guess);
    Ok(values)
}

impl Duel {
    /// The mover's chance to win in every state.
    pub fn solve(&self, progress: &dyn Progress) -> Result<Settled> {
        let turn = |states: &[State], wins: &[f64]| {
            self.figure(states, |state| [self.win(&self.board, state, wins)])
        };
        let settler = Settler {
            board: self.board,
            turn,
            tolerance: TOLERANCE,
            task: "Solving the game",
            progress,
        };
        settler.settle(self.first_guess(progress)?)
    }

    /// With a penalty, the chances without it: they cost a part of one sweep, and save half of all.
    fn first_guess(&self, progress: &dyn Progress) -> Result<Vec<f64>> {
        let mut guess = blank(self.board.len(), 0.5)?;
        if self.board.penalty > 0 {
            let board = Board { bust_counts: 1, penalty: 0, ..self.board };
            let turn = |states: &[State], wins: &[f64]| {
                self.figure(states, |state| [self.win(&board, state, wins)])
            };
            let settler = Settler { board, turn, tolerance: 1e-2, task: "Guessing", progress };
            let rough = settler.settle(blank(board.len(), 0.5)?)?.values;
            let plane = board.goal.pow(2);
            for (side, rough) in
                guess.chunks_mut(plane * self.board.bust_counts.pow(2)).zip(rough.chunks(plane))
            {
                side.chunks_mut(plane).for_each(|counts| counts.copy_from_slice(rough));
            }
        }
        Ok(guess)
    }

    /// The prospects from each of up to sixteen states of one side.
    pub fn prospects(&self, states: &[State], wins: &[f64]) -> Vec<Prospects> {
        let width = self.seat(states[0].side).throws.hands.count;
        self.turn(
            states,
            |state| [self.win(&self.board, state, wins)],
            |_, table| {
                let worths = |it: usize| table.iter().map(|[cell]| lane(cell, it)).collect();
                (0..states.len())
                    .map(|lane| Prospects {
                        width,
                        last_total: table.len() / width - 1,
                        worths: worths(lane),
                    })
                    .collect()
            },
        )
    }

    /// The mover's chance to win after banking `total`, which is allowed.
    #[inline(always)]
    pub fn after_bank(&self, state: State, total: usize, wins: &[f64]) -> f64 {
        match state.mine + total {
            score if score < self.board.goal => {
                1.0 - wins[self.board.index(self.board.hand_over(state, score, 0))]
            }
            score => self.holds(state, score),
        }
    }

    pub fn after_bust(&self, state: State, wins: &[f64]) -> f64 {
        1.0 - wins[self.board.index(self.board.after_bust(state))]
    }

    /// The mover's chance to win on throwing `hand` with `total` in the turn so far.
    pub fn after_throw(&self, state: State, total: usize, hand: usize, wins: &[f64]) -> f64 {
        let (throws, prospects) =
            (&self.seat(state.side).throws, self.prospects(&[state], wins).swap_remove(0));
        let worth = |total: usize, left: usize| match total > prospects.last_total
            && (left != WHOLE || throws.may_bank(WHOLE))
        {
            true => self.after_bank(state, total, wins),
            false => prospects.worth(total, left),
        };
        throws.throws[hand]
            .worth(self.after_bust(state, wins), |keep| worth(total + keep.points, keep.left))
    }
}
