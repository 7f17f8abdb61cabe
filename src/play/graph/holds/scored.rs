//! A turn of re-rolls whose last roll pays its optimal score.

use std::sync::Arc;

use itertools::Itertools;

use super::turn::HoldGraph;
use crate::base::{Context, Result};
use crate::rules::Rules;
use crate::score::optimal_points;

#[derive(Hash)]
pub(crate) struct ScoredTurn {
    pub model: Arc<HoldGraph>,
    /// Every score that a turn can end on, lowest first, and before them any bust.
    pub scores: Vec<Option<i64>>,
    /// By scoring and then by roll, a place among them.
    pub places: Vec<Vec<u32>>,
}

impl ScoredTurn {
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        let (model, quiet) = (HoldGraph::new(rules)?, context.quiet());
        let points = |rerolls| {
            optimal_points(&rules.after_rerolls(rerolls), &model.space, &model.rolls, &quiet)
        };
        let points = (0..model.scorings).map(points).collect_vec();
        context.check()?;
        let scores = points.iter().flatten().copied().sorted_unstable().dedup().collect_vec();
        let place = |score: &Option<i64>| scores.partition_point(|other| other < score) as u32;
        let places = points.iter().map(|points| points.iter().map(place).collect()).collect();
        Ok(Self { model: Arc::new(model), scores, places })
    }

    /// The score of a roll after so many re-rolls.
    #[inline]
    pub fn score(&self, rerolls: usize, roll: usize) -> Option<i64> {
        self.scores[self.places[self.model.scoring(rerolls)][roll] as usize]
    }
}
