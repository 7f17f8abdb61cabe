//! For every roll, the move that comes first in some order, of those that fit.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use crate::context::Context;
use crate::dice::{Fitting, Space, Spread};
use crate::rules::Rules;

/// Least for the optimal move under `pick = "one"`.
pub(super) fn best_single(rules: &Rules, id: usize) -> impl Ord + use<> {
    (Reverse(rules.moves[id].points), Reverse(rules.moves[id].dice.len()), id)
}

pub(crate) struct BestMoves {
    /// The moves, in that order.
    ranked: Vec<usize>,
    /// For each row, a place in `ranked`, or one past its end.
    places: Vec<u32>,
}

impl BestMoves {
    /// Chooses among `moves` the one with the least `key`.
    pub fn new<K: Ord>(
        rules: &Rules,
        space: &Space,
        moves: impl Iterator<Item = usize>,
        key: impl Fn(usize) -> K,
        context: &Context,
    ) -> Self {
        let ranked = moves.sorted_by_cached_key(|id| key(*id)).collect_vec();
        let (ordered, free): (Vec<_>, Vec<_>) = (0_u32..)
            .zip(ranked.iter().map(|id| &rules.moves[*id]))
            .partition(|(_, it)| it.ordered);
        let all = &space.multisets;
        let spread = Spread::new(all, free.iter().map(|(_, it)| it.dice), Fitting::Any);
        let mut places = spread.tabulate((u32::MAX, u32::MAX), context, |_, part, cells, _, _| {
            let place = free[part].0;
            cells.iter_mut().for_each(|cell| *cell = place.min(*cell));
        });
        if space.is_ordered() && !context.is_cancelled() {
            let as_multiset = |row| places[all.rank(&space.roll(row).sorted())];
            places = (0..space.len()).into_par_iter().map(as_multiset).collect();
            for (place, it) in ordered {
                let cell = &mut places[space.row(&it.dice)];
                *cell = place.min(*cell);
            }
        }
        Self { ranked, places }
    }

    /// After cancelling, some rows have none.
    pub fn get(&self, row: usize) -> Option<usize> {
        self.ranked.get(*self.places.get(row)? as usize).copied()
    }
}
