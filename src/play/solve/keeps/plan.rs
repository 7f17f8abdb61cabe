//! A solved turn: the worth of every total and position.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Context, Result};
use crate::play::graph::{ByPosition, Choice, KeepGraph, Position, Throw};
use crate::play::state::{Steps, ties};

/// It holds the totals below a cut. Past that, the player banks.
#[derive(Clone)]
pub(crate) struct Plan {
    width: usize,
    least: Steps,
    pub cut: Steps,
    /// The worth of a bust, in the positions where a throw is forced and that is all that is sure.
    forced: ByPosition<Option<f64>>,
    worths: Vec<f64>,
    /// The total from which banking is always best, if that is below the cut.
    pub bank_from: ByPosition<Option<Steps>>,
}

impl Plan {
    /// `worths` and `high` bound the true worths from below and above.
    pub(super) fn new(
        turn: &KeepGraph,
        least: Steps,
        bust: f64,
        worths: Vec<f64>,
        high: impl Fn(usize) -> f64,
    ) -> Self {
        let width = turn.positions.count();
        let cut = Steps::of_row(worths.len() / width);
        let bank_from = turn.positions.map(|position| {
            let high = |total: Steps| high(total.row() * width + position.index());
            let banks = |total: &Steps| {
                turn.may_bank(position) && ties::banks(total.to_f64(), high(*total))
            };
            least.until(cut).rev().take_while(banks).last()
        });
        let forced = turn.positions.map(|position| (!turn.may_bank(position)).then_some(bust));
        Self { width, least, cut, forced, worths, bank_from }
    }

    #[inline]
    pub fn worth(&self, total: Steps, position: Position) -> f64 {
        if total < self.cut {
            return self.worths[total.row() * self.width + position.index()];
        }
        self.forced[position].unwrap_or(total.to_f64())
    }

    /// The turn without the keeps that are never best in a throw from any of these totals. Over a
    /// short stretch, what a position adds to a total hardly changes, so few are left.
    pub fn narrowed(
        &self,
        turn: &KeepGraph,
        totals: Range<Steps>,
        context: &Context,
    ) -> Result<KeepGraph> {
        /// Far more than a tie, as a share of the highest total.
        const MARGIN: f64 = 1e-9;
        let to_come = |choice: Choice| {
            let totals = (totals.start + choice.gain).until(totals.end + choice.gain);
            let more =
                totals.map(|total| self.worth(total, choice.next) - (total - choice.gain).to_f64());
            more.fold((f64::MAX, f64::MIN), |(least, most), more| (least.min(more), most.max(more)))
        };
        let choices: FxHashSet<_> = turn.throws.iter().flat_map(Throw::choices).copied().collect();
        let bounds: FxHashMap<_, _> =
            choices.into_iter().map(|choice| (choice, to_come(choice))).collect();
        let may_be_best = |choices: &[Choice]| {
            let sure = choices.iter().map(|choice| bounds[choice].0).fold(f64::MIN, f64::max);
            let bar = sure - MARGIN * (sure.abs() + totals.end.to_f64());
            choices.iter().copied().filter(|choice| bounds[choice].1 >= bar).collect()
        };
        turn.narrowed(|_, choices| Some(may_be_best(choices)), context)
    }

    /// Whether the player banks, given the choice.
    #[inline]
    pub fn banks(&self, total: Steps, position: Position) -> bool {
        total >= self.least && ties::banks(total.to_f64(), self.worth(total, position))
    }

    /// The total below which the cut cannot have swayed the action in a position.
    pub fn sure_below(&self, position: Position) -> Steps {
        if self.bank_from[position].is_some() || self.forced[position].is_some() {
            return self.cut;
        }
        let last_throw = Steps::ONE.until(self.cut).rfind(|total| !self.banks(*total, position));
        last_throw.unwrap_or_default() + Steps::ONE
    }
}
