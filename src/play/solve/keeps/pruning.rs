//! Smaller trees that give the same worths, and the checks that say at which totals they do.
//!
//! A goal can make fewer points or fewer dice better, so nothing is assumed. The kernel checks each
//! row of its table for these properties, and takes a smaller tree wherever the rows that it would
//! read have them:
//!
//! - A row is *in order* if no cell is worth more than a higher total in its position, or than the
//!   whole hand at this total or a higher one. A choice can then be left out if another gains as
//!   much, and has the same position or the whole hand. Where hot dice leave no choice, the whole
//!   hand is a position like any other.
//! - A row is *banked* down to some risk if, besides, the player banks in every position that has
//!   at least that chance of a bust. Those can then stand for each other, and a choice that leads to
//!   one can be left out if another that may bank gains more.
//!
//! Rows so remote that no keep there can matter count as in order, whatever they hold.

use std::array::from_fn;
use std::sync::Arc;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use itertools::Itertools;

use super::tree::Tree;
use crate::base::{Context, Result};
use crate::play::graph::{ByPosition, Choice, Class, KeepGraph, Position, Throw};
use crate::play::solve::vector::{Ordered, Vector};
use crate::play::state::{Freedom, Steps};

/// The risks down to which rows may be banked. In Farkle they part off 5, 4 and 3 dice or fewer.
const RISKS: [f64; 3] = [0.01, 0.125, 0.25];
/// A tree for each of those, and one for rows that are only in order.
const KINDS: usize = RISKS.len() + 1;
/// Cells that differ by less differ by some tens of roundings, each of up to 1.1e-16.
const ROUNDING: f64 = 1e-14;

#[derive(Default)]
pub(super) struct Pruning {
    /// By position, the trees for rows that are banked down to each risk, and for rows in order.
    trees: Vec<[PrunedTree; KINDS]>,
    /// By position, how many of those kinds of tree take the player to bank there.
    banking_kinds: Vec<usize>,
    is_whole_best: bool,
}

#[derive(Clone)]
struct PrunedTree {
    tree: Arc<Tree>,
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
        let banking_kinds = turn.positions.map(|position| {
            let may_stand_in = position != Position::WHOLE && turn.may_bank(position);
            RISKS.iter().filter(|risk| may_stand_in && turn.throws[position].bust >= **risk).count()
        });
        let when_banked = |risky: &[Position], all: &[Choice]| {
            let most = all
                .iter()
                .filter(|choice| turn.may_bank(choice.next))
                .map(|choice| choice.gain)
                .max();
            let merged = |choice: Choice| match risky.first() {
                Some(&next) if risky.contains(&choice.next) => {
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
        let mut kinds = vec![pruned_trees((turn, reach), when_in_order, most_left_out, context)?];
        for kind in (0..RISKS.len()).rev() {
            let risky = turn.positions.all().filter(|position| banking_kinds[*position] > kind);
            let risky = risky.collect_vec();
            let trees = if banking_kinds.iter().contains(&(kind + 1)) {
                pruned_trees((turn, reach), |all| when_banked(&risky, all), most_gain, context)?
            } else {
                kinds[0].clone()
            };
            kinds.insert(0, trees);
        }
        let of_position =
            |position: Position| from_fn(|kind| kinds[kind][position.index()].clone());
        Ok(Self {
            trees: turn.positions.all().map(of_position).collect(),
            banking_kinds: banking_kinds.iter().copied().collect(),
            is_whole_best,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.trees.is_empty()
    }

    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.trees.iter().flatten().map(|pruned| &*pruned.tree)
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
    let pruned = |(tree, throw)| PrunedTree {
        tree: Arc::new(tree),
        relies_up_to: relies_up_to(throw).unwrap_or_default(),
    };
    Ok(trees.map(pruned).collect())
}

/// What one pass has found of its rows, which it checks from the highest total down.
pub(super) struct RowChecks<'a, S: Simd, const V: usize> {
    pruning: &'a Pruning,
    /// For each position, the least worth so far of it and of the whole hand.
    least: Vec<[f64x8<S>; V]>,
    /// The same for all positions that are past their thresholds.
    least_bank: [f64x8<S>; V],
    thresholds: &'a ByPosition<Steps>,
    /// The rows from here on are taken to be in order.
    moot_from: Steps,
    /// For each kind of tree, the lowest total so far whose row does not allow it.
    lowest_faults: [Steps; KINDS],
}

impl<'a, S: Simd, const V: usize> RowChecks<'a, S, V> {
    #[inline(always)]
    pub fn new(
        simd: S,
        pruning: &'a Pruning,
        thresholds: &'a ByPosition<Steps>,
        moot_from: Steps,
    ) -> Self {
        let least_bank = [f64x8::splat(simd, f64::INFINITY); V];
        let least = vec![least_bank; pruning.trees.len()];
        Self {
            pruning,
            least,
            least_bank,
            thresholds,
            moot_from,
            lowest_faults: [Steps::MAX; KINDS],
        }
    }

    /// The smallest tree that holds for a throw from this total and position, if any does.
    #[inline(always)]
    pub fn pruned_tree(&self, total: Steps, position: usize) -> Option<&'a Tree> {
        let mut trees = self.pruning.trees.get(position)?.iter().zip(self.lowest_faults);
        trees
            .find(|(pruned, fault)| pruned.relies_up_to.0 < fault.0 - total.0)
            .map(|(pruned, _)| &*pruned.tree)
    }

    /// `bank` is the worth of banking this total.
    #[inline(always)]
    pub fn check<const C: usize>(
        &mut self,
        simd: S,
        total: Steps,
        row: &[[[Vector; V]; C]],
        bank: &[Vector; V],
    ) {
        let (whole, mut disorder) = (&row[Position::WHOLE.index()], f64x8::splat(simd, 0.0));
        let (mut faulty_kinds, mut any_banks) = (0, false);
        let cells = self.least.iter_mut().zip(row).zip(&self.pruning.banking_kinds);
        for (((least, cell), banking_kinds), threshold) in cells.zip(self.thresholds.iter()) {
            if total >= *threshold {
                any_banks = true;
                continue;
            } else if total.0 + 1 == threshold.0 {
                *least = self.least_bank;
            }
            let best = if self.pruning.is_whole_best { whole } else { cell };
            for part in 0..V {
                let worth = cell[0][part].load(simd);
                least[part] = least[part].lower(best[0][part].load(simd).lower(worth));
                disorder = disorder.higher(worth - least[part]);
                if *banking_kinds > faulty_kinds && worth.simd_gt(bank[part].load(simd)).any_true()
                {
                    faulty_kinds = *banking_kinds;
                }
            }
        }
        for (least, bank) in self.least_bank.iter_mut().zip(bank).filter(|_| any_banks) {
            *least = least.lower(bank.load(simd));
            disorder = disorder.higher(bank.load(simd) - *least);
        }
        if total < self.moot_from && disorder.simd_gt(ROUNDING).any_true() {
            faulty_kinds = KINDS;
        }
        for (kind, fault) in self.lowest_faults.iter_mut().enumerate() {
            *fault = if kind < faulty_kinds { total } else { *fault };
        }
    }
}
