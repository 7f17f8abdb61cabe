//! What a scorer pays for the combinations that it pays otherwise than the rules.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::evidence::{Case, Evidence};
use crate::rules::Pick;

impl Evidence<'_> {
    /// The combination whose price explains the answer.
    pub fn repriced(&self, case: &Case, prices: &FxHashMap<usize, i64>) -> Option<usize> {
        let id = self.optimal_moves(case).into_iter().find(|id| prices.contains_key(id))?;
        let fits = case.score().map(i128::from) == Some(self.priced(case, prices));
        fits.then_some(self.rules().moves[id].combo)
    }

    /// What the optimal partition would pay at the scorer's prices.
    fn priced(&self, case: &Case, prices: &FxHashMap<usize, i64>) -> i128 {
        let price = |id| i128::from(*prices.get(&id).unwrap_or(&self.rules().moves[id].points));
        self.optimal_moves(case).into_iter().map(price).sum()
    }

    /// Reads prices off the rolls that score one move alone, and keeps those that the rest bear out.
    pub fn learn_prices(&self, steady: &[(&Case, i64)]) -> FxHashMap<usize, i64> {
        let moves = steady.iter().map(|(case, _)| self.optimal_moves(case)).collect_vec();
        let alone = steady
            .iter()
            .zip(&moves)
            .filter_map(|(it, moves)| Some((*moves.iter().exactly_one().ok()?, it)));
        let alone = alone.into_group_map();
        let price = |seen: &[&(&Case, i64)]| {
            let price = seen.iter().map(|(_, score)| *score).all_equal_value().ok()?;
            (price != 0 && price != seen[0].0.right).then_some(price)
        };
        let mut prices: FxHashMap<_, _> =
            alone.iter().filter_map(|(id, seen)| Some((*id, price(seen)?))).collect();
        let mut votes = FxHashMap::<usize, (usize, usize)>::default();
        for ((case, score), moves) in steady.iter().zip(&moves) {
            for id in moves.iter().unique().filter(|id| prices.contains_key(id)) {
                let (agree, all) = votes.entry(*id).or_default();
                *agree += usize::from(self.priced(case, &prices) == i128::from(*score));
                *all += 1;
            }
        }
        prices.retain(|id, price| {
            // A price that some other partition pays is better read as that partition, unless the
            // scorer pays it where that partition is not the best of the rest.
            let ((agree, all), (case, _)) = (votes[id], alone[id][0]);
            let lesser = self.paying(case, *price);
            let leaves_points = |moves: &Vec<usize>| {
                self.dice_in(moves) < self.dice_in(&[*id]) && agree > alone[id].len()
            };
            2 * agree > all
                && lesser
                    .as_ref()
                    .is_none_or(|moves| leaves_points(moves) && self.can_add_to(case, moves))
        });
        prices
    }

    /// Whether the dice that `moves` leave could score more.
    fn can_add_to(&self, case: &Case, moves: &[usize]) -> bool {
        let left = moves
            .iter()
            .try_fold(self.roll(case), |left, id| left.without(&self.rules().moves[*id].dice));
        let scores = |left| self.analysis.scores.best(self.space().row(&left)).is_some();
        self.rules().pick() == Pick::Many && left.is_some_and(scores)
    }
}
