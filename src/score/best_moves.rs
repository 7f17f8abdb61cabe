//! For every roll, the move that comes first in some order, of those that fit.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use super::by_throw::ByThrow;
use crate::base::Context;
use crate::dice::{Fitting, Space, Spread};
use crate::rules::{Move, Rules};

/// Least for the optimal move under `pick = "one"`.
pub(super) fn best_single(rules: &Rules, id: usize) -> impl Ord + use<> {
    (Reverse(rules.moves.scoring[id].points), Reverse(rules.moves.scoring[id].dice.len()), id)
}

pub(crate) struct BestMoves {
    /// The moves, in that order.
    ranked: Vec<usize>,
    /// For each row, a place in `ranked`, or one past its end. With it goes the rank of the dice
    /// that the move leaves, unless rolls are ordered.
    places: Vec<(u32, u32)>,
}

impl BestMoves {
    /// Chooses, among the `ids` of some `moves`, the one with the least `key`.
    pub fn new<K: Ord>(
        moves: &[Move],
        space: &Space,
        ids: impl Iterator<Item = usize>,
        key: impl Fn(usize) -> K,
        context: &Context,
    ) -> Self {
        let ranked = ids.sorted_by_cached_key(|id| key(*id)).collect_vec();
        let (ordered, free): (Vec<_>, Vec<_>) =
            (0_u32..).zip(ranked.iter().map(|id| &moves[*id])).partition(|(_, fit)| fit.ordered);
        let all = &space.multisets;
        let spread = Spread::new(all, free.iter().map(|(_, fit)| fit.dice), Fitting::Any);
        let none = (u32::MAX, 0);
        let mut places = spread.tabulate((none, none), context, |_, part, cells, rest, _| {
            let place = free[part].0;
            for (cell, rest) in cells.iter_mut().zip(rest as u32..) {
                *cell = std::hint::select_unpredictable(place < cell.0, (place, rest), *cell);
            }
        });
        if space.is_ordered() && !context.is_cancelled() {
            let as_multiset = |row| places[all.rank(&space.roll(row).sorted())];
            places = (0..space.len()).into_par_iter().map(as_multiset).collect();
            // A table for a smaller throw has no row for a longer move.
            for (place, fit) in ordered.into_iter().filter(|(_, fit)| fit.dice.len() <= all.dice) {
                let cell = &mut places[space.row(&fit.dice)];
                cell.0 = place.min(cell.0);
            }
        }
        Self { ranked, places }
    }

    /// The same for each roll as a throw of its own, among the moves that `are_wanted`.
    pub fn by_throw<K: Ord>(
        (rules, moves): (&Rules, &[Move]),
        space: &Space,
        are_wanted: impl Fn(&Move) -> bool,
        key: impl Fn(usize) -> K,
        context: &Context,
    ) -> ByThrow<Self> {
        ByThrow::new(rules, space, context, |space, thrown, context| {
            let ids = moves.iter().positions(|fit| fit.counts_in(thrown) && are_wanted(fit));
            Self::new(moves, space, ids, &key, context)
        })
    }

    /// Says which parts of a throw of `thrown` dice a combination makes a bust, if any can.
    pub fn busting(rules: &Rules, space: &Space, thrown: usize, context: &Context) -> Option<Self> {
        let moves = &rules.moves.busting;
        let ids = moves.iter().positions(|fit| fit.counts_in(thrown));
        (!moves.is_empty()).then(|| Self::new(moves, space, ids, |_| (), &context.quiet()))
    }

    /// Blanks the cells of the rows that have a move.
    pub fn blank<T: Copy>(&self, cells: &mut [T], blank: T) {
        let found = cells.iter_mut().enumerate().filter(|(row, _)| self.get(*row).is_some());
        found.for_each(|(_, cell)| *cell = blank);
    }

    /// After cancelling, some rows have none.
    pub fn get(&self, row: usize) -> Option<usize> {
        self.ranked.get(self.places.get(row)?.0 as usize).copied()
    }

    /// The row of the dice that a row's move leaves, where rolls are not ordered.
    pub fn rest(&self, row: usize) -> usize {
        self.places[row].1 as usize
    }
}

impl ByThrow<BestMoves> {
    pub fn get(&self, row: usize) -> Option<usize> {
        self.at(row).get(row)
    }
}
