//! The question `turn`: when to bank, what a turn scores, and what simpler habits cost.

mod findings;
mod fractions;
mod result;

use derive_setters::Setters;
use serde::Deserialize;

pub use fractions::{CombinationFraction, TargetFractions, TotalFractions, TurnFractions};
pub use result::TurnResult;

use crate::base::{Context, ErrorKind, Result};
use crate::play::policy::Strategy;
use crate::play::solve::distribution;
use crate::play::turn::{
    Turn, beside, check_players, check_target, player_means, warn_of_dead_combos,
};
use crate::rules::{Inventory, Rules};

/// The options of [`turn`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct TurnOptions {
    /// Also find the best chance to end the turn with this total or more.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true))]
    target: Option<i64>,
    /// Also find the exact mean of a strategy, named as for `simulate` (repeats).
    #[serde(rename = "player")]
    #[cfg_attr(feature = "cli", arg(id = "player", long, value_name = "STRATEGY"))]
    players: Vec<Strategy>,
    /// Also give the figures as exact fractions, where a turn has a last throw, as with re-rolls.
    #[cfg_attr(feature = "cli", arg(long))]
    fractions: bool,
    /// Play with these dice, and not those of the rules.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    hand: Option<Inventory>,
    /// Also find a way to play that fits on one page: the report's `cheat-sheet.html`.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    cheat_sheet: bool,
    /// Give the report `strategy.json`, in which an app can look up the best turn, and
    /// `strategy-decisions.json` to test it on.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    strategy_file: bool,
    #[serde(skip)]
    #[setters(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    skips_targets: bool,
}

impl TurnOptions {
    /// For a turn that is only a part of an answer. Its table of targets can take longer than it does.
    pub(crate) fn in_brief() -> Self {
        Self { skips_targets: true, ..Self::default() }
    }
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
    check_target(&rules, options.target)?;
    check_players(&rules, &options.players)?;
    let turn = Turn::solve_in(&rules, context)?;
    warn_of_dead_combos(&rules, context)?;
    turn.warn_of_dead_triggers(context);
    let banking = turn.banking();
    let (targets, (ending, (habits, stops))) = rayon::join(
        || if options.skips_targets { Ok(Vec::new()) } else { turn.targets(context) },
        || rayon::join(|| turn.ending(context), || (turn.habits(context), turn.stops())),
    );
    let targets = unless_too_large("table of targets", targets, context);
    let ending = ending?;
    let distribution = distribution(&ending.totals);
    let target = options.target.map(|total| turn.target((&rules, &distribution), total, context));
    let sheet = if options.cheat_sheet { turn.cheat_sheet(&rules, context) } else { Ok(None) };
    let file = if options.strategy_file { turn.strategy_file(&rules, context) } else { Ok(None) };
    let (strategy, map) = stops?;
    let mut result = TurnResult {
        expected_points: turn.expected_points(),
        bust: ending.bust,
        error: turn.error(),
        cut: turn.cut(),
        one_throw: !rules.has_turn(),
        findings: Vec::new(),
        target: target.transpose()?,
        habits: habits?,
        players: player_means(&rules, &turn, &options.players, context)?,
        cheat_sheet: unless_too_large("cheat sheet", sheet, context)?,
        strategy_file: unless_too_large("strategy file", file, context)?,
        opening: if rules.turn.is_some_and(|turn| turn.has_opening())
            && banking.is_none_or(|banking| banking.turn.least(false) > banking.turn.least(true))
        {
            turn.opening(context)?
        } else {
            None
        },
        strategy,
        combinations: turn.combinations(&rules, context)?,
        targets: beside(&distribution, targets?),
        distribution,
        fractions: None,
        map,
        rules,
        banking: banking.cloned(),
    };
    result.fractions =
        options.fractions.then(|| TurnFractions::of(&result, context)).transpose()?;
    result.findings = result.describe(context);
    Ok(result)
}

/// A part of the answer that is past a limit is no reason to withhold the rest.
fn unless_too_large<T: Default>(what: &str, part: Result<T>, context: &Context) -> Result<T> {
    match part {
        Err(error) if error.kind() == ErrorKind::Limit => {
            context
                .warn(format!("the {what} is left out: {}", error.on_one_line(context.spelling)));
            Ok(T::default())
        }
        part => part,
    }
}
