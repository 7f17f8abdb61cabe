//! The best chance to end a turn with some total or more, for a player who wants nothing else.

use itertools::Itertools;
use serde::Serialize;

use super::best::{Turn, TurnKind};
use crate::base::{Context, Error, Result, limits, message, option};
use crate::play::graph::{KeepGraph, ScoredTurn};
use crate::play::solve::{LastTurn, TotalOdds, TurnPass, Vector, at_least};
use crate::play::state::ties::certain_if_near;
use crate::play::state::{Steps, blame_step};
use crate::rules::Rules;

/// A turn's total has no end, so the table stops at targets that are reached this rarely.
const RAREST: f64 = 1e-9;
/// It also stops after weighing so many keeps, which takes about a second.
const MOST_WORK: usize = 300_000_000;

/// The chance of ending a turn, or a card, with a total or more, by two ways of playing.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TargetOdds {
    /// The total.
    pub target: i64,
    /// For a player who plays for that alone.
    pub target_chance: f64,
    /// For one who plays for the most points on average.
    pub at_least: f64,
}

impl TargetOdds {
    fn new(target: i64, chance: f64, distribution: &[TotalOdds]) -> Self {
        let at_least = certain_if_near(at_least(distribution, target));
        Self { target, target_chance: certain_if_near(chance), at_least }
    }
}

/// Where a bust is 0 and nothing is less, a target of 0 or less is no question.
pub(crate) fn check_target(rules: &Rules, target: Option<i64>) -> Result<()> {
    match target {
        Some(..=0) if rules.turn.is_some() => {
            Err(Error::input(message![option("target"), " must be at least 1"]))
        }
        _ => Ok(()),
    }
}

impl Turn {
    /// `distribution` is that of this turn.
    pub(crate) fn target(
        &self,
        (rules, distribution): (&Rules, &[TotalOdds]),
        target: i64,
        context: &Context,
    ) -> Result<TargetOdds> {
        let chance = match &self.0 {
            TurnKind::OneThrow { .. } => at_least(distribution, target),
            TurnKind::Rerolled { turn, .. } => with_rerolls(turn, &[target], context)?[0],
            TurnKind::General(turn) => turn.target(target, context)?,
            TurnKind::Pressed(banking) => {
                let (turn, needed) = (&banking.turn, banking.turn.needed_for(target));
                let chances = LastTurn::for_target(turn, needed, context);
                let chance = chances.map_err(blame_step(rules, turn.step))?.chance(needed);
                // Throws that are forced without end leave a trace of a chance that is 0.
                if turn.can_bank(needed) { chance } else { 0.0 }
            }
        };
        Ok(TargetOdds::new(target, chance, distribution))
    }

    /// Every target, lowest first. A turn of one throw has no choices, and so no such table.
    pub(crate) fn targets(&self, context: &Context) -> Result<Vec<(i64, f64)>> {
        match &self.0 {
            TurnKind::OneThrow { .. } => Ok(Vec::new()),
            TurnKind::Rerolled { turn, .. } => {
                let scores = turn.scores.iter().map(|score| score.unwrap_or(0));
                let scores = scores.sorted_unstable().dedup().collect_vec();
                let chances = with_rerolls(turn, &scores, context)?;
                Ok(scores.into_iter().zip(chances).collect())
            }
            TurnKind::General(turn) => turn.targets(RAREST, context),
            TurnKind::Pressed(banking) => pressing(&banking.turn, context),
        }
    }
}

pub(crate) fn beside(distribution: &[TotalOdds], targets: Vec<(i64, f64)>) -> Vec<TargetOdds> {
    targets
        .into_iter()
        .map(|(target, chance)| TargetOdds::new(target, chance, distribution))
        .collect()
}

fn pressing(turn: &KeepGraph, context: &Context) -> Result<Vec<(i64, f64)>> {
    let rows = (MOST_WORK / turn.choice_count().max(1))
        .min(limits::TURN_STATES.most as usize / turn.positions.count());
    let chances = LastTurn::down_to(turn, RAREST, Steps::of_row(rows), context)?;
    let row = |total: Steps| {
        let target = turn.step.points(total);
        (target, chances.chance(turn.needed_for(target)))
    };
    let totals =
        Steps::ONE.until(chances.horizon()).take_while(|total| turn.step.check(*total).is_ok());
    Ok(totals.map(row).take_while(|odds| odds.1 >= RAREST).collect())
}

/// Solves the turn for a target in each lane.
fn with_rerolls(turn: &ScoredTurn, targets: &[i64], context: &Context) -> Result<Vec<f64>> {
    context.begin("Playing for each target", targets.len() as u64);
    let (mut pass, mut chances) = (TurnPass::for_the_mean(&turn.model), Vec::new());
    for targets in targets.chunks(Vector::LANES) {
        context.check()?;
        let reaches = |lane: usize, score: Option<i64>| {
            f64::from(targets.get(lane).is_some_and(|target| score.unwrap_or(0) >= *target))
        };
        chances.extend(&turn.solve(&mut pass, reaches).0[..targets.len()]);
        context.advance(targets.len() as u64);
    }
    Ok(chances)
}
