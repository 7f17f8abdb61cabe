//! The question `turn`: when to bank, what a turn scores, and what simpler habits cost.

use derive_setters::Setters;
use itertools::Itertools;

use super::banking::Banking;
use super::habits::habits;
use super::policy::Policy;
use super::result::{Opening, TotalOdds, TurnResult};
use super::solve::{Terms, TurnSolver};
use super::turn::{Turn, TurnKind};
use crate::context::Context;
use crate::error::Result;
use crate::play::model::{Aim, Steps};
use crate::rules::{Inventory, Rules};

/// The options of [`turn`].
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[must_use]
pub struct TurnOptions {
    /// Plays with these dice, and not those of the rules.
    hand: Option<Inventory>,
}

/// Finds the way to play a turn that scores most in the long run.
///
/// Rules under which its expected points are infinite are refused as such.
///
/// ```
/// use hotdice::{Context, Rules, TurnOptions};
///
/// let turn = hotdice::turn(&Rules::preset("pig")?, &TurnOptions::default(), &Context::default())?;
/// assert!((turn.expected_points - 8.141795).abs() < 1e-6);
/// assert_eq!(turn.strategy[0].bank_from, Some(20));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn turn(rules: &Rules, options: &TurnOptions, context: &Context) -> Result<TurnResult> {
    let rules = rules.with_hand(options.hand.as_ref(), "hand")?;
    let turn = Turn::solve_in(&rules, context)?;
    let banking = if let TurnKind::Pressed(banking) = &turn.0 { Some(&**banking) } else { None };
    let (ending, habits) = rayon::join(
        || turn.ending(context),
        || banking.map_or(Ok(Vec::new()), |it| habits(&it.turn, it.strategy.gain, context)),
    );
    let ending = ending?;
    let mut result = TurnResult {
        expected_points: turn.expected_points(),
        bust: ending.bust,
        error: turn.error(),
        cut: banking.map(|it| it.turn.step.points(it.strategy.cut)),
        one_throw: banking.is_none(),
        findings: Vec::new(),
        habits: habits?,
        opening: banking.map_or(Ok(None), |it| opening(it, context))?,
        strategy: banking.map(Banking::thresholds).unwrap_or_default(),
        distribution: distribution(&ending.totals),
        map: banking.map(Banking::runs).unwrap_or_default(),
        rules,
        banking: if let TurnKind::Pressed(banking) = turn.0 { Some(*banking) } else { None },
    };
    result.findings = result.describe(context);
    Ok(result)
}

fn opening(Banking { turn, strategy }: &Banking, context: &Context) -> Result<Option<Opening>> {
    let least = turn.least(false);
    if least == turn.least(true) {
        return Ok(None);
    }
    let plan =
        TurnSolver::new(turn, context)?.plan(Terms::at_least(least), strategy.bust_worths[0])?;
    let outcomes = Policy::Planned(plan).outcomes(turn, &Aim::for_points(least), context)?;
    let expected_points = turn.step.mean_points(outcomes.mean(Steps::to_f64));
    Ok(Some(Opening { expected_points, bust: outcomes.bust() }))
}

/// Sums from the highest total down, so that the rarest keep their digits.
fn distribution(totals: &[(i64, f64)]) -> Vec<TotalOdds> {
    let add = |sum: &mut f64, &(total, probability): &(i64, f64)| {
        *sum += probability;
        Some(TotalOdds { total, probability, at_least: sum.min(1.0) })
    };
    totals.iter().rev().scan(0.0, add).collect_vec().into_iter().rev().collect()
}
