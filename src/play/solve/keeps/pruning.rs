//! Smaller trees that give the same worths, and the checks that say at which totals they do.
//!
//! A goal can make fewer points or fewer dice better, so nothing is assumed. The kernel checks each
//! row of its table for two properties, and takes a smaller tree wherever the rows that it would
//! read have them:
//!
//! - A row is *in order* if no cell is worth more than a higher total in its position, or than the
//!   whole hand at this total or a higher one. A choice can then be left out if another gains as
//!   much, and has the same position or the whole hand. Where hot dice leave no choice, the whole
//!   hand is a position like any other.
//! - A row is *banked* if, besides, the risky positions all have the same figures and none that may
//!   bank is worth less, as when the player banks there. They can then stand for each other, and a
//!   choice that leads to one can be left out if another that may bank gains more.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use itertools::Itertools;

use super::tree::Tree;
use crate::base::{Context, Result};
use crate::play::graph::{Choice, Class, KeepGraph, Position, Throw};
use crate::play::solve::vector::Vector;
use crate::play::state::{Freedom, Steps};

/// A position is risky from this chance of a bust on. In Farkle that is three dice or fewer: a
/// player banks those at most totals, and to count four dice too would save only a fifth more.
const RISKY: f64 = 0.25;
/// Cells that differ by less differ by some tens of roundings, each of up to 1.1e-16.
const ROUNDING: f64 = 1e-14;

#[derive(Default)]
pub(super) struct Pruning {
    /// By position, the trees for rows that are banked and for rows that are in order.
    trees: Vec<[PrunedTree; 2]>,
    risky: Vec<usize>,
    may_bank: Vec<bool>,
    is_whole_best: bool,
}

struct PrunedTree {
    tree: Tree,
    /// The most that any choice gains for which the tree relies on a check.
    relies_up_to: Steps,
}

impl Pruning {
    pub fn new(turn: &KeepGraph, reach: Steps, context: &Context) -> Result<Self> {
        let is_whole_best = turn.freedoms[Position::WHOLE] == Freedom::Free;
        let is_outdone = |choice: &Choice, all: &[Choice]| {
            let is_as_good = |next| next == choice.next || is_whole_best && next == Position::WHOLE;
            all.iter()
                .any(|other| other.gain >= choice.gain && is_as_good(other.next) && other != choice)
        };
        let when_in_order = |all: &[Choice]| {
            all.iter().copied().filter(|choice| !is_outdone(choice, all)).collect_vec()
        };
        let is_risky = |position: Position| {
            position != Position::WHOLE
                && turn.may_bank(position)
                && turn.throws[position].bust >= RISKY
        };
        let risky = turn.positions.all().filter(|position| is_risky(*position)).collect_vec();
        let when_banked = |all: &[Choice]| {
            let most = all
                .iter()
                .filter(|choice| turn.may_bank(choice.next))
                .map(|choice| choice.gain)
                .max();
            let merged = |choice: Choice| match risky.first() {
                Some(&next) if is_risky(choice.next) => {
                    (Some(choice.gain) == most).then_some(Choice { next, ..choice })
                }
                _ => Some(choice),
            };
            when_in_order(all).into_iter().filter_map(merged).unique().collect()
        };
        let most_gain = |throw: &Throw| throw.choices().map(|choice| choice.gain).max();
        let most_left_out = |throw: &Throw| {
            let left_out = throw.classes.iter().flat_map(|Class { choices, .. }| {
                choices.iter().filter(|choice| is_outdone(choice, choices))
            });
            left_out.map(|choice| choice.gain).max()
        };
        let banked = pruned_trees((turn, reach), when_banked, most_gain, context)?;
        let in_order = pruned_trees((turn, reach), when_in_order, most_left_out, context)?;
        Ok(Self {
            trees: banked.into_iter().zip(in_order).map(<[_; 2]>::from).collect(),
            risky: risky.into_iter().map(Position::index).collect(),
            may_bank: turn.positions.all().map(|position| turn.may_bank(position)).collect(),
            is_whole_best,
        })
    }

    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.trees.iter().flatten().map(|pruned| &pruned.tree)
    }
}

fn pruned_trees(
    (turn, reach): (&KeepGraph, Steps),
    weighed: impl Fn(&[Choice]) -> Vec<Choice>,
    relies_up_to: impl Fn(&Throw) -> Option<Steps>,
    context: &Context,
) -> Result<Vec<PrunedTree>> {
    let narrowed = turn.narrowed(|_, all| Some(weighed(all)), context)?;
    let trees =
        Tree::of_each_position(&narrowed, reach, context)?.into_iter().zip(turn.throws.iter());
    let pruned =
        |(tree, throw)| PrunedTree { tree, relies_up_to: relies_up_to(throw).unwrap_or_default() };
    Ok(trees.map(pruned).collect())
}

/// What one pass has found of its rows, which it checks from the highest total down.
pub(super) struct RowChecks<'a, S: Simd, const V: usize> {
    pruning: &'a Pruning,
    /// For each position, the least worth so far of it and of the whole hand.
    least: Vec<[f64x8<S>; V]>,
    /// The lowest total so far whose row is not banked, and the lowest that is not in order.
    lowest_faults: [Steps; 2],
}

impl<'a, S: Simd, const V: usize> RowChecks<'a, S, V> {
    #[inline(always)]
    pub fn new(simd: S, pruning: &'a Pruning) -> Self {
        let least = vec![[f64x8::splat(simd, f64::INFINITY); V]; pruning.trees.len()];
        Self { pruning, least, lowest_faults: [Steps::MAX; 2] }
    }

    /// The smallest tree that holds for a throw from this total and position, if any does.
    #[inline(always)]
    pub fn pruned_tree(&self, total: Steps, position: usize) -> Option<&'a Tree> {
        let mut trees = self.pruning.trees.get(position)?.iter().zip(self.lowest_faults);
        trees
            .find(|(pruned, fault)| pruned.relies_up_to.0 < fault.0 - total.0)
            .map(|(pruned, _)| &pruned.tree)
    }

    #[inline(always)]
    pub fn check<const C: usize>(&mut self, simd: S, total: Steps, row: &[[[Vector; V]; C]]) {
        if self.least.is_empty() {
            return;
        }
        let (whole, risky) = (&row[Position::WHOLE.index()], &self.pruning.risky);
        let banked = risky.first().map_or(whole, |position| &row[*position]);
        let [mut unbanked, mut disorder] = [f64x8::splat(simd, 0.0); 2];
        for ((least, cell), may_bank) in self.least.iter_mut().zip(row).zip(&self.pruning.may_bank)
        {
            let best = if self.pruning.is_whole_best { whole } else { cell };
            let banked = if *may_bank { banked } else { cell };
            for part in 0..V {
                let worth = cell[0][part].load(simd);
                least[part] = least[part].min(best[0][part].load(simd).min(worth));
                disorder = disorder.max(worth - least[part]);
                unbanked = unbanked.max(banked[0][part].load(simd) - worth);
            }
        }
        for &position in risky {
            for (figure, ours) in row[position].iter().enumerate() {
                for (part, ours) in ours.iter().enumerate() {
                    unbanked =
                        unbanked.max((ours.load(simd) - banked[figure][part].load(simd)).abs());
                }
            }
        }
        if disorder.simd_gt(ROUNDING).any_true() {
            self.lowest_faults = [total; 2];
        } else if unbanked.simd_gt(ROUNDING).any_true() {
            self.lowest_faults[0] = total;
        }
    }
}
