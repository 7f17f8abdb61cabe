//! What the question `turn` finds.

use std::fmt;

use serde::Serialize;

use super::fractions::TurnFractions;
use crate::analysis::Finding;
use crate::play::solve::{CombinationChances, TotalOdds};
use crate::play::turn::{
    ActionRun, BankFrom, Banking, CheatSheet, Habit, Opening, PlayerMean, StrategyFile, TargetOdds,
};
use crate::rules::Rules;

/// What [`turn`](crate::turn) finds.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TurnResult {
    /// Points a turn in the long run, net of penalties, for a player who has opened.
    pub expected_points: f64,
    /// The share of turns that end in a bust.
    pub bust: f64,
    /// The most by which cutting off the turn total can have moved the expected points.
    pub error: f64,
    /// The highest total that was followed.
    pub cut: Option<i64>,
    /// Whether the rules have no `[turn]` and no `[reroll]`, so that a turn is one throw.
    pub one_throw: bool,
    /// The chances of the target, if one was given. In JSON its fields stand beside these.
    #[serde(flatten)]
    pub target: Option<TargetOdds>,
    /// What the figures show.
    pub findings: Vec<Finding>,
    /// The turn of a player who has yet to open, where the rules ask more of it.
    pub opening: Option<Opening>,
    /// When to bank.
    pub strategy: Vec<BankFrom>,
    /// What simpler ways to play score.
    pub habits: Vec<Habit>,
    /// What each of the players that were given scores.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<PlayerMean>,
    /// A way to play that fits on one page, if it was asked for and the turn has choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cheat_sheet: Option<CheatSheet>,
    /// Under `[reroll]`, the chances of each combination, in file order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub combinations: Vec<CombinationChances>,
    /// The chance of each total in the turn that scores most, lowest first, with a bust as 0 and
    /// before any penalty.
    pub distribution: Vec<TotalOdds>,
    /// The best chance of each total or more, lowest first. A turn of one throw has none.
    pub targets: Vec<TargetOdds>,
    /// The figures as exact fractions, if those were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fractions: Option<TurnFractions>,
    /// The best action at every total. Only the command's files hold it, and not its JSON.
    #[serde(skip)]
    pub map: Vec<ActionRun>,
    #[serde(skip)]
    pub(crate) rules: Rules,
    #[serde(skip)]
    pub(crate) banking: Option<Banking>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) strategy_file: Option<StrategyFile>,
}

impl fmt::Debug for TurnResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TurnResult").field("findings", &self.findings).finish_non_exhaustive()
    }
}
