//! The question `turn`: when to bank, what a turn scores, and what simpler habits cost.

use derive_setters::Setters;

use super::best::{Turn, TurnKind};
use super::result::{Opening, TurnResult};
use crate::context::Context;
use crate::error::Result;
use crate::play::model::{Aim, Steps};
use crate::play::odds::distribution;
use crate::play::press::{Banking, Policy, Terms, TurnSolver, habits};
use crate::play::reroll::combination_chances;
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
        one_throw: !rules.has_turn(),
        findings: Vec::new(),
        habits: habits?,
        opening: banking.map_or(Ok(None), |it| opening(it, context))?,
        strategy: banking.map(Banking::thresholds).unwrap_or_default(),
        combinations: match &turn.0 {
            TurnKind::Rerolled { turn, .. } => combination_chances(&rules, turn, context)?,
            _ => Vec::new(),
        },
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
