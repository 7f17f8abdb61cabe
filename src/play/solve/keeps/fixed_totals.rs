//! What a turn gains for a player who always banks from one total.

use itertools::Itertools;

use super::kernel::{LANES, Stakes, WIDE, backward_induction, lane, lanes, with_table};
use super::solve::{Terms, TurnSolver, settled_gain};
use crate::base::Result;
use crate::play::graph::{Choice, Ends, Position};
use crate::play::solve::vector::{BARRED, Vector};
use crate::play::state::Steps;

impl TurnSolver<'_> {
    /// The gain for each of some such totals.
    pub fn fixed_gains(&self, totals: &[Steps]) -> Result<Vec<f64>> {
        if self.turn.penalty.counts > 1 || self.turn.can_force_a_throw() {
            let gain = |&least| Ok(self.strategy(Terms { least, is_fixed: true })?.gain);
            return totals.iter().map(gain).collect();
        }
        let pass = |totals: &[Steps]| match totals.len() {
            ..=Vector::LANES => self.fixed_pass::<1>(totals),
            _ => self.fixed_pass::<WIDE>(totals),
        };
        // The highest totals take longest, so they share a pass.
        let passes: Vec<_> = totals.rchunks(LANES).rev().map(pass).try_collect()?;
        Ok(passes.concat())
    }

    /// Each such turn ends at its total, and so takes one lane. The lanes lie so that all those totals
    /// are in one row, and each turn starts in a row of its own.
    fn fixed_pass<const V: usize>(&self, totals: &[Steps]) -> Result<Vec<f64>> {
        let (turn, width) = (self.turn, self.turn.positions.count());
        let cut = totals.iter().copied().max().unwrap_or(Steps::ONE);
        self.check_size(cut)?;
        let start = |index| totals.get(index).map_or(Steps::ZERO, |least| cut - *least);
        let (starts, bust) = (lanes::<V>(|index| start(index).to_f64()), self.due(0));
        let ends = [lanes::<V>(|_| bust)];
        let stakes = Stakes {
            totals: Steps::ONE..cut,
            ends: Ends { bust: ends, wipe: ends, win: ends },
            bank: |_, _| [lanes(|_| BARRED)],
            depends_on_position: false,
            can_overshoot: false,
            thresholds: turn.positions.map(|_| Steps::MAX),
            moot_from: Steps::MAX,
        };
        with_table(self.tree.cells(cut), |table| {
            for (row, total) in
                table[cut.row() * width..].chunks_mut(width).zip(cut.until(Steps::MAX))
            {
                row.fill([lanes(|index| total.to_f64() - lane(&starts, index))]);
            }
            backward_induction(&self.tree, table, &mut [], &stakes, self.context);
            let gain = |index| {
                let cell =
                    |keep: Choice| (start(index) + keep.gain).row() * width + keep.next.index();
                settled_gain(
                    turn.throws[Position::WHOLE]
                        .worth(bust, |keep| lane(&table[cell(keep)][0], index)),
                )
            };
            self.context.check().map(|()| (0..totals.len()).map(gain).collect())
        })
    }
}
