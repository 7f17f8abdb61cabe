//! What the scorer is like: other options, params or rules under which it is right, or mostly so.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::evidence::{Case, Evidence, points};
use crate::base::Context;
use crate::base::as_map;
use crate::dice::Roll;
use crate::rules::{Engine, RuleFile, Rules};
use crate::score::{EngineTable, ScoreTable};

/// On fewer rolls than this, engines, presets and a price of 0 match by chance.
const ROLLS_TO_MATCH: usize = 10;
/// How many of the differences a preset is tried on before its table is built.
const TRIAL_ROLLS: usize = 16;
/// How many values of a param are tried, of those that most differences point to.
const VALUES_TRIED: usize = 3;

/// Something that gives the answers that a scorer gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Likeness {
    /// One score for every roll.
    Constant {
        /// The one score of a `constant`.
        score: i64,
    },
    /// A scorer of keeps, though rolls were checked.
    Keeps,
    /// A scorer of rolls, though keeps were checked.
    Rolls,
    /// The same rules at other prices.
    Set {
        /// For `set`, each param that differs, with its value.
        #[serde(serialize_with = "as_map")]
        #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, i64>"))]
        params: Vec<(String, i64)>,
    },
    /// An engine.
    Engine {
        /// The name of the engine.
        name: Engine,
    },
    /// Built-in rules.
    Preset {
        /// The name of the preset.
        name: &'static str,
    },
}

/// A likeness that leaves fewer than half as many differences as the check found.
#[derive(Clone)]
pub(super) struct Resemblance {
    pub likeness: Likeness,
    /// The rolls that still differ, in table order.
    pub left: Vec<Roll>,
}

impl Evidence<'_> {
    /// The best fits: all that leave no difference, or else those that leave fewest.
    pub fn fits(&self) -> Vec<Resemblance> {
        if let Ok(Some(score)) = self.cases.iter().map(|case| case.score()).all_equal_value()
            && self.cases.iter().map(|case| case.right).unique().nth(2).is_some()
        {
            return vec![Resemblance { likeness: Likeness::Constant { score }, left: Vec::new() }];
        }
        let differing = self.cases.iter().filter(|case| case.differs()).collect_vec();
        let likeness = if self.as_keeps { Likeness::Rolls } else { Likeness::Keeps };
        let left = self.left_by(|row| points(&self.analysis.scores, row, !self.as_keeps));
        let mut fits = vec![Resemblance { likeness, left }];
        let other_params = self.other_params();
        let is_repriced = other_params.as_ref().is_some_and(|(fit, _)| fit.left.is_empty());
        let has_enough = self.cases.len() >= ROLLS_TO_MATCH;
        let engines =
            Engine::ALL.iter().copied().filter(|engine| has_enough && self.is_engine(*engine));
        fits.extend(other_params.as_ref().map(|(fit, _)| fit.clone()));
        fits.extend(
            engines
                .map(|name| Resemblance { likeness: Likeness::Engine { name }, left: Vec::new() }),
        );
        for name in Rules::presets().filter(|_| has_enough || is_repriced) {
            // A preset that is about its turn, and not about how a roll scores, is no scorer's model.
            let is_a_model = |preset: &Rules| preset.has_regular_turn() && !preset.has_badges();
            let Some(preset) =
                self.preset(name).filter(is_a_model).filter(|_| !self.context.is_cancelled())
            else {
                continue;
            };
            // However few the rolls, name a preset that is these rules with those params.
            if has_enough
                || other_params.as_ref().is_some_and(|(_, changed)| pays_alike(changed, &preset))
            {
                let left = self.left_by_preset(&preset, &differing);
                fits.extend(
                    left.map(|left| Resemblance { likeness: Likeness::Preset { name }, left }),
                );
            }
        }
        fits.retain(|fit| 2 * fit.left.len() < differing.len());
        fits.into_iter().min_set_by_key(|fit| fit.left.len())
    }

    fn left_by(&self, answer: impl Fn(usize) -> i64) -> Vec<Roll> {
        let differs = |case: &&Case| case.score() != Some(answer(case.row));
        self.cases.iter().filter(differs).map(|case| self.roll(case)).collect()
    }

    /// Moves one param at a time to the value that leaves fewest differences.
    fn other_params(&self) -> Option<(Resemblance, Rules)> {
        let (mut rules, mut set) = (self.rules().clone(), Vec::new());
        let mut left = self.left_by(|row| points(&self.analysis.scores, row, self.as_keeps));
        for (name, value) in
            self.rules().file.params.iter().take_while(|_| !self.context.is_cancelled())
        {
            let with = |value: i64| {
                let mut file = rules.file.clone();
                file.set(name, &value.to_string()).ok()?;
                file.validate_for_wilds(rules.wilds).ok().filter(|changed| changed.space().is_ok())
            };
            let Some(raised) = value.checked_add(1).and_then(with) else { continue };
            let values = self.values_pointed_to(*value, self.under(&rules), self.under(&raised));
            let tried = values.into_iter().filter_map(|value| {
                let variant = with(value)?;
                Some((self.left_by(self.under(&variant)), value, variant))
            });
            let best = tried.min_by_key(|(left, ..)| left.len());
            if let Some((fewer, value, variant)) = best.filter(|fit| fit.0.len() < left.len()) {
                (rules, left) = (variant, fewer);
                set.push((name.clone(), value));
            }
        }
        (!set.is_empty())
            .then_some((Resemblance { likeness: Likeness::Set { params: set }, left }, rules))
    }

    /// The values at which a param would give a wrong answer, were scores to go on as they do
    /// from `now` to `raised`, where it is 1 more.
    fn values_pointed_to(
        &self,
        value: i64,
        now: impl Fn(usize) -> i64,
        raised: impl Fn(usize) -> i64,
    ) -> Vec<i64> {
        let pointed_to = |case: &Case| {
            let gap = case.score()?.checked_sub(now(case.row)).filter(|gap| *gap != 0)?;
            value.checked_add(gap.checked_div(raised(case.row).checked_sub(now(case.row))?)?)
        };
        let votes = self.cases.iter().filter_map(pointed_to).filter(|value| *value >= 0).counts();
        let zero = (!votes.is_empty() && self.cases.len() >= ROLLS_TO_MATCH).then_some(0);
        let likeliest = votes.into_iter().sorted_by_key(|(value, votes)| (Reverse(*votes), *value));
        zero.into_iter()
            .chain(likeliest.map(|counted| counted.0).filter(|value| *value > 0).take(VALUES_TRIED))
            .collect()
    }

    fn is_engine(&self, engine: Engine) -> bool {
        let (rules, space) = (self.rules(), self.space());
        let Ok(table) = EngineTable::new(engine, rules, space, &self.context.quiet()) else {
            return false;
        };
        let uses_all = |row| table.partition(rules, space, &space.roll(row)).unused().is_empty();
        let answer = |row| if !self.as_keeps || uses_all(row) { table.points(row) } else { 0 };
        self.cases.iter().all(|case| case.score() == Some(answer(case.row)))
    }

    /// `None` if the preset cannot score these dice.
    fn preset(&self, name: &str) -> Option<Rules> {
        let mut file = RuleFile::preset(name).ok()?;
        file.set_dice(self.rules().dice() as i64);
        let preset = file.validate_for_wilds(self.rules().wilds).ok()?;
        (preset.hand.faces == self.rules().hand.faces).then_some(preset)
    }

    /// `None` if a trial on some differences shows that the preset explains too few.
    fn left_by_preset(&self, preset: &Rules, differing: &[&Case]) -> Option<Vec<Roll>> {
        let trial = differing.iter().step_by(differing.len().div_ceil(TRIAL_ROLLS)).collect_vec();
        let is_explained = |case: &&&&Case| {
            let sample = case.example();
            let best = if self.as_keeps {
                preset.keep(&sample.dice)
            } else {
                preset.score(&sample.dice).map(Some)
            };
            best.is_ok_and(|best| best.map_or(0, |partition| partition.points()) == sample.score)
        };
        // A fit must explain half of the differences. A quarter of the trial allows for chance.
        if 4 * trial.iter().filter(is_explained).count() < trial.len() {
            return None;
        }
        let space = preset.space().ok()?;
        let table = ScoreTable::new(preset, &space, &Context::default());
        let answer = |dice| points(&table, space.row(&preset.arrange(dice)), self.as_keeps);
        let differs =
            |case: &&Case| case.samples.iter().any(|sample| sample.score != answer(sample.dice));
        Some(self.cases.iter().filter(differs).map(|case| self.roll(case)).collect())
    }
}

fn pays_alike(one: &Rules, other: &Rules) -> bool {
    let prices = |rules: &Rules| rules.moves.all().map(|fit| (fit.dice, fit.points)).sorted();
    prices(one).eq(prices(other))
}
