//! Works out variants in batches, which grow or shrink to take a set time.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Store, SweepGrid, Variant};
use crate::base::{Context, Result};

/// Variants are stored about this often, which is the most work that an interruption loses.
const BETWEEN_WRITES: Duration = Duration::from_millis(200);
/// A warning may quote a value that varies, and so differ for every variant.
const MOST_WARNINGS: usize = 20;

pub(crate) struct Sweeper<'a> {
    grid: &'a SweepGrid,
    /// Tells the time since any fixed moment. A browser has none, and there it may stand still.
    clock: &'a dyn Fn() -> Duration,
    context: &'a Context,
    /// The same for the variants.
    quiet: Context,
    warned: HashSet<String>,
    /// The size of the next batch.
    batch: usize,
}

impl<'a> Sweeper<'a> {
    pub fn new(grid: &'a SweepGrid, clock: &'a dyn Fn() -> Duration, context: &'a Context) -> Self {
        let (quiet, batch) = (context.for_variants(), rayon::current_num_threads());
        Self { grid, clock, context, quiet, warned: HashSet::new(), batch }
    }

    /// Works out the variants that the store lacks.
    pub fn fill(&mut self, store: &mut impl Store) -> Result<()> {
        self.mend(store, std::iter::empty(), self.grid.len)
    }

    /// Fills the store up to `end`. `known` gives each next variant, or `None` to work it out.
    pub fn mend(
        &mut self,
        store: &mut impl Store,
        mut known: impl Iterator<Item = Option<Variant>>,
        end: usize,
    ) -> Result<()> {
        self.begin(end - store.len());
        while store.len() < end {
            let variants = self.next_batch(store.len()..end, &mut known)?;
            store.append(variants)?;
        }
        Ok(())
    }

    pub fn begin(&self, variants: usize) {
        self.context.begin("Sweeping", variants as u64);
    }

    /// The first few of the variants at some places.
    pub fn next_batch(
        &mut self,
        places: Range<usize>,
        known: &mut impl Iterator<Item = Option<Variant>>,
    ) -> Result<Vec<Variant>> {
        let (Self { grid, context, quiet, .. }, started) = (&*self, (self.clock)());
        let places = places.take(self.batch).map(|place| (place, known.next().flatten()));
        let found = places.collect_vec().into_par_iter().with_max_len(1).map(|(place, known)| {
            let found = known.map(|row| Ok((row, Vec::new())));
            found.unwrap_or_else(|| grid.work_out(place, quiet)).inspect(|_| context.advance(1))
        });
        let (variants, warnings): (Vec<_>, Vec<_>) = found.collect::<Result<_>>()?;
        warnings.into_iter().flatten().for_each(|warning| self.warn_once(warning));
        let (is_quick, least) =
            ((self.clock)() - started < BETWEEN_WRITES, rayon::current_num_threads());
        self.batch =
            if is_quick { 2 * self.batch } else { self.batch / 2 }.clamp(least, 256 * least);
        Ok(variants)
    }

    fn warn_once(&mut self, warning: String) {
        if self.warned.len() > MOST_WARNINGS || !self.warned.insert(warning.clone()) {
            return;
        }
        let is_shown = self.warned.len() <= MOST_WARNINGS;
        self.context.warn(if is_shown {
            &warning
        } else {
            "the variants have more warnings than these"
        });
    }
}
