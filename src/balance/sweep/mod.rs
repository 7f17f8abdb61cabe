//! The question `sweep`: a grid of variants of some rules, and the figures of each.

mod axes;
mod grid;
mod result;
mod simulated;
mod survey;
mod sweeper;
mod variant;

use std::time::Duration;

use derive_setters::Setters;
use serde::Deserialize;

pub use axes::{Shard, Vary};
pub(crate) use grid::SweepGrid;
pub use result::SweepResult;
pub use survey::Target;
#[cfg(feature = "report")]
pub(crate) use survey::{Extremes, Tie};
pub(crate) use sweeper::Sweeper;
pub use variant::{Figure, Variant};

use crate::base::{Context, Result};
use crate::questions::SimulateOptions;
use crate::rules::{Changes, RuleFile};

/// Variants are read back so many at a time.
pub(crate) const VARIANTS_IN_A_BATCH: usize = 512;

/// The options of [`sweep`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct SweepOptions {
    /// A param, a setting or `players`, and its values as A..B:STEP, as A,B,C or as both. Several
    /// make a grid, in which the last varies fastest (repeats).
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME=VALUES", required = true))]
    vary: Vec<Vary>,
    /// Changes to make before those of each variant.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) changes: Changes,
    /// Also solve each variant's game, for `first_player_wins`.
    #[cfg_attr(feature = "cli", arg(long))]
    game: bool,
    /// With `game`, also find its length, as `expected_turns`.
    #[cfg_attr(feature = "cli", arg(long, requires = "game"))]
    full: bool,
    /// Also simulate each variant's games, for their [`Statistics`](crate::Statistics). To vary
    /// `players` does so too, and stands in place of `seats`.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", command(flatten))]
    simulate: Option<SimulateOptions>,
    /// Give only the five variants nearest to a figure, nearest first.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FIGURE=VALUE"))]
    target: Option<Target>,
    /// Work out only share I of N; the shares' rows together are the whole.
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    #[cfg_attr(feature = "cli", arg(default_value = "1/1", hide_default_value = true))]
    shard: Shard,
}

/// Where the variants of a sweep are kept as they finish, in order.
pub(crate) trait Store: Send + Sync {
    fn len(&self) -> usize;

    fn append(&mut self, variants: Vec<Variant>) -> Result<()>;

    /// The variants from `batch` times [`VARIANTS_IN_A_BATCH`] on, and at most so many.
    fn batch(&self, batch: usize) -> Result<Vec<Variant>>;
}

impl Store for Vec<Variant> {
    fn len(&self) -> usize {
        self.len()
    }

    fn append(&mut self, variants: Vec<Variant>) -> Result<()> {
        self.extend(variants);
        Ok(())
    }

    fn batch(&self, batch: usize) -> Result<Vec<Variant>> {
        Ok(self.chunks(VARIANTS_IN_A_BATCH).nth(batch).unwrap_or_default().into())
    }
}

/// Works out every variant of a grid, and keeps them in memory.
///
/// A variant whose rules are refused has its `error` filled in, and the sweep goes on.
///
/// ```
/// use hotdice::{Context, Figure, RuleFile, SweepOptions, Target};
///
/// let options = SweepOptions::default()
///     .vary(["straight=1000..3000:500".parse()?])
///     .target(Target::new(Figure::Mean, 425.0));
/// let sweep = hotdice::sweep(&RuleFile::preset("greed")?, &options, &Context::default())?;
/// assert_eq!(sweep.variants().count(), 5);
/// assert_eq!(sweep.nearest[0].values, ["1500"]);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn sweep(file: &RuleFile, options: &SweepOptions, context: &Context) -> Result<SweepResult> {
    let (grid, mut store) = (SweepGrid::new(file, options, context)?, Vec::new());
    Sweeper::new(&grid, &|| Duration::ZERO, context).fill(&mut store)?;
    SweepResult::new(grid, store, context)
}
