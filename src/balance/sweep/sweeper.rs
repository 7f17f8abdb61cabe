//! Works out variants in batches, which grow or shrink to take a set time.

use std::collections::HashSet;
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
    warned: HashSet<String>,
}

impl<'a> Sweeper<'a> {
    pub fn new(grid: &'a SweepGrid, clock: &'a dyn Fn() -> Duration, context: &'a Context) -> Self {
        Self { grid, clock, context, warned: HashSet::new() }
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
        let (grid, context) = (self.grid, self.context);
        context.begin("Sweeping", (end - store.len()) as u64);
        let (least, quiet) = (rayon::current_num_threads(), context.for_variants());
        let mut batch = least;
        while store.len() < end {
            let (started, places) = ((self.clock)(), store.len()..end.min(store.len() + batch));
            let places = places.map(|place| (place, known.next().flatten())).collect_vec();
            let found = places.into_par_iter().with_max_len(1).map(|(place, known)| {
                let found = known.map(|row| Ok((row, Vec::new())));
                found
                    .unwrap_or_else(|| grid.work_out(place, &quiet))
                    .inspect(|_| context.advance(1))
            });
            let (variants, warnings): (Vec<_>, Vec<_>) = found.collect::<Result<_>>()?;
            store.append(variants)?;
            warnings.into_iter().flatten().for_each(|warning| self.warn_once(warning));
            let next =
                if (self.clock)() - started < BETWEEN_WRITES { 2 * batch } else { batch / 2 };
            batch = next.clamp(least, 256 * least);
        }
        Ok(())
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
