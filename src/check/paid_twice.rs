//! Scorers that pay for the dice of a combination a second time.

use itertools::Itertools;

use super::cause::{Cause, Discrepancy, SecondPayment};
use super::evidence::{Case, Evidence};
use crate::rules::Pick;

impl Evidence<'_> {
    /// One combination that is paid too much may just have another price, so at least two ways to
    /// score must show it, and most of the differences that could.
    pub(super) fn blame_paying_twice(&self, faults: &mut [Discrepancy]) {
        let moves = &self.rules().moves.scoring;
        let is_high = |fault: &Discrepancy| {
            fault.cause == Cause::Unexplained && fault.case.example().score > fault.case.right
        };
        if self.rules().pick() == Pick::One || !faults.iter().any(is_high) {
            return;
        }
        let larger = |case: &Case| {
            self.optimal_moves(case).into_iter().filter(|id| moves[*id].dice.len() > 1)
        };
        let used = faults
            .iter()
            .filter(|fault| is_high(fault))
            .flat_map(|fault| larger(&fault.case))
            .unique()
            .collect_vec();
        for again in [SecondPayment::Singles, SecondPayment::SmallerCombination] {
            let most_dice = |id: usize| {
                if again == SecondPayment::Singles { 1 } else { moves[id].dice.len() - 1 }
            };
            let mut extra = vec![0; moves.len()];
            for (most, ids) in used.iter().into_group_map_by(|id| most_dice(**id)) {
                let mut smaller = self.rules().clone();
                smaller.moves.scoring.retain(|fit| fit.dice.len() <= most);
                let pays = self.of_rolls_under(&smaller);
                ids.iter().for_each(|id| extra[**id] = pays(self.space().row(&moves[**id].dice)));
            }
            let surplus = |case: &Case| larger(case).map(|id| i128::from(extra[id])).sum::<i128>();
            let bearing =
                faults.iter_mut().filter(|fault| is_high(fault) && surplus(&fault.case) > 0);
            let (fitting, others): (Vec<_>, Vec<_>) = bearing.partition(|fault| {
                fault.case.score().map(i128::from)
                    == Some(i128::from(fault.case.right) + surplus(&fault.case))
            });
            let shown_by =
                fitting.iter().flat_map(|fault| larger(&fault.case)).filter(|id| extra[*id] > 0);
            if shown_by.unique().nth(1).is_some() && fitting.len() > others.len() {
                fitting.into_iter().for_each(|fault| fault.cause = Cause::PaidTwice(again));
            }
        }
    }
}
