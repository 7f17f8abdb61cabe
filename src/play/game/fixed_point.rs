//! Solves `x(s) = T(s, x)` for every state s, where T plays one turn and then reads x.
//!
//! A bank leads to a higher sum of scores, so sums are solved from the highest down. Only a bust
//! leads elsewhere: to the mirror state, in which the players have changed places, or with a
//! penalty, a wipe or a score below 0 to a lower sum.
//! Then all sums are solved again until nothing moves.

use std::hash::Hash;

use itertools::Itertools;
use rayon::prelude::*;

use super::states::{State, States};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::play::model::{Standing, Steps, TurnEnd};
use crate::play::press::kernel::LANES;
use crate::play::size::{Cached, Size, allocate};

/// No state's figure may move by more than this in a last sweep.
pub(super) const TOLERANCE: f64 = 1e-9;
/// About what the presets need; it serves for estimates only.
pub(super) const USUAL_SWEEPS: usize = 9;
pub(super) const USUAL_PASSES: usize = 3;
const MOST_ROUNDS: usize = 20_000;
const MOST_SWEPT: u64 = 100_000_000;

/// A figure for every state.
pub(super) struct FixedPoint {
    pub values: Vec<f64>,
    /// The most by which any figure can fail its own equation.
    pub error: f64,
}

/// The figures that one turn gives some states.
pub(super) struct Played {
    pub starts: [f64; LANES],
    /// Those with each offer, state after state.
    pub offers: Vec<f64>,
}

/// `turn(states, values)` plays one turn from each of up to [`LANES`] states of one seat.
pub(super) struct FixedPointSolver<'a, Turn> {
    pub states: States,
    pub turn: Turn,
    pub tolerance: f64,
    pub task: &'a str,
    pub context: &'a Context,
}

/// A state's figure as a line in that of its mirror, through the last point tried.
#[derive(Clone, Copy, Default)]
struct Secant {
    mirror: f64,
    value: f64,
    slope: f64,
}

/// One guess for every state.
pub(super) fn filled(states: &States, guess: f64, context: &Context) -> Result<Vec<f64>> {
    allocate(states.len(), guess, context)
}

/// The expected length of a game from `start`, where `turn` adds one turn to the lengths that follow.
pub(super) fn count_turns(
    states: States,
    turn: impl Fn(&[State], &[f64]) -> Result<Played> + Sync,
    start: State,
    context: &Context,
) -> Result<f64> {
    // A length is some tens of times a chance, and so is its tolerance.
    let (tolerance, task) = (100.0 * TOLERANCE, "Counting turns");
    let solver = FixedPointSolver { states, turn, tolerance, task, context };
    Ok(solver.solve(filled(&states, 1.0, context)?)?.values[states.index(start)])
}

/// The mover's chance in each state, from the cache or from `solve`.
pub(super) fn load_or_solve(
    size: Size,
    (states, players): (States, impl Hash),
    solve: impl FnOnce() -> Result<FixedPoint>,
    context: &Context,
) -> Result<FixedPoint> {
    // The cache keeps the error after the last chance. A chance may lie a hair outside 0 to 1.
    let is_chance = |it: &f64| (-1e-6..=1.0 + 1e-6).contains(it);
    let is_sound = |it: &[f64]| it.iter().all(is_chance) && it[it.len() - 1] <= TOLERANCE;
    let solve = || {
        let FixedPoint { mut values, error } = solve()?;
        values.push(error);
        Ok(values)
    };
    let cached = Cached { model: (states, players), len: || states.len() + 1, is_sound };
    let mut values = size.load_or_solve(cached, solve, context)?;
    Ok(FixedPoint { error: values.pop().unwrap_or_default(), values })
}

impl<Turn: Fn(&[State], &[f64]) -> Result<Played> + Sync> FixedPointSolver<'_, Turn> {
    /// `values` holds a first guess.
    pub fn solve(&self, mut values: Vec<f64>) -> Result<FixedPoint> {
        let game = self.states.game;
        // On a worker, so that the thousands of short parallel steps need wake no outside thread.
        let error = rayon::scope(|_| match (game.has_penalty(), game.can_fall) {
            (true, _) => self.repeat(self.tolerance, |_| self.sweep(&mut values)),
            (false, true) => self.solve_with_falls(&mut values),
            (false, false) => {
                self.context.begin(self.task, self.work_of_a_sweep());
                // An offer keeps the error of the last turn played, which no secant mends.
                let tolerance = self.tolerance / if game.has_piggyback() { 100.0 } else { 1.0 };
                self.solve_mirrors(&mut values, tolerance, true)
            }
        })?;
        if error > self.tolerance {
            let message = format!("the solve does not converge: figures still move by {error:.0e}");
            return Err(Error::new(ErrorKind::Limit, message)
                .help("turns hardly ever bank under these rules"));
        }
        Ok(FixedPoint { values, error })
    }

    /// Plays a turn from each state. It stores the offers, which only lower sums read.
    fn turns(&self, states: &[State], values: &mut [f64]) -> Result<Vec<f64>> {
        let seats = states.chunk_by(|a, b| a.mover == b.mover);
        let batches = seats.flat_map(|seat| seat.chunks(LANES)).collect_vec();
        let results: Vec<_> =
            batches.par_iter().with_max_len(1).map(|batch| (self.turn)(batch, values)).collect();
        let mut figures = Vec::with_capacity(states.len());
        for (result, batch) in results.into_iter().zip(batches) {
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

    /// The work of some states, in the unit of progress.
    fn work(&self, states: &[State]) -> u64 {
        states.iter().map(|state| state.mine.score.short_of(self.states.game.goal).0 as u64).sum()
    }

    pub fn work_of_a_sweep(&self) -> u64 {
        self.states.starts() as u64 * (self.states.game.scores() as u64 + 1) / 2
    }

    /// Solves each state with its mirror by the secant method, from the figures as they are or, if
    /// they `are_blank`, from an extrapolated guess.
    ///
    /// The state's figure x and its mirror's y each depend on the other alone, through a bust. Let
    /// the last turns have given `x₁ = f(y₀)` and `y₁ = g(x₀)`, with slopes a and b. The system
    ///
    /// ```text
    /// x = x₁ + a (y − y₀)
    /// y = y₁ + b (x − x₀)
    /// ```
    ///
    /// has the solution `x = x₀ + ((x₁ − x₀) + a (y₁ − y₀)) / (1 − a b)`. A slope is the chance of a
    /// bust, give or take its sign, so `|a b| < 1`.
    fn solve_mirrors(&self, values: &mut [f64], tolerance: f64, are_blank: bool) -> Result<f64> {
        /// Between points that are nearer than this, a slope is all rounding.
        const LEAST_RUN: f64 = 1e-13;
        /// Keeps `1 − a b` above 0.
        const STEEPEST: f64 = 1.0 - 1e-12;
        let (all, scores) = (self.states, self.states.game.scores());
        let (mut secants, mut error) = (vec![Secant::default(); all.seats * scores], 0.0_f64);
        let secant_of =
            |state: State| state.mover.index() * scores + all.game.place(state.mine.score);
        for sum in all.sums().rev() {
            let states = all.with_sums(sum, 0);
            for &state in states.iter().filter(|_| are_blank) {
                values[all.index(state)] = self.guess(state, values);
            }
            let mut open = states.clone();
            for round in 0..MOST_ROUNDS {
                for (&state, value) in open.iter().zip(self.turns(&open, values)?) {
                    let (secant, mirror) =
                        (&mut secants[secant_of(state)], values[all.after_bust(state)]);
                    // The first round borrows the slope of the sum before.
                    if round > 0 && (mirror - secant.mirror).abs() > LEAST_RUN {
                        let slope = (value - secant.value) / (mirror - secant.mirror);
                        secant.slope = slope.clamp(-STEEPEST, STEEPEST);
                    }
                    (secant.mirror, secant.value) = (mirror, value);
                }
                // Secants that have not settled in 30 rounds are circling a kink. Plain steps, with
                // slopes of 0, cannot, and so take three rounds in four from then on.
                let trust = f64::from(round < 30 || round % 4 == 0);
                for &state in &states {
                    let mirror = all.after(state, TurnEnd::Bust);
                    let (ours, theirs) = (secants[secant_of(state)], secants[secant_of(mirror)]);
                    let (a, b) = (trust * ours.slope, trust * theirs.slope);
                    let ([x0, x1], [y0, y1]) =
                        ([theirs.mirror, ours.value], [ours.mirror, theirs.value]);
                    values[all.index(state)] = x0 + ((x1 - x0) + a * (y1 - y0)) / (1.0 - a * b);
                }
                let moved = |state: &State| {
                    (values[all.after_bust(*state)] - secants[secant_of(*state)].mirror).abs()
                };
                open = states.iter().copied().filter(|state| moved(state) > tolerance).collect();
                if open.is_empty() || round + 1 == MOST_ROUNDS {
                    error = states.iter().map(moved).fold(error, f64::max);
                    break;
                }
            }
            self.context.advance(self.work(&states));
        }
        Ok(error)
    }

    /// Carries on the plane through the nearest states of the two sums above.
    fn guess(&self, state: State, values: &[f64]) -> f64 {
        let ahead = |standing: Standing, by| Standing::with_score(standing.score + Steps(by));
        let at = |mine, theirs| {
            let (mine, theirs) = (ahead(state.mine, mine), ahead(state.theirs, theirs));
            let is_short = mine.score.max(theirs.score) < self.states.game.goal;
            is_short.then(|| values[self.states.index(State { mine, theirs, ..state })])
        };
        match (at(1, 0), at(0, 1), at(1, 1)) {
            (Some(mine), Some(theirs), Some(both)) => mine + theirs - both,
            (mine, theirs, _) => mine.or(theirs).unwrap_or(values[self.states.index(state)]),
        }
    }

    /// One Gauss-Seidel sweep, and the most that it moved any figure. Within a sum, more busts come
    /// first: then only a penalty or a wipe reads a figure of the sweep before.
    pub fn sweep(&self, values: &mut [f64]) -> Result<f64> {
        let all = self.states;
        let (bust_sums, mut moved) = ((0..2 * all.game.penalty.counts - 1).rev(), 0.0_f64);
        for (sum, busts) in all.sums().rev().cartesian_product(bust_sums) {
            let states = all.with_sums(sum, busts);
            for (&state, value) in states.iter().zip(self.turns(&states, values)?) {
                moved = moved.max((value - values[all.index(state)]).abs());
                values[all.index(state)] = value;
            }
            self.context.advance(self.work(&states));
        }
        Ok(moved)
    }

    /// Each sweep solves the mirrors, and takes what a lower score leads to from the sweep before.
    fn solve_with_falls(&self, values: &mut [f64]) -> Result<f64> {
        /// A sweep need not be much more exact than the next will leave it.
        const SHARE_OF_LAST_MOVE: f64 = 0.3;
        // Sweeps are cheap enough to go on until the digits that are shown have settled.
        let (tolerance, starts) = (self.tolerance / 100.0, self.states.starts());
        self.repeat(tolerance, |last_move| {
            let before = values[..starts].to_vec();
            let inner = last_move.map_or(1e-3, |moved| SHARE_OF_LAST_MOVE * moved).max(tolerance);
            let error = self.solve_mirrors(values, inner, last_move.is_none())?;
            Ok(before
                .iter()
                .zip(&*values)
                .map(|(old, new)| (new - old).abs())
                .fold(error, f64::max))
        })
    }

    /// Repeats a sweep, which is told how far the one before moved any figure, and says the same.
    fn repeat(
        &self,
        tolerance: f64,
        mut sweep: impl FnMut(Option<f64>) -> Result<f64>,
    ) -> Result<f64> {
        let mut last_move = None;
        // A tiny game can afford the many sweeps that rare banks call for.
        for count in 1..=(MOST_SWEPT / self.work_of_a_sweep()).clamp(1_000, 500_000) {
            let still = last_move.map(|moved| format!(", figures still move by {moved:.0e}"));
            let task = format!("{}: sweep {count}{}", self.task, still.unwrap_or_default());
            self.context.begin(&task, self.work_of_a_sweep());
            let moved = sweep(last_move)?;
            let before = last_move.replace(moved).unwrap_or(f64::MAX);
            // Moves that shrink by a ratio r add up to `moved / (1 − r)`. Rounding sets the floor.
            if moved <= (tolerance * (1.0 - moved / before)).max(self.tolerance * 1e-5) {
                break;
            }
        }
        Ok(last_move.unwrap_or_default())
    }
}
