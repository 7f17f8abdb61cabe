//! Finds the figure of every state, where each rests on those that a turn leads to.
//!
//! A bank leads to a higher sum of scores, so sums are settled from the highest down. Only a bust
//! leads elsewhere: with no penalty to the mirror state, and with one sometimes to a lower sum.

use itertools::Itertools;
use rayon::prelude::*;

use super::board::{Board, State};
use crate::error::{Error, ErrorKind, Result};
use crate::play::kernel::LANES;
use crate::progress::Progress;

/// No state's figure may move by more than this in a last sweep.
pub(super) const TOLERANCE: f64 = 1e-9;
/// About what the presets need; it serves for estimates only.
pub(super) const USUAL_SWEEPS: usize = 9;
pub(super) const USUAL_PASSES: usize = 3;
const MOST_ROUNDS: usize = 20_000;
const MOST_SWEPT: u64 = 100_000_000;

/// A figure for every state.
pub(crate) struct Settled {
    pub values: Vec<f64>,
    /// The most by which any figure can fail its own equation.
    pub error: f64,
}

/// `turn(states, values)` plays one turn from each of up to [`LANES`] states of one side.
pub(super) struct Settler<'a, Turn> {
    pub board: Board,
    pub turn: Turn,
    pub tolerance: f64,
    pub task: &'a str,
    pub progress: &'a dyn Progress,
}

/// A state's figure as a line in that of its mirror, through the last point tried.
#[derive(Clone, Copy)]
struct Line {
    mirror: f64,
    value: f64,
    slope: f64,
}

impl<Turn: Fn(&[State], &[f64]) -> [f64; LANES] + Sync> Settler<'_, Turn> {
    /// `values` holds a first guess.
    pub fn settle(&self, mut values: Vec<f64>) -> Result<Settled> {
        // On a worker, so that the thousands of short parallel steps need wake no outside thread.
        let error = rayon::scope(|_| {
            if self.board.penalty == 0 {
                self.settle_mirrors(&mut values)
            } else {
                self.sweep_until_still(&mut values)
            }
        });
        if error > self.tolerance {
            let message = format!("the solve does not converge: figures still move by {error:.0e}");
            return Err(Error::new(ErrorKind::Limit, message)
                .help("turns hardly ever bank under these rules"));
        }
        Ok(Settled { values, error })
    }

    fn turns(&self, states: &[State], values: &[f64]) -> Vec<f64> {
        let batches = states
            .chunk_by(|a, b| a.side == b.side)
            .flat_map(|side| side.chunks(LANES))
            .collect_vec();
        let results: Vec<_> =
            batches.par_iter().with_max_len(1).map(|batch| (self.turn)(batch, values)).collect();
        results
            .iter()
            .zip(batches)
            .flat_map(|(result, batch)| &result[..batch.len()])
            .copied()
            .collect()
    }

    /// The work of some states, in the unit of progress.
    fn work(&self, states: &[State]) -> u64 {
        states.iter().map(|state| (self.board.goal - state.mine) as u64).sum()
    }

    fn work_of_a_sweep(&self) -> u64 {
        self.board.len() as u64 * (self.board.goal as u64 + 1) / 2
    }

    /// Solves each state with its mirror by the secant method, from an extrapolated guess.
    fn settle_mirrors(&self, values: &mut [f64]) -> f64 {
        let board = self.board;
        self.progress.begin(self.task, self.work_of_a_sweep());
        let (tolerance, mut error) = (self.tolerance, 0.0_f64);
        let mut lines =
            vec![Line { mirror: 0.0, value: 0.0, slope: 0.0 }; board.sides * board.goal];
        let line_of = |state: State| state.side * board.goal + state.mine;
        for sum in board.sums().rev() {
            let states = board.states(sum, 0);
            states
                .iter()
                .for_each(|state| values[board.index(*state)] = self.guess(*state, values));
            let mut open = states.clone();
            for round in 0..MOST_ROUNDS {
                for (&state, value) in open.iter().zip(self.turns(&open, values)) {
                    let (line, mirror) =
                        (&mut lines[line_of(state)], values[board.index(board.after_bust(state))]);
                    // The first round borrows the slope of the sum before.
                    if round > 0 && (mirror - line.mirror).abs() > 1e-13 {
                        line.slope = ((value - line.value) / (mirror - line.mirror))
                            .clamp(-1.0 + 1e-12, 1.0 - 1e-12);
                    }
                    (line.mirror, line.value) = (mirror, value);
                }
                // Secants can circle a kink. Plain steps between them cannot.
                let trust = f64::from(round < 30 || round % 4 == 0);
                for &state in &states {
                    let (ours, theirs) =
                        (lines[line_of(state)], lines[line_of(board.after_bust(state))]);
                    let (a, b) = (trust * ours.slope, trust * theirs.slope);
                    let (our_gap, their_gap) =
                        (ours.value - theirs.mirror, theirs.value - ours.mirror);
                    values[board.index(state)] =
                        theirs.mirror + (our_gap + a * their_gap) / (1.0 - a * b);
                }
                let moved = |state: &State| {
                    (values[board.index(board.after_bust(*state))] - lines[line_of(*state)].mirror)
                        .abs()
                };
                open = states.iter().copied().filter(|state| moved(state) > tolerance).collect();
                if open.is_empty() || round + 1 == MOST_ROUNDS {
                    error = states.iter().map(moved).fold(error, f64::max);
                    break;
                }
            }
            self.progress.advance(self.work(&states));
        }
        error
    }

    /// Carries on the plane through the nearest states of the two sums above.
    fn guess(&self, state: State, values: &[f64]) -> f64 {
        let at = |mine: usize, theirs: usize| {
            let near = State { mine: state.mine + mine, theirs: state.theirs + theirs, ..state };
            (near.mine.max(near.theirs) < self.board.goal).then(|| values[self.board.index(near)])
        };
        match (at(1, 0), at(0, 1), at(1, 1)) {
            (Some(mine), Some(theirs), Some(both)) => mine + theirs - both,
            (mine, theirs, _) => mine.or(theirs).unwrap_or(values[self.board.index(state)]),
        }
    }

    /// Within a sum, more busts come first: then only a penalty reads a figure of the sweep before.
    fn sweep_until_still(&self, values: &mut [f64]) -> f64 {
        let board = self.board;
        let mut moved = f64::MAX;
        // A tiny game can afford the many sweeps that rare banks call for.
        for sweep in 1..=(MOST_SWEPT / self.work_of_a_sweep()).clamp(1_000, 500_000) {
            let still = if sweep > 1 {
                format!(", figures still move by {moved:.0e}")
            } else {
                String::new()
            };
            self.progress
                .begin(&format!("{}: sweep {sweep}{still}", self.task), self.work_of_a_sweep());
            let before = std::mem::replace(&mut moved, 0.0);
            for (sum, busts) in
                board.sums().rev().cartesian_product((0..2 * board.bust_counts - 1).rev())
            {
                let states = board.states(sum, busts);
                for (&state, value) in states.iter().zip(self.turns(&states, values)) {
                    moved = moved.max((value - values[board.index(state)]).abs());
                    values[board.index(state)] = value;
                }
                self.progress.advance(self.work(&states));
            }
            // If moves shrink only slowly, those still to come add up to more than the last.
            if moved <= self.tolerance * (1.0 - moved / before).clamp(1e-5, 1.0) {
                break;
            }
        }
        moved
    }
}
