//! The question `score`: the best partition of one roll, beside each engine's.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use crate::base::{Context, Error, Result, as_map, limits, message, name_setters, option};
use crate::dice::Roll;
use crate::rules::{Engine, Move, Rules, Scope};
use crate::score::{Combination, Partition, all_partitions};

/// The options of [`score`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct ScoreOptions {
    /// List every partition.
    #[cfg_attr(feature = "cli", arg(long))]
    all: bool,
    /// Score the dice as a keep: all of them must score.
    #[cfg_attr(feature = "cli", arg(long))]
    keep: bool,
    /// Score with this combination only.
    #[setters(skip)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    combo: Option<String>,
    #[setters(skip)]
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    held: Option<String>,
    /// Compare this engine, and not the rules' own: greedy, pipeline, longest or greedy-recount
    /// (repeats).
    #[serde(rename = "engine")]
    #[cfg_attr(feature = "cli", arg(id = "engine", long, value_name = "NAME"))]
    engines: Vec<Engine>,
}

name_setters!(ScoreOptions {
    /// Scores with the combination of this name alone.
    combo,
    /// The dice that were set aside in earlier throws, typed as a roll is.
    held,
});

/// What [`score`] finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScoreResult {
    /// The roll, which is sorted unless its order matters.
    pub dice: Roll,
    /// The most points.
    pub optimal: i64,
    /// Whether the roll is a bust.
    pub bust: bool,
    /// The partition that scores most.
    pub partition: Scoring,
    /// The points that each engine gives.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, i64>"))]
    pub engines: Vec<(Engine, i64)>,
    /// The partition that each engine takes.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, Scoring>"))]
    pub engine_partitions: Vec<(Engine, Scoring)>,
    /// If the dice were scored as a keep, whether they are a legal one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<bool>,
    /// Every partition, best first, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partitions: Option<Vec<Scoring>>,
    /// The strongest `effect` of the combinations that fit, such as `wipe`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<&'static str>,
    /// The combination that has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect_of: Option<String>,
    /// Says which rules play no part in the score of a roll that stands alone, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_out: Option<String>,
    /// The optimal partition and those that score otherwise, each after the name of its scorer.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) drawn: Vec<(&'static str, Partition)>,
}

/// A partition, and what it counts for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scoring {
    /// The points. As a keep, a partition that leaves a die unused has none.
    pub points: i64,
    /// The combinations taken.
    pub combinations: Vec<Combination>,
    /// The dice in no combination.
    pub unused: Roll,
    /// The partition in words.
    #[serde(skip)]
    pub text: String,
}

/// Finds the best partition of a roll, beside each engine's.
///
/// The dice are typed as for [`Rules::roll`], and may be more than a hand has.
///
/// ```
/// use hotdice::{Context, Engine, Rules, ScoreOptions};
///
/// let (rules, options) = (Rules::preset("greed-straight")?, ScoreOptions::default());
/// let score = hotdice::score(&rules, "123456", &options, &Context::default())?;
/// assert_eq!((score.optimal, score.engines[0]), (2100, (Engine::Greedy, 2000)));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn score(
    rules: &Rules,
    dice: &str,
    options: &ScoreOptions,
    context: &Context,
) -> Result<ScoreResult> {
    context.check()?;
    let roll = rules.roll(dice)?;
    let held = options
        .held
        .as_deref()
        .map(|held| rules.roll(held).map_err(|error| error.in_option("held")))
        .transpose()?;
    if held.is_some() && rules.turn.is_none() {
        return Err(Error::input(message![
            option("held"),
            " needs `[turn]`, as without it no dice ever leave the hand"
        ]));
    }
    let in_all = roll.len() + held.map_or(0, |held| held.len());
    limits::DICE.check(in_all)?;
    let mut rules = rules.fitted_to(&roll)?.0.into_owned();
    if in_all > rules.hand.all().len() {
        rules = rules.widened(in_all, rules.wilds)?.into_owned();
    }
    if let Some(name) = &options.combo {
        rules =
            rules.in_combo(rules.find_combo(name).map_err(|error| error.in_option("combo"))?)?;
    }
    if let Some(held) = held {
        rules = rules.with_held(roll.len(), &held);
    }
    let counts =
        |found: &Partition| !options.keep || (found.unused().is_empty() && !found.is_bust());
    let scoring = |found: &Partition| Scoring {
        points: if counts(found) { found.points() } else { 0 },
        combinations: found.combinations().into(),
        unused: *found.unused(),
        text: found.to_string(),
    };
    let all = options.all.then(|| all_partitions(&rules, &roll)).transpose()?;
    let keep = if options.keep { rules.keep(&roll)? } else { None };
    let best = keep.map_or_else(|| rules.score(&roll), Ok)?;
    let take = |engine: Engine| Ok((engine, engine.score(&rules, &roll)?));
    let taken: Vec<_> =
        rules.engines(&options.engines).into_iter().map(take).collect::<Result<_>>()?;
    let partition = scoring(&best);
    let differing = taken.iter().filter(|(_, found)| found.points() != best.points());
    let fits = |fit: &&Move| fit.leaves(&roll, &roll).is_some();
    let moves = rules.moves.scoring.iter().chain(&rules.moves.busting);
    let effects = moves.filter(|fit| fit.counts_in(roll.len())).filter(fits);
    let effect = effects.filter_map(|fit| Some((rules.effect(fit)?, fit.combo))).max();
    Ok(ScoreResult {
        effect: effect.map(|(effect, _)| effect.name()),
        effect_of: effect.map(|(_, combo)| rules.combo_name(combo).into()),
        left_out: rules.left_out(if options.keep { Scope::Keep } else { Scope::Roll }),
        dice: roll,
        optimal: partition.points,
        bust: best.is_bust(),
        partition,
        engines: taken.iter().map(|(engine, found)| (*engine, scoring(found).points)).collect(),
        engine_partitions: taken.iter().map(|(engine, found)| (*engine, scoring(found))).collect(),
        legal: options.keep.then(|| counts(&best)),
        partitions: all.map(|all| all.iter().filter(|found| counts(found)).map(scoring).collect()),
        drawn: [("optimal", best.clone())]
            .into_iter()
            .chain(differing.map(|(engine, found)| (engine.name(), found.clone())))
            .collect(),
    })
}
