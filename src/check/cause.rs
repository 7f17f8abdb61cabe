//! The cause of each difference.
//!
//! A claim about a combination must hold on every roll checked that bears on it. What no such
//! claim covers is told by what the one answer shows: too high, a lesser partition, or nothing.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::evidence::{Case, Evidence};
use crate::dice::Face;
use crate::rules::Pick;
use crate::score::partition_paying;

/// Where only some rolls were checked, fewer misses than this show a miss, and no more.
const ROLLS_TO_SAY_NEVER: usize = 3;

/// Combinations are given by their place in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Cause {
    DependsOnOrder,
    /// The same dice in the same order got two answers.
    Inconsistent,
    NeverScored(usize),
    /// Scored as if the combination's `distinct` were the opposite.
    Distinctness(usize),
    PaidOtherwise(usize),
    FalseBust,
    KeepRefused,
    IllegalKeepPaid,
    TooHigh,
    LargerCombinationTaken,
    SpareDiceDropped,
    WildMisplaced,
    SometimesMissed(usize),
    LesserPartition,
    Unexplained,
}

/// A roll that differs.
pub(super) struct Fault<'a> {
    pub case: Case<'a>,
    pub cause: Cause,
    /// Moves that would pay what the scorer said, where the cause rests on them.
    pub partition: Option<Vec<usize>>,
}

pub(super) struct Diagnosis<'a> {
    /// In table order.
    pub faults: Vec<Fault<'a>>,
    /// What the scorer pays for the moves that it pays otherwise.
    pub prices: FxHashMap<usize, i64>,
}

impl<'a> Evidence<'a> {
    pub fn diagnose(&self) -> Diagnosis<'a> {
        self.analysis.partitions();
        let differing = self.cases.iter().filter(|case| case.differs());
        let mut faults = differing
            .map(|&case| Fault { case, cause: self.instability(&case), partition: None })
            .collect_vec();
        let steady = self.cases.iter().filter_map(|case| Some((case, case.score()?))).collect_vec();
        let combos = 0..self.rules().combos().len();
        let prices = self.learn_prices(&steady);

        for combo in combos.clone() {
            let Some(flipped) = self.with_distinct_flipped(combo) else { continue };
            let bears = |case: &Case| flipped(case.row) != case.right;
            let mut bearing = steady.iter().filter(|(case, _)| bears(case));
            if bearing.all(|(case, _)| case.does_no_better_than(flipped(case.row)))
                && self.is_ever_scored(combo, &steady)
            {
                claim(&mut faults, |case| bears(case).then_some(Cause::Distinctness(combo)));
            }
        }
        claim(&mut faults, |case| {
            let repriced =
                self.optimal_moves(case).into_iter().find(|id| prices.contains_key(id))?;
            let fits = case.score().map(i128::from) == Some(self.priced(case, &prices));
            fits.then_some(Cause::PaidOtherwise(self.rules().moves[repriced].combo))
        });
        // For each fault, the combinations that it needs and does no better than doing without.
        let mut lacking = vec![Vec::new(); faults.len()];
        for combo in combos {
            let without = self.under(&self.rules().only(|other| other != combo));
            let needs = |case: &Case| without(case.row) != case.right;
            let lacks = |case: &Case| needs(case) && case.does_no_better_than(without(case.row));
            let bearing = self.cases.iter().filter(|case| needs(case)).collect_vec();
            let telling = self.is_complete() || bearing.len() >= ROLLS_TO_SAY_NEVER;
            if telling && bearing.iter().all(|case| lacks(case)) {
                claim(&mut faults, |case| needs(case).then_some(Cause::NeverScored(combo)));
            }
            faults
                .iter()
                .zip(&mut lacking)
                .filter(|(fault, _)| lacks(&fault.case))
                .for_each(|(_, it)| it.push(combo));
        }
        let open = faults
            .par_iter_mut()
            .zip(lacking)
            .filter(|(fault, _)| fault.cause == Cause::Unexplained);
        open.for_each(|(fault, lacking)| {
            (fault.cause, fault.partition) = self.read_alone(&fault.case, &lacking)
        });
        self.blame_wilds(&mut faults);
        Diagnosis { faults, prices }
    }

    fn instability(&self, case: &Case) -> Cause {
        if case.score().is_some() {
            return Cause::Unexplained;
        }
        match case
            .samples
            .iter()
            .map(|it| (it.dice, it.score))
            .unique()
            .map(|(dice, _)| dice)
            .all_unique()
        {
            true => Cause::DependsOnOrder,
            false => Cause::Inconsistent,
        }
    }

    fn with_distinct_flipped(&self, combo: usize) -> Option<impl Fn(usize) -> i64 + use<>> {
        self.rules().combos()[combo].patterns.iter().find(|pattern| pattern.letters.len() > 1)?;
        let mut file = self.rules().file.clone();
        Arc::make_mut(&mut file.combos)[combo].distinct ^= true;
        let variant = file.validate_for_wilds(self.rules().wilds).ok()?;
        variant.space().ok()?;
        Some(self.under(&variant))
    }

    /// Whether some roll that rests on the combination is right, or none was checked.
    fn is_ever_scored(&self, combo: usize, steady: &[(&Case, i64)]) -> bool {
        let without = self.under(&self.rules().only(|other| other != combo));
        let mut bearing =
            steady.iter().filter(|(case, _)| without(case.row) != case.right).peekable();
        bearing.peek().is_none() || bearing.any(|(case, score)| *score == case.right)
    }

    /// The moves behind the right answer.
    pub fn optimal_moves(&self, case: &Case) -> Vec<usize> {
        if self.as_keeps && case.right != self.analysis.scores.optimal(case.row) {
            return self.paying(case, case.right).unwrap_or_default();
        }
        self.analysis.partitions().moves(case.row).collect()
    }

    fn paying(&self, case: &Case, points: i64) -> Option<Vec<usize>> {
        let (roll, analysis) = (self.roll(case), self.analysis);
        let moves =
            partition_paying(self.rules(), &analysis.space, &analysis.scores, &roll, points)?;
        (!self.as_keeps || self.dice_in(&moves) == roll.len()).then_some(moves)
    }

    fn dice_in(&self, moves: &[usize]) -> usize {
        moves.iter().map(|id| self.rules().moves[*id].dice.len()).sum()
    }

    /// What the optimal partition would pay at the scorer's prices.
    fn priced(&self, case: &Case, prices: &FxHashMap<usize, i64>) -> i128 {
        let price = |id| i128::from(*prices.get(&id).unwrap_or(&self.rules().moves[id].points));
        self.optimal_moves(case).into_iter().map(price).sum()
    }

    /// Reads prices off the rolls that score one move alone, and keeps those that the rest bear out.
    fn learn_prices(&self, steady: &[(&Case, i64)]) -> FxHashMap<usize, i64> {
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

    /// What one answer shows by itself.
    fn read_alone(&self, case: &Case, lacking: &[usize]) -> (Cause, Option<Vec<usize>>) {
        let (score, moves) = (case.example().score, &self.rules().moves);
        let illegal = self.as_keeps && self.analysis.scores.keep(case.row).is_none();
        match score {
            _ if illegal => return (Cause::IllegalKeepPaid, None),
            0 if self.as_keeps => return (Cause::KeepRefused, None),
            0 => return (Cause::FalseBust, None),
            _ if score > self.analysis.scores.optimal(case.row) => return (Cause::TooHigh, None),
            _ => {}
        }
        let Some(paying) = self.paying(case, score) else { return (Cause::Unexplained, None) };
        let best = self
            .optimal_moves(case)
            .into_iter()
            .sorted_by_key(|id| Reverse(moves[*id].points))
            .collect_vec();
        if paying.len() < best.len() && self.dice_in(&paying) >= self.dice_in(&best) {
            return (Cause::LargerCombinationTaken, Some(paying));
        }
        if let Some((richest, others)) = best.split_first()
            && !self.as_keeps
        {
            let pays = |some: &Vec<&usize>| {
                some.iter().map(|id| moves[**id].points).sum::<i64>() + moves[*richest].points
                    == score
            };
            if let Some(some) = others.iter().powerset().take(1024).find(pays) {
                return (
                    Cause::SpareDiceDropped,
                    Some([richest].into_iter().chain(some).copied().collect()),
                );
            }
        }
        let missed = best.iter().map(|id| moves[*id].combo).find(|combo| lacking.contains(combo));
        (missed.map_or(Cause::LesserPartition, Cause::SometimesMissed), Some(paying))
    }

    /// A lesser partition that is taken only when a wild shows is about the wild.
    fn blame_wilds(&self, faults: &mut [Fault]) {
        let is_lesser = |cause| {
            matches!(
                cause,
                Cause::SometimesMissed(_) | Cause::LesserPartition | Cause::LargerCombinationTaken
            )
        };
        let natural = |case: &Case| self.roll(case).count(Face::WILD) == 0;
        let without_wilds =
            faults.iter().filter(|it| natural(&it.case)).map(|it| it.cause).unique().collect_vec();
        let wild_only = faults
            .iter_mut()
            .filter(|it| is_lesser(it.cause) && !without_wilds.contains(&it.cause));
        wild_only.for_each(|fault| fault.cause = Cause::WildMisplaced);
    }
}

/// Gives the faults that are still unexplained the cause that `explain` finds.
fn claim(faults: &mut [Fault], explain: impl Fn(&Case) -> Option<Cause>) {
    for fault in faults.iter_mut().filter(|fault| fault.cause == Cause::Unexplained) {
        fault.cause = explain(&fault.case).unwrap_or(Cause::Unexplained);
    }
}
