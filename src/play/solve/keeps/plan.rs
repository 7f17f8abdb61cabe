//! A solved turn: the worth of every total and position.

use crate::play::graph::{ByPosition, KeepGraph, Position};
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
