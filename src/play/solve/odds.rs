//! The distribution of a turn's total, or of a game's final score.

use itertools::Itertools;
use serde::Serialize;

/// The chance that a turn, or a card, ends on a total.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TotalOdds {
    /// The total.
    pub total: i64,
    /// The chance of exactly this total.
    pub probability: f64,
    /// The chance of this total or more.
    pub at_least: f64,
}

/// Sums from the highest total down, so that the rarest keep their digits.
pub(crate) fn distribution(totals: &[(i64, f64)]) -> Vec<TotalOdds> {
    let add = |sum: &mut f64, &(total, probability): &(i64, f64)| {
        *sum += probability;
        Some(TotalOdds { total, probability, at_least: sum.min(1.0) })
    };
    totals.iter().rev().scan(0.0, add).collect_vec().into_iter().rev().collect()
}

/// The chance of some total or more, which need not be one that occurs.
pub(crate) fn at_least(distribution: &[TotalOdds], total: i64) -> f64 {
    let first = distribution.partition_point(|odds| odds.total < total);
    distribution.get(first).map_or(0.0, |odds| odds.at_least)
}

/// The least total that this share of all ends does not pass.
pub(crate) fn quantile(distribution: &[TotalOdds], share: f64) -> Option<i64> {
    let mut sum = 0.0;
    let reached = distribution.iter().find(|odds| {
        sum += odds.probability;
        sum >= share
    });
    reached.map(|odds| odds.total)
}
