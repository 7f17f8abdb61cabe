//! A turn of re-rolls whose last roll pays its optimal score.

use std::sync::Arc;

use itertools::Itertools;

use super::pass::TurnPass;
use crate::context::Context;
use crate::error::Result;
use crate::play::model::RerollModel;
use crate::play::vector::Vector;
use crate::rules::Rules;
use crate::score::optimal_points;

#[derive(Hash)]
pub(crate) struct ScoredTurn {
    pub model: Arc<RerollModel>,
    /// Every score that a turn can end on, lowest first, and before them any bust.
    pub scores: Vec<Option<i64>>,
    /// By scoring and then by roll, a place among them.
    places: Vec<Vec<u32>>,
}

impl ScoredTurn {
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        let (model, quiet) = (RerollModel::new(rules)?, context.quiet());
        let points = |rerolls| {
            optimal_points(&rules.after_rerolls(rerolls), &model.space, &model.rolls, &quiet)
        };
        let points = (0..model.scorings).map(points).collect_vec();
        context.check()?;
        let scores = points.iter().flatten().copied().sorted_unstable().dedup().collect_vec();
        let place = |score: &Option<i64>| scores.partition_point(|it| it < score) as u32;
        let places = points.iter().map(|points| points.iter().map(place).collect()).collect();
        Ok(Self { model: Arc::new(model), scores, places })
    }

    /// The score of a roll after so many re-rolls.
    #[inline]
    pub fn score(&self, rerolls: usize, roll: usize) -> Option<i64> {
        self.scores[self.places[self.model.scoring(rerolls)][roll] as usize]
    }

    /// Solves turns in which `worth(lane, score)` is what an end is worth.
    pub fn solve(&self, pass: &mut TurnPass, worth: impl Fn(usize, Option<i64>) -> f64) -> Vector {
        let worths = self.scores.iter().map(|it| Vector::from_fn(|lane| worth(lane, *it)));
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
        self.scores.iter().copied().zip(self.chances(&mut pass).iter().map(|it| it.0[0])).collect()
    }
}
