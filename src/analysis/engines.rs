//! An engine beside the optimum.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use super::Analysis;
use crate::base::Result;
use crate::dice::{Fraction, Roll};
use crate::rules::Engine;
use crate::score::{EngineTable, Partition};

/// An engine's score on every roll, beside the optimal one.
///
/// ```
/// use hotdice::{Analysis, Engine, Rules};
///
/// let rules = Rules::preset("farkle-flat")?;
/// let analysis = Analysis::new(&rules)?;
/// let greedy = analysis.compare(Engine::Greedy)?;
/// assert_eq!(greedy.differences().count(), 16);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub struct EngineComparison<'a> {
    pub(super) analysis: &'a Analysis<'a>,
    pub(crate) table: Arc<EngineTable>,
}

/// How an engine does on one throw of `n` dice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EngineSummary {
    /// The number of dice.
    pub n: usize,
    /// How many distinct rolls it scores otherwise than the optimum.
    pub differing: usize,
    /// The chance of such a roll.
    pub probability: Fraction,
    /// The engine's mean score.
    pub mean: Fraction,
    /// The engine's mean less the optimal mean.
    pub mean_difference: Fraction,
    /// The first roll, in table order, with the largest gap.
    pub worst_roll: Option<Roll>,
}

/// A roll that an engine scores otherwise than the optimum.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The faces showing.
    pub dice: Roll,
    /// Its chance among the throws of so many dice.
    pub probability: Fraction,
    /// The partition that scores most.
    pub optimal: Partition,
    /// The partition that the engine took.
    pub taken: Partition,
}

impl Analysis<'_> {
    /// Runs an engine on every roll.
    pub fn compare(&self, engine: Engine) -> Result<EngineComparison<'_>> {
        self.context.begin(&format!("Running {engine}"), self.space.len() as u64);
        let table = EngineTable::new(engine, &self.rules, &self.space, &self.context)?.into();
        Ok(EngineComparison { analysis: self, table })
    }
}

impl EngineComparison<'_> {
    /// The engine compared.
    pub fn engine(&self) -> Engine {
        self.table.engine
    }

    /// A summary for each number of dice, fewest first.
    pub fn summary(&self) -> Vec<EngineSummary> {
        let analysis = self.analysis;
        analysis.for_each_size(&format!("Comparing {}", self.engine()), |n| {
            let differing = || analysis.space.level(n).filter(|row| self.gap(*row) != 0);
            let worst = differing().min_by_key(|row| Reverse(self.gap(*row).abs()));
            let mean = analysis.mean_of(n, |row| self.table.points(row));
            let optimal = analysis.mean(n);
            EngineSummary {
                n,
                differing: differing().count(),
                probability: analysis.odds.chance_that(n, |row| self.gap(row) != 0),
                mean_difference: Fraction(&mean.0 - optimal.0),
                mean,
                worst_roll: worst.map(|row| analysis.space.roll(row)),
            }
        })
    }

    /// The rolls that differ, in table order.
    pub fn differences(&self) -> impl Iterator<Item = Difference> {
        self.analysis.rows().filter_map(|row| self.difference(row))
    }

    /// The engine's points less the optimal ones, or 0 for a roll that cannot occur.
    pub(crate) fn gap(&self, row: usize) -> i128 {
        let gap =
            i128::from(self.table.points(row)) - i128::from(self.analysis.scores.optimal(row));
        if self.analysis.odds.can_occur(row) { gap } else { 0 }
    }

    pub(crate) fn partition(&self, roll: &Roll) -> Partition {
        self.table.partition(&self.analysis.rules, &self.analysis.space, roll)
    }

    pub(crate) fn difference(&self, row: usize) -> Option<Difference> {
        (self.gap(row) != 0).then(|| {
            let roll = self.analysis.scored(row);
            let taken = self.partition(&roll.dice);
            Difference {
                dice: roll.dice,
                probability: roll.probability,
                optimal: roll.optimal,
                taken,
            }
        })
    }
}

impl fmt::Debug for EngineComparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EngineComparison").field("engine", &self.engine()).finish_non_exhaustive()
    }
}
