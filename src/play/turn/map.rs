//! Bank or throw, over totals and groups of positions: the figures of a chart.

use itertools::Itertools;

use super::banking::{Banking, Group};
use crate::play::state::Steps;

/// The best actions after a turn with no bust.
pub(crate) struct ActionMap {
    /// Evenly spaced, up to a little past the last total from which some group banks.
    pub totals: Vec<i64>,
    /// For each group in turn and each total, whether it banks, or `None` if its positions differ.
    pub banks: Vec<Option<bool>>,
}

impl Banking {
    pub fn action_map(&self, most_totals: usize) -> ActionMap {
        let (groups, plan) = (self.groups(false), &self.strategy.plans[0]);
        let threshold = |group: &Group| {
            group.positions.iter().map(|position| plan.bank_from[*position]).max()?
        };
        let last =
            match groups.iter().filter_map(threshold).map(Steps::row).sorted().collect_vec()[..] {
                // The highest threshold is often far above the rest, and would squeeze them.
                [.., second, highest] if highest > 3 * second => second,
                [.., highest] => highest,
                [] => self.strategy.cut.row(),
            };
        let positions = groups.iter().flat_map(|group| &group.positions);
        let known =
            positions.map(|position| plan.sure_below(*position).row()).min().unwrap_or(0).max(2);
        let totals =
            (1..known.min(last + last / 4 + 3)).step_by(last / most_totals + 1).map(Steps::of_row);
        let banks = |(group, total): (&Group, Steps)| {
            group
                .positions
                .iter()
                .map(|position| self.banks(plan, total, *position))
                .all_equal_value()
                .ok()
        };
        ActionMap {
            banks: groups.iter().cartesian_product(totals.clone()).map(banks).collect(),
            totals: totals.map(|total| self.turn.step.points(total)).collect(),
        }
    }
}
