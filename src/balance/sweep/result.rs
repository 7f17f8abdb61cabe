//! What the question `sweep` finds.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::survey::Survey;
use super::{Store, SweepGrid, VARIANTS_IN_A_BATCH, Variant};
use crate::analysis::Table;
use crate::base::words::{counted, grouped};
use crate::base::{Context, Error, Result};
use crate::rules::{Rules, Scope};

/// What [`sweep`](crate::sweep) finds. It is serialized as its `rows`.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
#[non_exhaustive]
pub struct SweepResult {
    /// A row for each variant or, given a target, for each of the nearest with its `off_target`.
    pub rows: Table<'static>,
    /// Given a target, the five variants nearest to it, nearest first.
    #[serde(skip)]
    pub nearest: Vec<Variant>,
    #[serde(skip)]
    pub(crate) all: Arc<Variants>,
    #[serde(skip)]
    pub(crate) survey: Survey,
    /// The rules before anything varies. They may be valid only with the values of the sweep.
    #[serde(skip)]
    pub(crate) rules: Option<Rules>,
}

/// A grid, and where its variants are kept.
pub(crate) struct Variants {
    pub grid: SweepGrid,
    store: Box<dyn Store>,
    /// The first failure to read them back.
    failure: OnceLock<Error>,
}

impl SweepResult {
    /// The store holds every variant of the grid.
    pub(crate) fn new(
        grid: SweepGrid,
        store: impl Store + 'static,
        context: &Context,
    ) -> Result<Self> {
        let (survey, nearest) = Survey::new(&grid, &store, context)?;
        let rules = grid.file.clone().validate().ok();
        let all = Arc::new(Variants { grid, store: Box::new(store), failure: OnceLock::new() });
        let rows = all.grid.target.map_or_else(
            || all.table(),
            |target| {
                let row = |variant: &Variant| {
                    [variant.row(&all.grid.figures), vec![target.off_by(variant).into()]].concat()
                };
                Table::new(
                    "nearest",
                    &(all.grid.columns().join(",") + ",off_target"),
                    nearest.iter().map(row),
                )
            },
        );
        let result = Self { rows, nearest, all, survey, rules };
        result.failures().into_iter().for_each(|failures| context.warn(failures));
        let left_out = result.rules.as_ref().and_then(|rules| rules.left_out(Scope::RollAndTurn));
        left_out.into_iter().for_each(|left_out| context.note(left_out));
        if let (Some(target), lacking @ 1..) =
            (result.all.grid.target, result.survey.without_target)
        {
            let (lacking, all) = (grouped(lacking), counted(result.all.grid.len, "variant"));
            context.note(format!(
                "the nearest leave out {lacking} of {all}, with no `{}`",
                target.figure
            ));
        }
        if let ties @ 2.. = result.survey.equally_near.count {
            context.note(format!("{} are equally near the target", counted(ties, "variant")));
        }
        Ok(result)
    }

    /// Every variant, in the order of the grid.
    pub fn variants(&self) -> impl Iterator<Item = Variant> {
        (0..self.all.batches()).flat_map(|batch| self.all.batch(batch))
    }

    /// A sentence without its full stop, if any variant has an error.
    pub(crate) fn failures(&self) -> Option<String> {
        let (failed, all) = (self.survey.failed, counted(self.all.grid.len, "variant"));
        (failed > 0)
            .then(|| format!("{} of {all} gave an error, which is in the row", grouped(failed)))
    }
}

impl Variants {
    /// Fails if any variant that was asked for could not be read.
    #[cfg(feature = "report")]
    pub fn check_reads(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn batches(&self) -> usize {
        self.grid.len.div_ceil(VARIANTS_IN_A_BATCH)
    }

    /// The survey read them all. Should a disk fail since, each variant that is lost says so.
    fn batch(&self, batch: usize) -> Vec<Variant> {
        let lost = |error: Error| {
            let places = (batch * VARIANTS_IN_A_BATCH..self.grid.len).take(VARIANTS_IN_A_BATCH);
            let blank = Variant {
                error: Some(self.failure.get_or_init(|| error).to_string()),
                ..Variant::default()
            };
            places
                .map(|place| Variant { values: self.grid.values(place), ..blank.clone() })
                .collect()
        };
        self.store.batch(batch).unwrap_or_else(lost)
    }

    pub fn table(self: &Arc<Self>) -> Table<'static> {
        let all = self.clone();
        Table::streamed("sweep", &self.grid.columns().join(","), self.batches(), move |batch| {
            all.batch(batch).iter().map(|variant| variant.row(&all.grid.figures)).collect()
        })
    }
}

impl fmt::Debug for SweepResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut result = f.debug_struct("SweepResult");
        result.field("rows", &self.rows).field("nearest", &self.nearest).finish_non_exhaustive()
    }
}
