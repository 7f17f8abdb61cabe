//! Advice for a player who wants only one box to fit. It is that of rules which have no other.

use itertools::Itertools;
use serde::Serialize;

use super::card::read_card;
use super::situation::Situation;
use super::{AdviseOptions, AdviseResult};
use crate::base::{Context, Error, Result};
use crate::dice::Fraction;
use crate::play::graph::CardGraph;
use crate::play::state::Filled;

/// The best chance of one box from here to the end of the turn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BoxChance {
    /// The name of its combination.
    #[serde(rename = "box")]
    pub name: String,
    /// The chance that it fits the last roll, for a player who wants nothing else.
    pub chance: f64,
    /// The same as an exact fraction, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<Fraction>,
}

impl Situation<'_> {
    /// `dice` are the roll as it was typed.
    pub(super) fn advice_for_a_box(
        &self,
        name: &str,
        dice: &str,
        context: &Context,
    ) -> Result<AdviseResult> {
        let (rules, options) = (self.rules, self.options);
        let wanted = rules.find_combo(name).map_err(|error| error.in_option("of_box"))?;
        let mut filled = Filled::default();
        if !options.card.is_empty() || options.repeats > 0 {
            let model = CardGraph::new(rules, context)?;
            filled = read_card(rules, &model, (&options.card, options.repeats), true)?.0.filled;
        }
        let is_open = |combo: &usize| rules.card.is_none() || !filled.has(*combo);
        if !is_open(&wanted) {
            let problem = format!("the box \"{}\" is filled", rules.combo_name(wanted));
            return Err(Error::input(problem).in_option("of_box"));
        }
        let options = AdviseOptions { card: Vec::new(), repeats: 0, ..options.clone() };
        let advise = |combo: usize| {
            let advice =
                Situation::new(&rules.in_combo(combo)?, dice, &options)?.solve(&context.quiet())?;
            Ok((combo, AdviseResult { of_box: Some(rules.combo_name(combo).into()), ..advice }))
        };
        let mut all =
            (0..rules.combos().len()).filter(is_open).map(advise).collect::<Result<Vec<_>>>()?;
        let chance = |(combo, advice): &(usize, AdviseResult)| BoxChance {
            name: rules.combo_name(*combo).into(),
            chance: advice.value,
            fraction: advice.fraction.clone(),
        };
        let boxes = all.iter().map(chance).collect_vec();
        let (_, advice) = all.swap_remove(all.partition_point(|(combo, _)| *combo < wanted));
        Ok(AdviseResult { boxes, ..advice })
    }
}
