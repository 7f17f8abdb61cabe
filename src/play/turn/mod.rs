//! The turn that scores most.

mod habits;
mod policy;
mod solve;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use habits::Habit;
pub(crate) use policy::{Aim, Outcomes, Plan, Policy};
pub(crate) use solve::{Solver, Strategy, Terms};

use super::grid::explain_step;
use super::keeps::Keeper;
use super::throws::Throws;
use crate::analysis::Analysis;
use crate::error::{Error, ErrorKind, Result};
use crate::progress::Progress;
use crate::rules::Rules;

/// The way to play a turn that scores most in the long run, for a player who has opened.
///
/// Under rules with no `[turn]`, a turn is one throw of all the dice at its optimal score.
///
/// ```
/// let turn = hotdice::Turn::solve(&hotdice::Rules::preset("pig")?)?;
/// assert!((turn.expected_points() - 8.141795).abs() < 1e-6);
/// assert_eq!(turn.bank_from(1), Some(20));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub struct Turn(pub(crate) TurnKind);

pub(crate) enum TurnKind {
    OneThrow { mean: f64, ending: Ending },
    Pressed { throws: Throws, strategy: Strategy },
}

/// How turns end in the long run.
#[derive(Clone)]
pub(crate) struct Ending {
    pub bust: f64,
    /// The chance of each total, in ascending order, with a bust as 0 and before any penalty.
    pub totals: Vec<(i64, f64)>,
}

impl Turn {
    /// Solves the turn. Rules under which its expected points are infinite are refused as such.
    pub fn solve(rules: &Rules) -> Result<Self> {
        Self::work_out(rules, false)
    }

    /// The expected points, if the rules have a `[turn]`.
    pub(crate) fn points_if_any(rules: &Rules) -> Option<Result<f64>> {
        rules.turn.map(|_| Self::solve(rules).map(|turn| turn.expected_points()))
    }

    /// The least and the most that the expected points can be, for a part of the work.
    pub(crate) fn bounds(rules: &Rules) -> Result<(f64, f64)> {
        Self::work_out(rules, true)
            .map(|turn| (turn.expected_points(), turn.expected_points() + turn.error()))
    }

    fn work_out(rules: &Rules, rough: bool) -> Result<Self> {
        if rules.turn.is_none() {
            let analysis = Analysis::new(rules)?;
            let summary = analysis.summarize(rules.dice());
            let ending = Ending { bust: summary.bust.to_f64(), totals: analysis.chances() };
            return Ok(Self(TurnKind::OneThrow { mean: summary.mean.to_f64(), ending }));
        }
        let keeper = Keeper::new(rules)?;
        let throws =
            Throws::for_points(&keeper).map_err(|error| blame_step(error, rules, keeper.step))?;
        let strategy = Solver::new(&throws).and_then(|mut solver| {
            solver.rough = rough;
            solver.strategy(Terms { least: throws.least(true), fixed: false })
        });
        let strategy = strategy.map_err(|error| blame_step(error, rules, throws.step))?;
        Ok(Self(TurnKind::Pressed { throws, strategy }))
    }

    /// Points per turn in the long run, net of penalties.
    pub fn expected_points(&self) -> f64 {
        match &self.0 {
            TurnKind::OneThrow { mean, .. } => *mean,
            TurnKind::Pressed { throws, strategy } => strategy.gain * throws.step as f64 + 0.0,
        }
    }

    /// The most by which cutting off the turn total can have moved [`Self::expected_points`].
    pub fn error(&self) -> f64 {
        match &self.0 {
            TurnKind::OneThrow { .. } => 0.0,
            TurnKind::Pressed { throws, strategy } => strategy.error * throws.step as f64,
        }
    }

    /// The share of turns that end in a bust.
    pub fn bust(&self) -> f64 {
        self.ending().bust
    }

    /// The total from which to bank with so many dice to throw, whichever they are, after no bust.
    ///
    /// It is `None` where throwing is best at every total that matters.
    pub fn bank_from(&self, dice: usize) -> Option<i64> {
        let TurnKind::Pressed { throws, strategy } = &self.0 else { return None };
        let plan = strategy.policies[0].plan()?;
        let hands = (0..throws.hands.count).filter(|hand| throws.hands.size(*hand) == dice);
        let totals: Option<Vec<usize>> = hands.map(|hand| plan.bank_from[hand]).collect();
        Some((totals?.into_iter().max()? as i64).saturating_mul(throws.step))
    }

    pub(crate) fn ending(&self) -> Ending {
        let (throws, strategy) = match &self.0 {
            TurnKind::OneThrow { ending, .. } => return ending.clone(),
            TurnKind::Pressed { throws, strategy } => (throws, strategy),
        };
        let aim = Aim::free(throws.least(true));
        let outcomes: Vec<_> =
            strategy.policies.iter().map(|policy| policy.outcomes(throws, aim)).collect();
        // Each count is reached only by a bust at the count before.
        let reach =
            |chance: &mut f64, it: &Outcomes| Some(std::mem::replace(chance, *chance * it.bust));
        let visits: Vec<f64> = outcomes.iter().scan(1.0, reach).collect();
        let all_visits: f64 = visits.iter().sum();
        let mut totals = BTreeMap::new();
        for (outcomes, visits) in outcomes.iter().zip(visits) {
            for (total, chance) in [(0, outcomes.bust)].iter().chain(&outcomes.banked) {
                *totals.entry((*total as i64).saturating_mul(throws.step)).or_insert(0.0) +=
                    chance * visits / all_visits;
            }
        }
        // With no other ending, the chances lost to rounding belong to the bust.
        if totals.len() == 1 {
            totals.insert(0, 1.0);
        }
        Ending {
            bust: totals[&0],
            totals: totals.into_iter().filter(|(_, chance)| *chance > 0.0).collect(),
        }
    }

    pub(crate) fn habits(&self, progress: &dyn Progress) -> Result<Vec<Habit>> {
        let TurnKind::Pressed { throws, strategy } = &self.0 else { return Ok(Vec::new()) };
        Ok(habits::habits(throws, strategy.gain, progress)?.into())
    }

    /// The expected points and the bust chance of a first turn, where the rules ask more of it.
    pub(crate) fn opening(&self) -> Result<Option<(f64, f64)>> {
        let TurnKind::Pressed { throws, strategy } = &self.0 else { return Ok(None) };
        let least = throws.least(false);
        if least == throws.least(true) {
            return Ok(None);
        }
        let plan =
            Solver::new(throws)?.plan(Terms { least, fixed: false }, strategy.bust_worths[0])?;
        let outcomes = Policy::planned(plan).outcomes(throws, Aim::free(least));
        Ok(Some((outcomes.mean(|total| total as f64) * throws.step as f64, outcomes.bust)))
    }
}

/// Adds to a refusal for size the reason why there are so many totals.
pub(crate) fn blame_step(error: Error, rules: &Rules, step: i64) -> Error {
    if error.kind() == ErrorKind::Limit {
        error.help(explain_step(rules, step, &[]))
    } else {
        error
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn")
            .field("expected_points", &self.expected_points())
            .finish_non_exhaustive()
    }
}
