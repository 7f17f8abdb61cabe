//! Solves games in which a score can fall, by sweeping over all sums until nothing moves.

use itertools::izip;

use super::anderson::Anderson;
use super::fixed_point::{FixedPointSolver, Played, does_not_converge, rounding_of};
use super::states::TurnStart;
use crate::base::Result;
use crate::play::state::{RaceRules, Standing, Steps};

/// So many sweeps predict penalties. A game that needs more does not move smoothly enough for that.
const PREDICTING_SWEEPS: u64 = 8;
/// So many sweeps do the highest sums three times. After that, those are as settled as the rest.
const SWEEPS_NEAR_THE_GOAL: u64 = 2;
/// A game that needs more sweeps has rare banks or frequent falls, and gets [`Anderson`]'s help.
const UNAIDED_SWEEPS: u64 = 40;

/// What a sweep is told of those before it.
#[derive(Clone, Copy)]
struct EarlierSweeps<'a> {
    /// The figures as they left them.
    figures: &'a [f64],
    /// The most that the last moved any figure.
    moved: Option<f64>,
    count: u64,
}

/// A sweep is compared with the figures before it, and one that predicts keeps a second copy.
pub(super) fn copies_of_the_states(game: RaceRules) -> usize {
    1 + usize::from(game.has_penalty()) + usize::from(game.has_penalty() || game.can_fall)
}

impl<Turn: Fn(&[TurnStart], &[f64]) -> Result<Played> + Sync> FixedPointSolver<'_, Turn> {
    pub(super) fn solve_with_a_penalty(&self, values: &mut [f64]) -> Result<f64> {
        let all = self.states.sums().count();
        self.repeat(
            values,
            self.unknown.tolerance,
            |values, EarlierSweeps { figures, count, .. }| {
                // A wipe could read a figure before it is predicted.
                if count >= PREDICTING_SWEEPS || self.states.game.can_fall {
                    return self.sweep(values);
                }
                let mut played = figures.to_vec();
                let mut predict =
                    |sum, values: &mut _| self.predict_penalties(sum, &mut played, values);
                // Near the goal, a penalty matters most and turns are shortest. So the highest fifth of
                // the sums goes first, and then the highest two.
                if count < SWEEPS_NEAR_THE_GOAL {
                    self.sweep_down_to(4 * all / 5, values, &mut predict)?;
                    self.sweep_down_to(3 * all / 5, values, &mut predict)?;
                }
                self.sweep_down_to(0, values, predict)
            },
        )
    }

    /// One Gauss-Seidel sweep, and the most that it moved any figure that it had read before.
    pub fn sweep(&self, values: &mut [f64]) -> Result<f64> {
        self.sweep_down_to(0, values, |_, _| ())
    }

    /// Within a sum, more busts come first. So only a wipe reads a figure of the sweep before, or a
    /// penalty, after which the opponent has no busts.
    fn sweep_down_to(
        &self,
        lowest: usize,
        values: &mut [f64],
        mut after_sum: impl FnMut(usize, &mut [f64]),
    ) -> Result<f64> {
        let (all, mut moved) = (self.states, 0.0_f64);
        for sum in (lowest..=*all.sums().end()).rev() {
            for busts in (0..2 * all.game.penalty.counts - 1).rev() {
                let states = all.with_sums(sum, busts);
                for (&state, value) in states.iter().zip(self.turns(&states, values)?) {
                    let old = std::mem::replace(&mut values[all.index(state)], value);
                    if state.theirs.busts == 0 || all.game.can_fall {
                        moved = moved.max((value - old).abs());
                    }
                }
                self.context.advance(if lowest == 0 { self.work(&states) } else { 0 });
            }
            after_sum(sum, values);
        }
        Ok(moved)
    }

    /// Moves the figures that a penalty at the next sum leads to, by as much as the like figures of
    /// this sum have moved since they were last `played`. A sweep moves its figures smoothly, so
    /// this saves about a third of all sweeps.
    fn predict_penalties(&self, sum: usize, played: &mut [f64], values: &mut [f64]) {
        let (all, game) = (self.states, self.states.game);
        let after_a_penalty = |sum| {
            let states = (0..game.penalty.counts).flat_map(move |busts| all.with_sums(sum, busts));
            states.filter(|state| state.theirs.busts == 0)
        };
        let gap = game.cost + Steps::ONE;
        for state in sum.checked_sub(gap.row()).into_iter().flat_map(after_a_penalty) {
            // Both scores go the same share of their way to the goal.
            let [mine, theirs] =
                [state.mine, state.theirs].map(|standing| (game.goal - standing.score).0);
            let my_part = (gap.0 * mine + (mine + theirs) / 2) / (mine + theirs);
            if my_part < mine && gap.0 - my_part < theirs {
                let ahead = |standing: Standing, by| Standing {
                    score: standing.score + Steps(by),
                    ..standing
                };
                let (mine, theirs) =
                    (ahead(state.mine, my_part), ahead(state.theirs, gap.0 - my_part));
                let like = all.index(TurnStart { mine, theirs, ..state });
                values[all.index(state)] += values[like] - played[like];
            }
        }
        after_a_penalty(sum)
            .map(|state| all.index(state))
            .for_each(|state| played[state] = values[state]);
    }

    /// Each sweep solves the mirrors, and takes what a lower score leads to from the sweep before.
    pub(super) fn solve_with_falls(&self, values: &mut [f64]) -> Result<f64> {
        /// A sweep need not be much more exact than the next will leave it.
        const SHARE_OF_LAST_MOVE: f64 = 0.3;
        // Sweeps are cheap enough to go on until the digits that are shown have settled.
        let tolerance = self.unknown.tolerance / 100.0;
        self.repeat(values, tolerance, |values, EarlierSweeps { figures, moved, count }| {
            // Anderson's method needs each sweep to do just the same.
            let share = if count < UNAIDED_SWEEPS { SHARE_OF_LAST_MOVE } else { 0.0 };
            let inner = moved.map_or(1e-3, |moved| share * moved).max(tolerance);
            let error = self.solve_mirrors(values, inner, moved.is_none())?;
            Ok(izip!(figures, &*values).map(|(old, new)| (new - old).abs()).fold(error, f64::max))
        })
    }

    /// Repeats a sweep, which says how far it moved any figure, and gives the last such move.
    fn repeat(
        &self,
        values: &mut [f64],
        tolerance: f64,
        mut sweep: impl FnMut(&mut [f64], EarlierSweeps) -> Result<f64>,
    ) -> Result<f64> {
        const MOST_SWEPT: u64 = 100_000_000;
        let (starts, mut last_move) = (self.states.starts(), None);
        let mut anderson = Anderson::new(starts);
        // A tiny game can afford the many sweeps that rare banks call for.
        let most = (MOST_SWEPT / self.work_of_a_sweep()).clamp(1_000, 20_000);
        for count in 0..most {
            let still = last_move.map(|moved| format!(", figures still move by {moved:.0e}"));
            let task =
                format!("{}: sweep {}{}", self.unknown.task, count + 1, still.unwrap_or_default());
            self.context.begin(&task, self.work_of_a_sweep());
            let figures = values[..starts].to_vec();
            let moved =
                sweep(values, EarlierSweeps { figures: &figures, moved: last_move, count })?;
            let ratio = moved / last_move.replace(moved).unwrap_or(f64::MAX);
            // Moves that shrink by a ratio r add up to `moved / (1 − r)`.
            let share = (1.0 - ratio).min(1.0 / anderson.amplification);
            let largest = figures.iter().fold(0.0, |most: f64, figure| most.max(figure.abs()));
            if moved <= (tolerance * share).max(rounding_of(largest)) {
                return Ok(moved);
            }
            if (UNAIDED_SWEEPS..most - 1).contains(&count) {
                anderson.improve(&figures, &mut values[..starts]);
            }
        }
        let moved = last_move.unwrap_or_default();
        if moved <= self.unknown.tolerance { Ok(moved) } else { Err(does_not_converge(moved)) }
    }
}
