//! The figures of a turn as exact fractions.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_rational::BigRational;
use rayon::prelude::*;
use serde::Serialize;

use super::result::TurnResult;
use crate::base::{Context, Result};
use crate::dice::Fraction;
use crate::play::solve::{ExactTurn, Objective};
use crate::play::state::{Rulebook, State};
use crate::rules::Rules;

/// The figures of a turn that have the same names, as exact fractions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TurnFractions {
    /// The mean of the turn that scores most.
    pub expected_points: Fraction,
    /// The chance that it busts.
    pub bust: Fraction,
    /// Those of the target, if one was given. In JSON its fields stand beside these.
    #[serde(flatten)]
    pub target: Option<TargetFractions>,
    /// Under `[reroll]`, each combination in file order.
    pub combinations: Vec<CombinationFraction>,
    /// Each total of the turn that scores most, lowest first.
    pub distribution: Vec<TotalFractions>,
    /// Each target, lowest first.
    pub targets: Vec<TargetFractions>,
}

/// The exact chance of a total or more, by two ways of playing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TargetFractions {
    /// The total.
    pub target: i64,
    /// For a player who plays for that alone.
    pub target_chance: Fraction,
    /// For one who plays the turn that scores most on average.
    pub at_least: Fraction,
}

/// The exact chance that a turn ends on a total.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TotalFractions {
    /// The total.
    pub total: i64,
    /// The chance of exactly this total.
    pub probability: Fraction,
    /// The chance of this total or more.
    pub at_least: Fraction,
}

/// The exact chance of one combination in a turn of re-rolls.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CombinationFraction {
    /// Its name.
    pub combination: String,
    /// The best chance that it fits the last roll, for a player who wants nothing else.
    pub alone: Fraction,
}

fn from_the_start<'a>(rulebook: &'a Rulebook, context: &Context) -> Result<ExactTurn<'a>> {
    let start = State::new(rulebook, rulebook.start(1));
    ExactTurn::new(&start, vec![start.turn.clone()], context)
}

fn alone(rules: &Rules, combo: usize, context: &Context) -> Result<CombinationFraction> {
    let only = rules.in_combo(combo)?;
    let rulebook = Rulebook::of_a_turn(&only, context)?;
    let alone = from_the_start(&rulebook, context)?.values(Objective::Fit, context)?.swap_remove(0);
    context.advance(1);
    Ok(CombinationFraction { combination: rules.combo_name(combo).into(), alone })
}

impl TurnFractions {
    /// They are for the same targets as the result has.
    pub(super) fn of(result: &TurnResult, context: &Context) -> Result<Self> {
        let (rules, rulebook) = (&result.rules, Rulebook::of_a_turn(&result.rules, context)?);
        let combos = if rules.reroll.is_some() { rules.combos().len() } else { 0 };
        context.begin("Finding the fractions", (combos + result.targets.len()) as u64);
        let turn = from_the_start(&rulebook, context)?;
        let (mut bust, mut totals) = (BigRational::default(), BTreeMap::<_, BigRational>::new());
        for (end, chance) in turn.ends(context)? {
            if end.is_bust() {
                bust += &chance;
            }
            *totals.entry(rulebook.net_points(end, 0)).or_default() += chance;
        }
        let at_least = |total: i64| Fraction(totals.range(total..).map(|(_, chance)| chance).sum());
        let of_target = |target: i64| {
            let target_chance = turn.values(Objective::Target(target), context)?.swap_remove(0);
            context.advance(1);
            Ok(TargetFractions { target, target_chance, at_least: at_least(target) })
        };
        let of_total = |(total, chance): (&i64, &BigRational)| TotalFractions {
            total: *total,
            probability: Fraction(chance.clone()),
            at_least: at_least(*total),
        };
        let combinations = (0..combos).into_par_iter().map(|combo| alone(rules, combo, context));
        Ok(Self {
            expected_points: turn.values(Objective::Points, context)?.swap_remove(0),
            bust: Fraction(bust),
            target: result.target.map(|odds| of_target(odds.target)).transpose()?,
            combinations: combinations.collect::<Result<_>>()?,
            distribution: totals.iter().map(of_total).collect_vec(),
            targets: result
                .targets
                .par_iter()
                .map(|odds| of_target(odds.target))
                .collect::<Result<_>>()?,
        })
    }
}
