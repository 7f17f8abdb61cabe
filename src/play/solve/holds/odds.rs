//! The chance of each combination at the end of a turn of re-rolls.

use itertools::Itertools;
use serde::Serialize;

use super::pass::TurnPass;
use crate::base::{Context, Result};
use crate::play::graph::{ScoredTurn, box_points};
use crate::play::solve::vector::Vector;
use crate::play::state::ties::certain_if_near;
use crate::rules::Rules;
use crate::score::PartitionTable;

/// The chances of one combination in a turn of re-rolls.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CombinationChances {
    /// Its name.
    pub combination: String,
    /// The chance that it fits the last roll of the turn that scores most.
    pub available: f64,
    /// The chance that this turn scores it.
    pub used: f64,
    /// The best chance that it fits the last roll, for a player who wants nothing else.
    pub alone: f64,
}

pub(crate) fn combination_chances(
    rules: &Rules,
    turn: &ScoredTurn,
    context: &Context,
) -> Result<Vec<CombinationChances>> {
    let (model, combos, quiet) = (&turn.model, rules.combos().len(), context.quiet());
    context.begin("Playing for each combination", combos.div_ceil(Vector::LANES) as u64);
    let mut pass = TurnPass::new(model);
    turn.solve_for_points(&mut pass);
    let (mut available, mut used, mut fits) = (vec![0.0; combos], vec![0.0; combos], Vec::new());
    for (rerolls, ends) in pass.find_ends().iter().enumerate() {
        let rules = rules.after_rerolls(rerolls);
        let partitions = PartitionTable::new(&rules, &model.space, &quiet);
        let points = box_points(&rules, model, context)?;
        for ((end, row), points) in ends.iter().zip(&model.rolls).zip(points.chunks(combos)) {
            points.iter().positions(Option::is_some).for_each(|combo| available[combo] += end.0[0]);
            let taken = partitions.moves(*row).map(|id| rules.moves.scoring[id].combo);
            taken.sorted_unstable().dedup().for_each(|combo| used[combo] += end.0[0]);
        }
        fits.push(points);
    }
    let mut alone = Vec::new();
    for first in (0..combos).step_by(Vector::LANES) {
        context.check()?;
        for (stops, fits) in pass.stops.iter_mut().zip(&fits) {
            for (stop, fits) in stops.iter_mut().zip(fits.chunks(combos)) {
                *stop = Vector::from_fn(|lane| {
                    f64::from(matches!(fits.get(first + lane), Some(Some(_))))
                });
            }
        }
        alone.extend(pass.solve().0);
        context.advance(1);
    }
    let chances = |combo: usize| CombinationChances {
        combination: rules.combo_name(combo).into(),
        available: certain_if_near(available[combo]),
        used: certain_if_near(used[combo]),
        alone: certain_if_near(alone[combo]),
    };
    Ok((0..combos).map(chances).collect())
}
