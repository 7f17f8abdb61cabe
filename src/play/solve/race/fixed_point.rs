//! Solves `x(s) = T(s, x)` for every state s, where T plays one turn and then reads x.
//!
//! A bank leads to a higher sum of scores, so sums are solved from the highest down. Only a bust
//! leads elsewhere. It leads to the mirror state, in which the players have changed places, and
//! `mirrors` solves such pairs. With a penalty, a wipe or a score below 0 it leads to a lower sum,
//! and `sweeps` solves all sums again until nothing moves.

use std::hash::Hash;

use itertools::Itertools;
use rayon::prelude::*;

use super::states::{TurnStart, TurnStarts};
use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::solve::keeps::LANES;
use crate::play::solve::size::{Cached, Size, allocate};
use crate::play::state::Steps;

/// The most by which a chance may fail its own equation.
pub(super) const TOLERANCE: f64 = 1e-9;
/// About what the presets need; it serves for estimates only.
pub(super) const USUAL_SWEEPS: usize = 6;
pub(super) const USUAL_PASSES: usize = 3;

/// A figure for every state.
pub(crate) struct FixedPoint {
    pub values: Vec<f64>,
    /// The most by which any figure can fail its own equation.
    pub error: f64,
}

/// The figures that one turn gives some states.
pub(crate) struct Played {
    pub starts: [f64; LANES],
    /// Those with each offer, state after state.
    pub offers: Vec<f64>,
}

/// What is solved for.
#[derive(Clone, Copy)]
pub(crate) struct SoughtFigure {
    pub task: &'static str,
    pub tolerance: f64,
    /// Whether the players' choices are given, which makes T linear.
    pub is_linear: bool,
}

/// `turn(states, values)` plays one turn from each of up to [`LANES`] states of one seat.
pub(crate) struct FixedPointSolver<'a, Turn> {
    pub states: TurnStarts,
    /// About how many totals a turn is followed for past the goal. Only progress depends on it.
    pub past_the_goal: Steps,
    pub turn: Turn,
    pub unknown: SoughtFigure,
    pub context: &'a Context,
}

impl SoughtFigure {
    pub const WIN: Self = Self { task: "Solving the game", tolerance: TOLERANCE, is_linear: false };
    pub const WIN_AGAINST_POINTS: Self =
        Self { task: "Playing the turn strategy", tolerance: TOLERANCE, is_linear: true };
    /// A length is some tens of times a chance, and so is its tolerance.
    pub const LENGTH: Self =
        Self { task: "Counting turns", tolerance: 100.0 * TOLERANCE, is_linear: true };
}

/// What some tens of roundings can add to a figure.
pub fn rounding_of(figure: f64) -> f64 {
    1e-14 * figure.abs().max(1.0)
}

pub fn does_not_converge(moved: f64) -> Error {
    let message = format!("the solve does not converge: figures still move by {moved:.0e}");
    Error::new(ErrorKind::Limit, message).help("turns hardly ever bank under these rules")
}

/// One guess for every state.
pub fn filled(states: &TurnStarts, guess: f64, context: &Context) -> Result<Vec<f64>> {
    allocate(states.len(), guess, context)
}

/// The mover's chance in each state, from the cache or from `solve`.
pub fn load_or_solve(
    size: Size,
    (states, players): (TurnStarts, impl Hash),
    solve: impl FnOnce() -> Result<FixedPoint>,
    context: &Context,
) -> Result<FixedPoint> {
    // The cache keeps the error after the last chance. A chance may lie a hair outside 0 to 1.
    let is_chance = |figure: &f64| (-1e-6..=1.0 + 1e-6).contains(figure);
    let is_sound =
        |figures: &[f64]| figures.iter().all(is_chance) && figures[figures.len() - 1] <= TOLERANCE;
    let solve = || {
        let FixedPoint { mut values, error } = solve()?;
        values.push(error);
        Ok(values)
    };
    let cached = Cached { model: (states, players), len: || states.len() + 1, is_sound };
    let mut values = size.load_or_solve(cached, solve, context)?;
    Ok(FixedPoint { error: values.pop().unwrap_or_default(), values })
}

impl<Turn: Fn(&[TurnStart], &[f64]) -> Result<Played> + Sync> FixedPointSolver<'_, Turn> {
    /// `values` holds a first guess.
    pub fn solve(&self, mut values: Vec<f64>) -> Result<FixedPoint> {
        let game = self.states.game;
        // On a worker, so that the thousands of short parallel steps need wake no outside thread.
        let error = rayon::scope(|_| match (game.has_penalty(), game.can_fall) {
            (true, _) => self.solve_with_a_penalty(&mut values),
            (false, true) => self.solve_with_falls(&mut values),
            (false, false) => {
                self.context.begin(self.unknown.task, self.work_of_a_sweep());
                // An offer keeps the error of the last turn played, which no secant mends. With a
                // hundredth of the tolerance, that error stays within it.
                let share = if game.has_piggyback() { 0.01 } else { 1.0 };
                self.solve_mirrors(&mut values, share * self.unknown.tolerance, true)
            }
        })?;
        Ok(FixedPoint { values, error })
    }

    /// The same from one guess for all, and only the figure of one state.
    pub fn solve_at(&self, state: TurnStart, guess: f64) -> Result<f64> {
        let solved = self.solve(filled(&self.states, guess, self.context)?)?;
        Ok(solved.values[self.states.index(state)])
    }

    /// Plays a turn from each state. It stores the offers, which only lower sums read.
    pub fn turns(&self, states: &[TurnStart], values: &mut [f64]) -> Result<Vec<f64>> {
        let seats = states.chunk_by(|a, b| a.mover == b.mover);
        let batches = seats.flat_map(|seat| seat.chunks(LANES)).collect_vec();
        // Threads take the batches in order, so the short turns come last and even out the load.
        let play = |(place, batch): (usize, &&[TurnStart])| (place, (self.turn)(batch, values));
        let mut results: Vec<_> = batches.iter().enumerate().par_bridge().map(play).collect();
        results.sort_unstable_by_key(|(place, _)| *place);
        let mut figures = Vec::with_capacity(states.len());
        for ((_, result), batch) in results.into_iter().zip(batches) {
            let Played { starts, offers } = result?;
            figures.extend(&starts[..batch.len()]);
            let mut offers = &offers[..];
            for &state in batch.iter().filter(|_| self.states.game.has_piggyback()) {
                let count =
                    (self.states.offered(state).end.row() - 1) * self.states.offer_positions;
                let its = offers.split_off(..count).unwrap_or_default();
                values[self.states.first_offer(state)..][..count].copy_from_slice(its);
            }
        }
        Ok(figures)
    }

    /// The totals in the turns of some states, which are the unit of progress.
    pub fn work(&self, states: &[TurnStart]) -> u64 {
        let top = self.states.game.goal + self.past_the_goal;
        states.iter().map(|state| state.mine.score.short_of(top).0 as u64).sum()
    }

    pub fn work_of_a_sweep(&self) -> u64 {
        let twice_the_mean = self.states.game.scores() + 1 + 2 * self.past_the_goal.row();
        self.states.starts() as u64 * twice_the_mean as u64 / 2
    }
}
