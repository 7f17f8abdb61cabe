//! What simpler ways of playing a turn score.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use super::best::{Turn, TurnKind};
use crate::base::words::grouped;
use crate::base::{Context, Result};
use crate::play::graph::KeepGraph;
use crate::play::policy::keeping_most;
use crate::play::solve::{Terms, TurnSolver};
use crate::play::state::{Steps, ties};

/// A simpler way to play a turn or a card, and what it costs.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Habit {
    /// Which it is.
    pub habit: HabitName,
    /// The best total from which to bank whatever dice are left, if the habit has one.
    pub bank_at: Option<i64>,
    /// Points a turn in the long run or, on a card, the mean final score.
    pub expected_points: f64,
    /// What that loses beside the best play.
    pub cost: f64,
}

/// The kinds of [`Habit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum HabitName {
    /// Always keeps the most points.
    KeepMost,
    /// Always banks from one total.
    FixedTotal,
    /// Does both.
    Both,
    /// On a card: goes for the most points in each turn, and fills the box that pays most.
    Greedy,
}

impl Habit {
    /// A habit that seems to cost less than a millionth of a point costs nothing.
    pub(crate) fn noticeable_cost(&self) -> Option<f64> {
        Some(self.cost).filter(|cost| *cost >= 1e-6)
    }

    pub(crate) fn in_words(&self) -> String {
        match (self.habit, self.bank_at.map(grouped)) {
            (_, None) => "always keeping the most points".into(),
            (HabitName::Both, Some(total)) => {
                format!("keeping the most points and banking from {total}")
            }
            (_, Some(total)) => format!("always banking from {total}"),
        }
    }
}

impl Turn {
    /// A turn in which nobody chooses when to bank has none.
    pub(crate) fn habits(&self, context: &Context) -> Result<Vec<Habit>> {
        match &self.0 {
            TurnKind::Pressed(banking) => habits(&banking.turn, banking.strategy.gain, context),
            TurnKind::General(turn) => turn.habits(context),
            _ => Ok(Vec::new()),
        }
    }
}

/// `best` is the optimal gain, in steps.
fn habits(turn: &KeepGraph, best: f64, context: &Context) -> Result<Vec<Habit>> {
    let (least, narrowed) = (turn.least(true), keeping_most(turn, context)?);
    let (free, most) = (TurnSolver::new(turn, context)?, TurnSolver::new(&narrowed, context)?);
    let habit = |habit, total: Option<Steps>, gain| {
        let expected_points = turn.step.mean_points(gain);
        let cost = ties::loss(turn.step.mean_points(best), expected_points);
        Habit { habit, bank_at: total.map(|total| turn.step.points(total)), expected_points, cost }
    };
    let fixed = |name, solver: &TurnSolver| {
        best_fixed_total(|totals| solver.fixed_gains(totals), least..Steps::MAX, best, context)
            .map(|(total, gain)| habit(name, Some(total), gain))
    };
    Ok(vec![
        habit(HabitName::KeepMost, None, most.strategy(Terms::at_least(least))?.gain),
        fixed(HabitName::FixedTotal, &free)?,
        fixed(HabitName::Both, &most)?,
    ])
}

/// Tries totals up to twice as far above the least as the best so far, or as the `usual` one is.
/// On a fine grid it does so coarsely and then ever closer.
pub(super) fn best_fixed_total(
    gains_from: impl Fn(&[Steps]) -> Result<Vec<f64>>,
    Range { start: Steps(least), end: Steps(end) }: Range<Steps>,
    usual: f64,
    context: &Context,
) -> Result<(Steps, f64)> {
    /// About how many totals a search tries.
    const USUAL_ATTEMPTS: u64 = 40;
    /// Gains that differ by less than this share differ only by rounding.
    const ROUNDING: f64 = 1e-11;
    context.begin("Trying fixed totals", USUAL_ATTEMPTS);
    let mut best = (least, f64::MIN);
    let attempt = |totals: Vec<Steps>, best: &mut (i64, f64)| {
        for (gain, Steps(total)) in gains_from(&totals)?.into_iter().zip(totals) {
            context.advance(1);
            // Of totals that do equally well, the highest is the one at which banking really starts.
            if gain > best.1 + ROUNDING * gain.abs()
                || (total > best.0 && gain > 0.0 && gain >= best.1 - ROUNDING * gain)
            {
                *best = (total, gain);
            }
        }
        Ok(())
    };
    let every =
        |stride: i64, totals: Range<i64>| totals.step_by(stride as usize).map(Steps).collect_vec();
    let mut stride = (usual / 8.0).ceil().max(1.0) as i64;
    let mut total = least;
    loop {
        let farthest = least + 2 * (best.0 - least).max(usual as i64) + 2 * stride;
        let totals = every(stride, total..end.min(farthest + 1));
        let Some(last) = totals.last() else { break };
        total = last.0 + stride;
        attempt(totals, &mut best)?;
    }
    while stride > 1 {
        let near = (best.0 - stride).max(least)..end.min(best.0 + stride);
        stride = (stride + 3) / 4;
        attempt(every(stride, near), &mut best)?;
    }
    Ok((Steps(best.0), best.1))
}
