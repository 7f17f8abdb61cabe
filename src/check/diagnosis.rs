//! Finds the cause of each difference.
//!
//! A claim about a combination must hold on every roll checked that bears on it. What no such
//! claim covers is told by what the one answer shows: too high, a lesser partition, or nothing.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cause::{Cause, Discrepancy};
use super::evidence::{Case, Evidence};
use crate::base::Result;
use crate::dice::Face;
use crate::score::partitions_paying;

/// Where only some rolls were checked, fewer misses than this show a miss, and no more.
const ROLLS_TO_SAY_NEVER: usize = 3;
/// Enough for every part of a partition into eleven combinations.
const MOST_SUBSETS: usize = 1024;

pub(super) struct Diagnosis<'a> {
    /// In table order.
    pub faults: Vec<Discrepancy<'a>>,
    /// What the scorer pays for the moves that it pays otherwise.
    pub prices: FxHashMap<usize, i64>,
}

impl<'a> Evidence<'a> {
    pub fn diagnose(&self) -> Result<Diagnosis<'a>> {
        // Built here, and not by whichever thread asks first.
        self.analysis.partitions();
        self.context.check()?;
        let differing = self.cases.iter().filter(|case| case.differs());
        let mut faults =
            differing.map(|&case| Discrepancy { case, cause: instability(&case) }).collect_vec();
        let steady = self.cases.iter().filter_map(|case| Some((case, case.score()?))).collect_vec();
        let prices = self.learn_prices(&steady);
        blame(&mut faults, |case| self.busted_by(case).map(Cause::BustIgnored));
        self.blame_distinctness(&mut faults, &steady);
        self.blame_paying_twice(&mut faults);
        blame(&mut faults, |case| self.repriced(case, &prices).map(Cause::PaidOtherwise));
        self.blame_unfitting(&mut faults);
        let lacking = self.blame_missing(&mut faults, &prices);
        let open = faults
            .par_iter_mut()
            .zip(lacking)
            .filter(|(fault, _)| fault.cause == Cause::Unexplained && !self.context.is_cancelled());
        open.for_each(|(fault, lacking)| fault.cause = self.read_alone(&fault.case, &lacking));
        self.blame_wilds(&mut faults);
        self.context.check().map(|()| Diagnosis { faults, prices })
    }

    fn busted_by(&self, case: &Case) -> Option<usize> {
        let (roll, mut moves) = (self.roll(case), self.rules().moves.busting.iter());
        moves
            .find(|fit| fit.counts_in(roll.len()) && roll.without(&fit.dice).is_some())
            .map(|fit| fit.combo)
    }

    fn blame_distinctness(&self, faults: &mut [Discrepancy], steady: &[(&Case, i64)]) {
        for combo in self.combos() {
            let Some(flipped) = self.with_distinct_flipped(combo) else { continue };
            let bears = |case: &Case| flipped(case.row) != case.right;
            let mut bearing = steady.iter().filter(|(case, _)| bears(case));
            if bearing.all(|(case, _)| case.does_no_better_than(flipped(case.row)))
                && self.is_ever_scored(combo, steady)
            {
                blame(faults, |case| bears(case).then_some(Cause::Distinctness(combo)));
            }
        }
    }

    /// Blames the combinations that are never scored. Gives, for each wrong roll, the
    /// combinations that its right answer needs and without which it would score no less than
    /// the scorer gave.
    fn blame_missing(
        &self,
        faults: &mut [Discrepancy],
        prices: &FxHashMap<usize, i64>,
    ) -> Vec<Vec<usize>> {
        let as_paid = (!prices.is_empty()).then(|| self.at_prices(prices));
        let mut lacking = vec![Vec::new(); faults.len()];
        for combo in self.combos() {
            let due = self.without(self.rules(), combo);
            let paid = as_paid.as_ref().map(|rules| self.without(rules, combo));
            let without = paid.as_ref().unwrap_or(&due);
            let needs = |case: &Case| due(case.row) != case.right;
            let lacks = |case: &Case| needs(case) && case.does_no_better_than(without(case.row));
            let bearing = self.cases.iter().filter(|case| needs(case)).collect_vec();
            let plain_misses =
                bearing.iter().filter(|case| case.score() == Some(without(case.row)));
            let telling = self.is_complete() || plain_misses.count() >= ROLLS_TO_SAY_NEVER;
            if telling && bearing.iter().all(|case| lacks(case)) {
                blame(faults, |case| needs(case).then_some(Cause::NeverScored(combo)));
            }
            for (fault, combos) in faults.iter().zip(&mut lacking) {
                combos.extend(lacks(&fault.case).then_some(combo));
            }
        }
        lacking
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
        let without = self.without(self.rules(), combo);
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

    /// The partitions that pay just `points`: those of most dice first, then of fewest moves.
    pub fn all_paying(&self, case: &Case, points: i64) -> Vec<Vec<usize>> {
        let (roll, analysis) = (self.roll(case), self.analysis);
        let mut all =
            partitions_paying(self.rules(), &analysis.space, &analysis.scores, &roll, points);
        all.retain(|moves| !self.as_keeps || self.dice_in(moves) == roll.len());
        all.sort_by_key(|moves| (Reverse(self.dice_in(moves)), moves.len()));
        all
    }

    pub fn paying(&self, case: &Case, points: i64) -> Option<Vec<usize>> {
        self.all_paying(case, points).into_iter().next()
    }

    pub fn dice_in(&self, moves: &[usize]) -> usize {
        moves.iter().map(|id| self.rules().moves.scoring[*id].dice.len()).sum()
    }

    /// What one answer shows by itself.
    fn read_alone(&self, case: &Case, lacking: &[usize]) -> Cause {
        let (score, moves) = (case.example().score, &self.rules().moves.scoring);
        let illegal = self.as_keeps && self.analysis.scores.keep(case.row).is_none();
        match score {
            _ if illegal => return Cause::IllegalKeepPaid,
            0 if self.as_keeps => return Cause::KeepRefused,
            0 => return Cause::FalseBust,
            _ if score > self.analysis.scores.optimal(case.row) => return Cause::TooHigh,
            _ => {}
        }
        let Some(paying) = self.paying(case, score) else { return Cause::Unexplained };
        let best = self
            .optimal_moves(case)
            .into_iter()
            .sorted_by_key(|id| Reverse(moves[*id].points))
            .collect_vec();
        if paying.len() < best.len() && self.dice_in(&paying) >= self.dice_in(&best) {
            return Cause::LargerCombinationTaken;
        }
        if self.drops_spare_dice(&best, score) {
            return Cause::SpareDiceDropped;
        }
        let is_taken = |combo: &usize| paying.iter().any(|id| moves[*id].combo == *combo);
        let mut combos = best.iter().map(|id| moves[*id].combo);
        let missed = combos.find(|combo| lacking.contains(combo) && !is_taken(combo));
        missed.map_or(Cause::LesserPartition, Cause::SometimesMissed)
    }

    /// Whether the first and richest of the `best` moves makes up `score` with some of the others.
    fn drops_spare_dice(&self, best: &[usize], score: i64) -> bool {
        let Some((&richest, others)) = best.split_first().filter(|_| !self.as_keeps) else {
            return false;
        };
        let pays = |ids: &[usize]| {
            ids.iter().map(|id| self.rules().moves.scoring[*id].points).sum::<i64>()
        };
        let subsets = others.iter().copied().powerset().take(MOST_SUBSETS);
        subsets.map(|some| [vec![richest], some].concat()).any(|taken| pays(&taken) == score)
    }

    /// A lesser partition that is taken only when a wild shows is about the wild.
    fn blame_wilds(&self, faults: &mut [Discrepancy]) {
        let is_lesser = |cause| {
            matches!(
                cause,
                Cause::SometimesMissed(_) | Cause::LesserPartition | Cause::LargerCombinationTaken
            )
        };
        let natural = |case: &Case| self.roll(case).count(Face::WILD) == 0;
        let without_wilds = faults
            .iter()
            .filter(|fault| natural(&fault.case))
            .map(|fault| fault.cause)
            .unique()
            .collect_vec();
        let wild_only = faults
            .iter_mut()
            .filter(|fault| is_lesser(fault.cause) && !without_wilds.contains(&fault.cause));
        wild_only.for_each(|fault| fault.cause = Cause::WildMisplaced);
    }
}

/// The cause, if the roll got more than one answer.
fn instability(case: &Case) -> Cause {
    let answers = case.samples.iter().map(|sample| (sample.dice, sample.score)).unique();
    if case.score().is_some() {
        Cause::Unexplained
    } else if answers.map(|(dice, _)| dice).all_unique() {
        Cause::DependsOnOrder
    } else {
        Cause::Inconsistent
    }
}

/// Gives the faults that are still unexplained the cause that `explain` finds.
fn blame(faults: &mut [Discrepancy], explain: impl Fn(&Case) -> Option<Cause>) {
    for fault in faults.iter_mut().filter(|fault| fault.cause == Cause::Unexplained) {
        fault.cause = explain(&fault.case).unwrap_or(Cause::Unexplained);
    }
}
