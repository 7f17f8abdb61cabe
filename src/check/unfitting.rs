//! A combination that a scorer pays for dice that do not fit it.

use itertools::Itertools;

use super::cause::{Cause, Discrepancy};
use super::evidence::{Case, Evidence};
use crate::dice::Roll;
use crate::rules::{Move, Pick};

/// Among several combinations, fewer rolls than this come to one's price by chance.
const ROLLS_TO_SAY: usize = 3;
/// Every part of a roll is tried, so larger rolls are not.
const MOST_DICE: usize = 10;

impl Evidence<'_> {
    /// Blames the one combination, if there is one, whose price explains every unexplained answer
    /// that is too high.
    pub fn blame_unfitting(&self, faults: &mut [Discrepancy]) {
        let is_open = |fault: &Discrepancy| fault.cause == Cause::Unexplained;
        let is_high = |case: &Case| case.example().score > self.analysis.scores.optimal(case.row);
        let high = faults
            .iter()
            .filter(|fault| is_open(fault) && is_high(&fault.case))
            .map(|fault| fault.case)
            .collect_vec();
        if high.len() < if self.is_of_one_box() { 1 } else { ROLLS_TO_SAY } {
            return;
        }
        let by_combo = self.rules().moves.scoring.iter().into_group_map_by(|fit| fit.combo);
        let suspects = by_combo
            .iter()
            .filter(|(_, moves)| high.iter().all(|case| self.is_paid_as(moves, case)));
        let Ok((combo, moves)) = suspects.exactly_one() else { return };
        for fault in
            faults.iter_mut().filter(|fault| is_open(fault) && self.is_paid_as(moves, &fault.case))
        {
            fault.cause = Cause::PaidUnfitting(*combo);
        }
    }

    /// Whether an answer is what a combination would pay for some dice that make none of its moves,
    /// with the best of the other dice. Its price must be fixed, or the sum of its dice.
    fn is_paid_as(&self, moves: &[&Move], case: &Case) -> bool {
        let (rules, roll) = (self.rules(), self.roll(case));
        let sum = |dice: &Roll| dice.values().into_iter().flatten().fold(0, i64::saturating_add);
        let of_size = |size: usize| {
            let alike = || moves.iter().filter(|fit| fit.dice.len() == size);
            let fixed = alike().map(|fit| fit.points).all_equal_value().ok();
            let is_sum = alike().all(|fit| fit.points == sum(&fit.dice));
            roll.faces().iter().copied().combinations(size).any(|faces| {
                let dice = Roll::of(rules.hand.faces, faces);
                let rest =
                    roll.sorted().without(&dice.sorted()).filter(|_| rules.pick() == Pick::Many);
                let rest =
                    rest.map_or(0, |rest| self.analysis.scores.optimal(self.space().row(&rest)));
                let paid =
                    fixed.or(is_sum.then(|| sum(&dice))).and_then(|price| price.checked_add(rest));
                paid.is_some() && paid == case.score() && alike().all(|fit| fit.dice != dice)
            })
        };
        let sizes = moves.iter().map(|fit| fit.dice.len()).unique();
        roll.len() <= MOST_DICE && sizes.filter(|size| *size > 1).any(of_size)
    }
}
