//! What a scorer pays for the combinations that it pays otherwise than the rules.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::evidence::{Case, Evidence};
use crate::base::limits;
use crate::rules::{Pick, Rules};

impl Evidence<'_> {
    /// The combination whose price explains the answer.
    pub fn repriced(&self, case: &Case, prices: &FxHashMap<usize, i64>) -> Option<usize> {
        let id = self.optimal_moves(case).into_iter().find(|id| prices.contains_key(id))?;
        let fits = case.score().map(i128::from) == Some(self.priced(case, prices));
        fits.then_some(self.rules().moves.scoring[id].combo)
    }

    /// What the optimal partition would pay at the scorer's prices.
    fn priced(&self, case: &Case, prices: &FxHashMap<usize, i64>) -> i128 {
        let price =
            |id| i128::from(*prices.get(&id).unwrap_or(&self.rules().moves.scoring[id].points));
        self.optimal_moves(case).into_iter().map(price).sum()
    }

    /// Reads prices off the rolls that score one move alone, and keeps those that the rest
    /// bear out.
    pub fn learn_prices(&self, steady: &[(&Case, i64)]) -> FxHashMap<usize, i64> {
        let moves = steady.iter().map(|(case, _)| self.optimal_moves(case)).collect_vec();
        let alone = steady
            .iter()
            .zip(&moves)
            .filter_map(|(fault, moves)| Some((*moves.iter().exactly_one().ok()?, fault)));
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
            let ((agree, all), (case, _)) = (votes[id], alone[id][0]);
            // A price that some other partition pays is better read as that partition, unless the
            // scorer pays it where that partition is not the best of the rest.
            let is_unlikely = |lesser: Vec<usize>| {
                let leaves_dice = self.dice_in(&lesser) < self.dice_in(&[*id]);
                leaves_dice && agree > alone[id].len() && self.can_add_to(case, &lesser)
            };
            2 * agree > all && self.paying(case, *price).is_none_or(is_unlikely)
        });
        self.drop_derived(&mut prices, |id| alone[&id][0].0);
        prices
    }

    /// Drops the prices that are only what other combinations pay, at their own prices, for the
    /// same dice. `source` gives the roll that a price was read off.
    fn drop_derived<'c>(
        &self,
        prices: &mut FxHashMap<usize, i64>,
        source: impl Fn(usize) -> &'c Case<'c>,
    ) {
        let combo_of = |id: &usize| self.rules().moves.scoring[*id].combo;
        let combos = prices.keys().map(combo_of).unique().collect_vec();
        if combos.len() < 2 {
            return;
        }
        let as_paid = self.at_prices(prices);
        for combo in combos {
            let (due, paid) = (self.without(self.rules(), combo), self.without(&as_paid, combo));
            prices.retain(|id, price| {
                let case = source(*id);
                let is_needed = combo_of(id) == combo && due(case.row) != case.right;
                !(is_needed && paid(case.row) == *price)
            });
        }
    }

    /// The rules as the scorer pays them.
    pub fn at_prices(&self, prices: &FxHashMap<usize, i64>) -> Rules {
        // No sum of a price for each die can overflow.
        let most = i64::MAX / 2 / limits::DICE.most as i64;
        // Where combinations add up, the tables take none that costs points.
        let least = if self.rules().pick() == Pick::Many { 0 } else { -most };
        let mut rules = self.rules().clone();
        if rules.most_points <= most {
            for (id, price) in prices {
                rules.moves.scoring[*id].points = (*price).clamp(least, most);
            }
        }
        rules
    }

    /// Whether the dice that `moves` leave could score more.
    fn can_add_to(&self, case: &Case, moves: &[usize]) -> bool {
        let left = moves.iter().try_fold(self.roll(case), |left, id| {
            left.without(&self.rules().moves.scoring[*id].dice)
        });
        let scores = |left| self.analysis.scores.best(self.space().row(&left)).is_some();
        self.rules().pick() == Pick::Many && left.is_some_and(scores)
    }
}
