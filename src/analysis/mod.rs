//! Exact statistics of one throw, and where the engines differ from the optimum.

mod combinations;
mod engines;
mod finding;
mod findings;
mod grid;
mod sizes;
mod statistics;
pub(crate) mod table;
mod tables;

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use rayon::prelude::*;

pub use combinations::CombinationOdds;
pub use engines::{Difference, EngineComparison, EngineSummary};
#[cfg(feature = "report")]
pub(crate) use finding::Details;
pub use finding::Finding;
pub(crate) use findings::engines_named;
#[cfg(feature = "report")]
pub(crate) use grid::{GRID_IN_WORDS, GridRow};
pub use sizes::{ScoringDice, SizeOdds};
pub use statistics::{ScoreOdds, Summary};
#[cfg(feature = "report")]
pub(crate) use table::NamedRow;
pub use table::{Cell, Table};
pub(crate) use table::{Row, row};
pub use tables::TableName;
pub(crate) use tables::ThrowTables;

use crate::base::{Context, Result};
use crate::dice::{Fraction, Odds, Roll, Space};
use crate::rules::Rules;
use crate::score::{Partition, PartitionTable, ScoreTable};

/// Every roll of a game, with its exact chance and its optimal score.
///
/// It covers `min_dice` to `dice` dice, where `n` dice are the first `n` of the hand.
///
/// ```
/// let rules = hotdice::Rules::preset("greed")?;
/// let analysis = hotdice::Analysis::new(&rules)?;
/// assert_eq!(analysis.rolls().count(), 923);
/// assert_eq!(analysis.summary()[5].mean.to_string(), "270625/648");
/// # Ok::<(), hotdice::Error>(())
/// ```
pub struct Analysis<'a> {
    pub(crate) rules: Cow<'a, Rules>,
    pub(crate) space: Space,
    pub(crate) odds: Odds,
    pub(crate) scores: ScoreTable,
    /// Costs more than the points alone, and many questions do without it.
    partitions: OnceLock<PartitionTable>,
    /// Once it is cancelled, methods return early with parts missing, and the question fails.
    context: Context,
}

/// A roll that can occur.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoredRoll {
    /// The faces showing.
    pub dice: Roll,
    /// Its chance among the throws of so many dice.
    pub probability: Fraction,
    /// The partition that scores most.
    pub optimal: Partition,
}

impl<'a> Analysis<'a> {
    /// Scores every roll. It is refused at once if there are too many.
    pub fn new(rules: &'a Rules) -> Result<Self> {
        Self::with(Cow::Borrowed(rules), &Context::default())
    }

    pub(crate) fn with(rules: Cow<'a, Rules>, context: &Context) -> Result<Self> {
        let space = rules.space()?;
        context.limits.check_rolls(space.len() - space.level(0).len())?;
        context.begin("Scoring every roll", 2 * space.multisets.len() as u64);
        // Side by side, so that one's threads have work while the other waits to finish a size.
        let (odds, scores) = rayon::join(
            || Odds::new(&space, &rules.hand, context),
            || ScoreTable::new(&rules, &space, context),
        );
        context.check()?;
        Ok(Self {
            rules,
            space,
            odds,
            scores,
            partitions: OnceLock::new(),
            context: context.clone(),
        })
    }

    /// Every roll that can occur, in table order.
    pub fn rolls(&self) -> impl Iterator<Item = ScoredRoll> {
        self.rows().filter(|row| self.odds.can_occur(*row)).map(|row| self.scored(row))
    }

    /// The rows that tables cover, with those that cannot occur.
    pub(crate) fn rows(&self) -> std::ops::Range<usize> {
        self.space.level(self.rules.min_dice).start..self.space.len()
    }

    pub(crate) fn scored(&self, row: usize) -> ScoredRoll {
        let dice = self.space.roll(row);
        let optimal = self.partitions().partition(&self.rules, row, &dice);
        ScoredRoll { dice, probability: self.odds.chance(dice.len(), row), optimal }
    }

    /// Call this before parallel work that needs it, so that no worker waits on another.
    pub(crate) fn partitions(&self) -> &PartitionTable {
        if let Some(partitions) = self.partitions.get() {
            return partitions;
        }
        // Built outside the lock: a rayon worker that waits inside it may take up work that
        // needs it.
        self.context.begin("Finding partitions", self.space.multisets.len() as u64);
        let partitions = PartitionTable::new(&self.rules, &self.space, &self.context);
        self.partitions.get_or_init(|| partitions)
    }

    /// The same analysis, cut loose from the question that made it.
    pub(crate) fn finished(self) -> Result<Self> {
        self.context.check()?;
        Ok(Self { context: Context::default(), ..self })
    }

    /// Works out something for each number of dice, side by side.
    fn for_each_size<T: Send>(&self, task: &str, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        self.context.begin(task, self.rows().len() as u64);
        // Largest first and one at a time, as the sizes differ a thousandfold.
        let mut results: Vec<_> = (self.rules.sizes().rev().par_bridge())
            .filter(|_| !self.context.is_cancelled())
            .map(|n| (n, work(n)))
            .inspect(|(n, _)| self.context.advance(self.space.level(*n).len() as u64))
            .collect();
        results.sort_unstable_by_key(|(n, _)| *n);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

impl fmt::Debug for Analysis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("rules", &self.rules).finish_non_exhaustive()
    }
}
