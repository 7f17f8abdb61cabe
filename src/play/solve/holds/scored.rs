//! Solves a turn of re-rolls whose last roll pays its optimal score.

use itertools::Itertools;

use super::pass::TurnPass;
use crate::play::graph::ScoredTurn;
use crate::play::solve::vector::Vector;

impl ScoredTurn {
    /// Solves turns in which `worth(lane, score)` is what an end is worth.
    pub fn solve(&self, pass: &mut TurnPass, worth: impl Fn(usize, Option<i64>) -> f64) -> Vector {
        let worths = self.scores.iter().map(|score| Vector::from_fn(|lane| worth(lane, *score)));
        let worths = worths.collect_vec();
        for (stops, places) in pass.stops.iter_mut().zip(&self.places) {
            stops.iter_mut().zip(places).for_each(|(stop, place)| *stop = worths[*place as usize]);
        }
        pass.solve()
    }

    /// Solves the turn that scores most, in every lane, and gives its mean.
    pub fn solve_for_points(&self, pass: &mut TurnPass) -> f64 {
        self.solve(pass, |_, score| score.unwrap_or(0) as f64).0[0] + 0.0
    }

    /// The mean of the turn that scores most.
    pub fn mean(&self) -> f64 {
        self.solve_for_points(&mut TurnPass::for_the_mean(&self.model))
    }

    /// The chance of each of the `scores`, with the play of the last solve.
    pub fn chances(&self, pass: &mut TurnPass) -> Vec<Vector> {
        let mut chances = vec![Vector::ZERO; self.scores.len()];
        for (end, place) in pass.find_ends().iter().flatten().zip(self.places.iter().flatten()) {
            let sum = &mut chances[*place as usize];
            *sum = Vector::from_fn(|lane| sum.0[lane] + end.0[lane]);
        }
        chances
    }

    /// Each of the `scores`, with its chance in the turn that scores most.
    pub fn chances_for_points(&self) -> Vec<(Option<i64>, f64)> {
        let mut pass = TurnPass::new(&self.model);
        self.solve_for_points(&mut pass);
        self.scores
            .iter()
            .copied()
            .zip(self.chances(&mut pass).iter().map(|lanes| lanes.0[0]))
            .collect()
    }
}
