//! Solves each state with its mirror, which a bust leads to, by the secant method.
//!
//! The state's figure x and its mirror's y each depend on the other alone. Let the last turns have
//! given `x₁ = f(y₀)` and `y₁ = g(x₀)`, with slopes a and b. The system
//!
//! ```text
//! x = x₁ + a (y − y₀)
//! y = y₁ + b (x − x₀)
//! ```
//!
//! has the solution `x = x₀ + ((x₁ − x₀) + a (y₁ − y₀)) / (1 − a b)`. A slope is the chance of a
//! bust, give or take its sign, so `|a b| < 1`.

use super::fixed_point::{FixedPointSolver, Played, does_not_converge, rounding_of};
use super::states::TurnStart;
use crate::base::Result;
use crate::play::state::{Standing, TurnEnd};

const MOST_ROUNDS: usize = 20_000;

/// A state's figure as a line in that of its mirror, through the last point tried.
#[derive(Clone, Copy, Default)]
struct Secant {
    mirror: f64,
    value: f64,
    slope: f64,
    /// The most by which the slope can be wrong, as far as is known.
    doubt: f64,
}

impl Secant {
    /// The first point of a state borrows the slope of the sum before.
    fn pass_through(&mut self, [mirror, value]: [f64; 2], is_first: bool, is_linear: bool) {
        /// Keeps `1 − a b` above 0.
        const STEEPEST: f64 = 1.0 - 1e-12;
        let (run, rounding) = (mirror - self.mirror, rounding_of(value));
        self.doubt = 1.0;
        // A slope from a shorter run could be more than a tenth rounding.
        if !is_first && run.abs() > 10.0 * rounding {
            self.slope = ((value - self.value) / run).clamp(-STEEPEST, STEEPEST);
            self.doubt = if is_linear { rounding / run.abs() } else { 1.0 };
        }
        (self.mirror, self.value) = (mirror, value);
    }
}

impl<Turn: Fn(&[TurnStart], &[f64]) -> Result<Played> + Sync> FixedPointSolver<'_, Turn> {
    /// Starts from the figures as they are or, if they `are_blank`, from an extrapolated guess.
    /// Gives the most by which a figure can fail its equation.
    pub(super) fn solve_mirrors(
        &self,
        values: &mut [f64],
        tolerance: f64,
        are_blank: bool,
    ) -> Result<f64> {
        let (all, scores) = (self.states, self.states.game.scores());
        let (mut secants, mut error) = (vec![Secant::default(); all.seats * scores], 0.0_f64);
        let secant_of =
            |state: TurnStart| state.mover.index() * scores + all.game.place(state.mine.score);
        // Offers are not moved along the secant.
        let is_linear = self.unknown.is_linear && !all.game.has_piggyback();
        for sum in all.sums().rev() {
            let states = all.with_sums(sum, 0);
            for &state in states.iter().filter(|_| are_blank) {
                values[all.index(state)] = self.guess(state, values);
            }
            let mut open = states.clone();
            for round in 0.. {
                for (&state, value) in open.iter().zip(self.turns(&open, values)?) {
                    let point = [values[all.after_bust(state)], value];
                    secants[secant_of(state)].pass_through(point, round == 0, is_linear);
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
                let off = |state: &TurnStart| {
                    let Secant { mirror, doubt, .. } = secants[secant_of(*state)];
                    (values[all.after_bust(*state)] - mirror).abs() * doubt.max(1.0 - trust)
                };
                open = states.iter().copied().filter(|state| off(state) > tolerance).collect();
                let most = states.iter().map(off).fold(0.0, f64::max);
                if open.is_empty() || (round == MOST_ROUNDS && most <= self.unknown.tolerance) {
                    error = error.max(most);
                    break;
                } else if round == MOST_ROUNDS {
                    return Err(does_not_converge(most));
                }
            }
            self.context.advance(self.work(&states));
        }
        Ok(error)
    }

    /// Carries on a parabola along each score, through the nearest states of the sums above. It
    /// sets their mixed difference to 0, of the second order in each score that has the room.
    fn guess(&self, state: TurnStart, values: &[f64]) -> f64 {
        const DIFFERENCES: [&[f64]; 3] = [&[1.0], &[1.0, -1.0], &[1.0, -2.0, 1.0]];
        let (game, own) = (&self.states.game, self.states.index(state));
        let weights =
            |standing: Standing| DIFFERENCES[(standing.score.short_of(game.goal).row() - 1).min(2)];
        let (mine, theirs) = (weights(state.mine), weights(state.theirs));
        let along_theirs = |first: usize, skipped: usize| -> f64 {
            theirs.iter().zip(&values[first..]).skip(skipped).map(|(a, b)| a * b).sum()
        };
        let row = |(ahead, weight): (usize, &f64)| {
            weight * along_theirs(own + ahead * game.scores(), usize::from(ahead == 0))
        };
        match mine.len() * theirs.len() {
            1 => values[own],
            _ => -mine.iter().enumerate().map(row).sum::<f64>(),
        }
    }
}
