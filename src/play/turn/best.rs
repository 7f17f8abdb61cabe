//! The turn that scores most.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::banking::{ActionRun, BankFrom, Banking};
use super::general::GeneralTurn;
use crate::base::{Context, Result};
use crate::play::graph::{Graph, KeepWalk, OneThrow, ScoredTurn, Shape, ThrowOdds};
use crate::play::policy::{KeepPolicy, Outcomes, Strategy, shares_of_counts};
use crate::play::solve::{
    CombinationChances, Terms, TurnPass, TurnSolver, combination_chances, mean_up_to,
};
use crate::play::state::ties::{beats, certain_if_near};
use crate::play::state::{Aim, Steps, blame_step};
use crate::rules::Rules;

/// The way to play a turn that scores most in the long run, for a player who has opened.
///
/// Under rules with no `[turn]` and no `[reroll]`, a turn is one throw of all the dice at its optimal score.
///
/// ```
/// let turn = hotdice::Turn::solve(&hotdice::Rules::preset("pig")?)?;
/// assert!((turn.expected_points() - 8.141795).abs() < 1e-6);
/// assert_eq!(turn.bank_from(1), Some(20));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub struct Turn(pub(super) TurnKind);

/// By the shape of its graph.
pub(super) enum TurnKind {
    OneThrow { mean: f64, ending: Ending },
    Pressed(Box<Banking>),
    Rerolled { mean: f64, turn: Arc<ScoredTurn> },
    General(Box<GeneralTurn>),
}

/// How turns end in the long run.
#[derive(Clone)]
pub(crate) struct Ending {
    pub bust: f64,
    /// The chance of each total, in ascending order, with a bust as 0 and before any penalty.
    pub totals: Vec<(i64, f64)>,
}

/// The turn of a player who has yet to open.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Opening {
    /// The mean of what it banks.
    pub expected_points: f64,
    /// The chance that it busts.
    pub bust: f64,
}

impl Ending {
    fn of_rerolls(turn: &ScoredTurn) -> Self {
        let (mut bust, mut totals) = (0.0, BTreeMap::new());
        for (score, chance) in
            turn.chances_for_points().into_iter().filter(|outcome| outcome.1 > 0.0)
        {
            bust += if score.is_none() { chance } else { 0.0 };
            *totals.entry(score.unwrap_or(0)).or_insert(0.0) += chance;
        }
        let totals = totals.into_iter().map(|(total, chance)| (total, certain_if_near(chance)));
        Self { bust: certain_if_near(bust), totals: totals.collect() }
    }
}

impl Turn {
    /// Solves the turn. Rules under which its expected points are infinite are refused as such.
    ///
    /// [`turn`](crate::turn) finds more about it, and takes a [`Context`].
    pub fn solve(rules: &Rules) -> Result<Self> {
        Self::solve_in(rules, &Context::default())
    }

    pub(crate) fn solve_in(rules: &Rules, context: &Context) -> Result<Self> {
        Self::work_out(rules, false, context)
    }

    /// The expected points, if a turn is more than one throw.
    pub(crate) fn points_if_any(rules: &Rules, context: &Context) -> Option<Result<f64>> {
        rules.has_turn().then(|| Self::solve_in(rules, context).map(|turn| turn.expected_points()))
    }

    /// The least and the most that the expected points can be, for a part of the work.
    pub(crate) fn bounds(rules: &Rules, context: &Context) -> Result<(f64, f64)> {
        let turn = Self::work_out(rules, true, context)?;
        Ok((turn.expected_points(), turn.expected_points() + turn.error()))
    }

    /// The best mean of a turn with choices, if points past a goal count for nothing.
    pub(crate) fn up_to(goal: i64, rules: &Rules, context: &Context) -> Result<f64> {
        let Graph { rulebook, shape } = Graph::of_a_turn(rules, context)?;
        match shape {
            Shape::General(graphs) => GeneralTurn::up_to(goal, &rulebook, &graphs, context),
            Shape::Rising(turn) => {
                mean_up_to(goal, &turn, context).map_err(blame_step(rules, turn.step))
            }
            Shape::Lattice(turn) => {
                let worth = |_, score: Option<i64>| score.unwrap_or(0).min(goal) as f64;
                Ok(turn.solve(&mut TurnPass::for_the_mean(&turn.model), worth).0[0])
            }
            _ => Self::solve_in(rules, context).map(|turn| turn.expected_points()),
        }
    }

    fn work_out(rules: &Rules, is_rough: bool, context: &Context) -> Result<Self> {
        let Graph { rulebook, shape } = Graph::of_a_turn(rules, context)?;
        Ok(Self(match shape {
            Shape::General(graphs) => {
                TurnKind::General(GeneralTurn::solve(&rulebook, graphs, context)?.into())
            }
            Shape::Rising(turn) => {
                context.begin("Solving the turn", 0);
                let strategy = TurnSolver::new(&turn, context).and_then(|mut solver| {
                    solver.is_rough = is_rough;
                    solver.strategy(Terms::at_least(turn.least(true)))
                });
                let strategy = strategy.map_err(blame_step(rules, turn.step))?;
                TurnKind::Pressed(Box::new(Banking { turn, strategy }))
            }
            Shape::Lattice(turn) => TurnKind::Rerolled { mean: turn.mean(), turn },
            _ => {
                let ThrowOdds { mean, bust, scores } =
                    OneThrow::default().odds(rules, context)?.clone();
                TurnKind::OneThrow { mean, ending: Ending { bust, totals: scores } }
            }
        }))
    }

    /// When to bank, if the turn has that choice.
    pub(crate) fn banking(&self) -> Option<&Banking> {
        if let TurnKind::Pressed(banking) = &self.0 { Some(banking) } else { None }
    }

    /// The highest total that was followed, unless the turn has a highest of its own.
    pub(crate) fn cut(&self) -> Option<i64> {
        match &self.0 {
            TurnKind::Pressed(banking) => Some(banking.turn.step.points(banking.strategy.cut)),
            TurnKind::General(turn) if !turn.graph.beyond.is_empty() => Some(turn.graph.cut.0),
            _ => None,
        }
    }

    /// From which total to bank in each position, and the best action at every total.
    pub(crate) fn stops(&self) -> Result<(Vec<BankFrom>, Vec<ActionRun>)> {
        match &self.0 {
            TurnKind::Pressed(banking) => Ok((banking.thresholds(), banking.runs())),
            TurnKind::General(turn) => turn.stops(),
            _ => Ok(Default::default()),
        }
    }

    /// The chances of each combination, if the turn ends on a roll that was played for.
    pub(crate) fn combinations(
        &self,
        rules: &Rules,
        context: &Context,
    ) -> Result<Vec<CombinationChances>> {
        let TurnKind::Rerolled { turn, .. } = &self.0 else { return Ok(Vec::new()) };
        combination_chances(rules, turn, context)
    }

    /// Points per turn in the long run, net of penalties.
    pub fn expected_points(&self) -> f64 {
        match &self.0 {
            TurnKind::OneThrow { mean, .. } | TurnKind::Rerolled { mean, .. } => *mean,
            TurnKind::Pressed(banking) => banking.turn.step.mean_points(banking.strategy.gain),
            TurnKind::General(turn) => turn.play.gain + 0.0,
        }
    }

    /// The most by which cutting off the turn total can have moved [`Self::expected_points`].
    pub fn error(&self) -> f64 {
        match &self.0 {
            TurnKind::OneThrow { .. } | TurnKind::Rerolled { .. } => 0.0,
            TurnKind::Pressed(banking) => banking.turn.step.mean_points(banking.strategy.error),
            TurnKind::General(turn) => turn.error,
        }
    }

    /// What a way of playing with this mean loses. A loss within rounding is none.
    pub(crate) fn cost_of(&self, mean: f64) -> f64 {
        let best = self.expected_points();
        if beats(best - self.error(), mean) { best - mean } else { 0.0 }
    }

    /// The share of turns that end in a bust.
    pub fn bust(&self) -> f64 {
        // Only totals past 64 bits could fail, as the default context cannot be cancelled.
        self.ending(&Context::default()).map_or(f64::NAN, |ending| ending.bust)
    }

    /// The total from which to bank with so many dice to throw, after no bust, whichever they are
    /// and whatever is held.
    ///
    /// It is `None` where throwing is best at every total that matters.
    pub fn bank_from(&self, dice: usize) -> Option<i64> {
        let TurnKind::Pressed(pressed) = &self.0 else {
            let rows =
                self.stops().ok()?.0.into_iter().filter(|row| row.busts == 0 && row.left == dice);
            return rows.map(|row| row.bank_from).collect::<Option<Vec<_>>>()?.into_iter().max();
        };
        let Banking { turn, strategy } = &**pressed;
        let positions = turn.positions.all().filter(|position| {
            turn.positions.size(*position) == dice && !turn.positions.is_forced(*position)
        });
        let totals: Option<Vec<Steps>> =
            positions.map(|position| strategy.plans[0].bank_from[position]).collect();
        Some(turn.step.points(totals?.into_iter().max()?))
    }

    /// The best turn of a player who has yet to open, if the turn is one of pressing one's luck.
    pub(crate) fn opening(&self, context: &Context) -> Result<Option<Opening>> {
        let pressed = match &self.0 {
            TurnKind::Pressed(pressed) => pressed,
            TurnKind::General(turn) if turn.rules.turn.is_some() => {
                return turn.of_a_strategy(&Strategy::MaxPoints, false, context).map(Some);
            }
            _ => return Ok(None),
        };
        let (Banking { turn, strategy }, least) = (&**pressed, pressed.turn.least(false));
        let plan = TurnSolver::new(turn, context)?
            .plan(Terms::at_least(least), strategy.bust_worths[0])?;
        let outcomes = KeepPolicy::Planned(plan)
            .outcomes(KeepWalk { turn, aim: Aim::for_points(least) }, context)?;
        let expected_points = turn.step.mean_points(outcomes.mean(Steps::to_f64));
        Ok(Some(Opening { expected_points, bust: outcomes.bust() }))
    }

    pub(crate) fn ending(&self, context: &Context) -> Result<Ending> {
        let Banking { turn, strategy } = match &self.0 {
            TurnKind::OneThrow { ending, .. } => return Ok(ending.clone()),
            TurnKind::Rerolled { turn, .. } => return Ok(Ending::of_rerolls(turn)),
            TurnKind::General(turn) => return turn.ending(),
            TurnKind::Pressed(pressed) => &**pressed,
        };
        let walk = KeepWalk::for_points(turn);
        let policies = strategy.plans.iter().cloned().map(KeepPolicy::Planned);
        let outcomes: Vec<_> =
            policies.map(|policy| policy.outcomes(walk, context)).try_collect()?;
        let shares = shares_of_counts(outcomes.iter().map(Outcomes::bust));
        let mut totals = BTreeMap::new();
        for (outcomes, share) in outcomes.iter().zip(shares) {
            for (total, chance) in [(Steps::ZERO, outcomes.bust())].iter().chain(&outcomes.banked) {
                turn.step.check(*total)?;
                *totals.entry(turn.step.points(*total)).or_insert(0.0) += chance * share;
            }
        }
        // With no other ending, the chances lost to rounding belong to the bust.
        if totals.len() == 1 {
            totals.insert(0, 1.0);
        }
        let bust = totals[&0];
        Ok(Ending {
            bust,
            totals: totals.into_iter().filter(|(_, chance)| *chance > 0.0).collect(),
        })
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn")
            .field("expected_points", &self.expected_points())
            .finish_non_exhaustive()
    }
}
