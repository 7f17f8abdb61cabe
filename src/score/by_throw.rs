//! Tables for rules that read `thrown`.
//!
//! A table works out each roll from the smaller ones that its moves leave. Those must be scored as
//! parts of the same throw, so each size of throw needs a table of its own.

use std::ops::Range;

use crate::base::Context;
use crate::dice::Space;
use crate::rules::Rules;

/// Tables, each with the rows that it is right for. Most rules need only one.
pub(crate) struct ByThrow<T>(Vec<(Range<usize>, T)>);

impl<T> ByThrow<T> {
    /// `table(space, thrown, context)` makes the table for throws of `thrown` dice.
    pub fn new(
        rules: &Rules,
        space: &Space,
        context: &Context,
        table: impl Fn(&Space, usize, &Context) -> T,
    ) -> Self {
        let dice = space.multisets.dice;
        if !rules.moves.depend_on_thrown() {
            return Self(vec![(0..space.len(), table(space, dice, context))]);
        }
        // The largest counts its progress for all.
        let quiet = context.quiet();
        let of_size = |n| table(&space.up_to(n), n, if n == dice { context } else { &quiet });
        Self((0..=dice).map(|n| (space.level(n), of_size(n))).collect())
    }

    #[inline]
    pub fn at(&self, row: usize) -> &T {
        match &self.0[..] {
            [(_, only)] => only,
            tables => &tables[tables.partition_point(|(rows, _)| rows.end <= row)].1,
        }
    }
}

impl<T: Copy> ByThrow<Vec<T>> {
    /// The cells that are right, as one table. After cancelling, it is short.
    pub fn joined(mut self) -> Vec<T> {
        let mut joined = self.0.pop().map(|(_, cells)| cells).unwrap_or_default();
        for (rows, cells) in self.0 {
            let pairs = joined.iter_mut().zip(cells).skip(rows.start);
            pairs.for_each(|(cell, right)| *cell = right);
        }
        joined
    }
}
