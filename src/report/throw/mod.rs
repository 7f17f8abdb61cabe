//! The report on one throw: its six tables, its charts and its findings.

mod charts;
mod findings;
mod page;
mod tables;

pub(crate) use charts::CHARTS;
pub(super) use findings::{engines_named, explain_engines};
pub(crate) use tables::TableName;

use std::sync::OnceLock;

use crate::analysis::{Analysis, CombinationOdds, EngineComparison, EngineSummary, Summary};
use crate::error::Result;
use crate::progress::Progress;
use crate::rules::Engine;

/// An analysis, with the figures that tables, charts and findings share.
pub(crate) struct ThrowReport<'a> {
    analysis: &'a Analysis<'a>,
    engines: Vec<EngineComparison<'a>>,
    progress: &'a dyn Progress,
    summary: OnceLock<Vec<Summary>>,
    engine_summaries: OnceLock<Vec<Vec<EngineSummary>>>,
    combinations: OnceLock<Vec<CombinationOdds>>,
}

impl<'a> ThrowReport<'a> {
    pub fn new(
        analysis: &'a Analysis<'a>,
        engines: &[Engine],
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        Ok(Self {
            analysis,
            engines: engines
                .iter()
                .map(|engine| analysis.compare(*engine))
                .collect::<Result<_>>()?,
            progress,
            summary: OnceLock::new(),
            engine_summaries: OnceLock::new(),
            combinations: OnceLock::new(),
        })
    }

    fn summary(&self) -> &[Summary] {
        self.summary.get_or_init(|| self.analysis.summary())
    }

    fn engine_summaries(
        &self,
    ) -> impl Iterator<Item = (&EngineComparison<'a>, &Vec<EngineSummary>)> {
        let summarize = || self.engines.iter().map(EngineComparison::summary).collect();
        self.engines.iter().zip(self.engine_summaries.get_or_init(summarize))
    }

    fn combinations(&self) -> &[CombinationOdds] {
        self.combinations.get_or_init(|| self.analysis.combinations())
    }
}
