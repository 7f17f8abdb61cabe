//! The question `balance`: what each combination and trigger is worth, and how far each param can move.

mod combinations;
mod findings;
mod safe_ranges;
mod triggers;

use derive_setters::Setters;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use combinations::Worth;
#[cfg(feature = "report")]
pub(crate) use findings::engines_alike;
pub use safe_ranges::SafeRange;
pub(crate) use safe_ranges::SafeValues;
pub use triggers::TriggerWorth;

use crate::analysis::Finding;
use crate::base::{Context, Error, Result};
use crate::play::solve::SolvedCard;
use crate::rules::{Engine, Rules};

/// The options of [`balance`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct BalanceOptions {
    /// Compare this engine, and not the rules' own: greedy, pipeline, longest or greedy-recount
    /// (repeats).
    #[serde(rename = "engine")]
    #[cfg_attr(feature = "cli", arg(id = "engine", long, value_name = "NAME"))]
    engines: Vec<Engine>,
}

/// What [`balance`] finds. The figures of a throw are those of the whole hand.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BalanceResult {
    /// The mean score of a throw.
    pub mean: f64,
    /// The chance that it busts.
    pub bust: f64,
    /// The expected points of the best turn, if a turn has choices and could be solved.
    pub turn_points: Option<f64>,
    /// The best mean final score, if the rules have a `[card]` and it could be solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card_points: Option<f64>,
    /// The first player's chance, if some trigger reaches beyond one turn and that could be solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_player_wins: Option<f64>,
    /// What the figures show.
    pub findings: Vec<Finding>,
    /// Each combination, in file order.
    pub combinations: Vec<Worth>,
    /// Each trigger that can fire, in file order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<TriggerWorth>,
    /// For each param and engine, the values at which the engine is optimal on every roll.
    pub safe_ranges: Vec<SafeRange>,
    #[serde(skip)]
    pub(crate) rules: Rules,
    /// What was not solved, and why.
    #[serde(skip)]
    unsolved: Vec<(&'static str, String)>,
    /// The searches, or why there are none.
    #[serde(skip)]
    pub(crate) searches: std::result::Result<Vec<SafeValues>, String>,
}

/// Leaves out each combination and each trigger in turn, and moves each param until an engine goes wrong.
///
/// ```
/// use hotdice::{BalanceOptions, Context, Rules};
///
/// let rules = Rules::preset("greed-koans")?;
/// let balance = hotdice::balance(&rules, &BalanceOptions::default(), &Context::default())?;
/// assert!(balance.combinations.iter().all(|worth| worth.mean_change < 0.0));
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn balance(
    rules: &Rules,
    options: &BalanceOptions,
    context: &Context,
) -> Result<BalanceResult> {
    let card = rules.card.as_ref().map(|_| SolvedCard::new(rules, context)).transpose();
    let solved_card = card.as_ref().ok().and_then(Option::as_ref);
    let (figures, combinations) = combinations::worths(rules, solved_card, context)?;
    let game = triggers::game_if_needed(rules, context).transpose();
    let first_player_wins = game.as_ref().ok().copied().flatten();
    let triggers = triggers::worths(rules, [figures.turn_points(), first_player_wins], context)?;
    let searches = search(rules, &rules.engines(&options.engines), context);
    context.check()?;
    let cause = |error: &Error| error.on_one_line(context.spelling);
    let errors = [
        ("turn", figures.turn.as_ref().and_then(|turn| turn.as_ref().err())),
        ("card", card.as_ref().err()),
        ("game", game.as_ref().err()),
    ];
    let mut result = BalanceResult {
        mean: figures.throw.mean.to_f64(),
        bust: figures.throw.bust.to_f64(),
        turn_points: figures.turn_points(),
        card_points: solved_card.map(SolvedCard::mean),
        findings: Vec::new(),
        first_player_wins,
        combinations,
        triggers,
        safe_ranges: searches.iter().flatten().flat_map(SafeValues::rows).collect(),
        rules: rules.clone(),
        unsolved: errors
            .into_iter()
            .filter_map(|(what, error)| Some((what, cause(error?))))
            .collect(),
        searches: searches.map_err(|error| cause(&error)),
    };
    result.findings = result.describe();
    Ok(result)
}

fn search(rules: &Rules, engines: &[Engine], context: &Context) -> Result<Vec<SafeValues>> {
    let pairs = (0..rules.file.params.len()).cartesian_product(engines).collect_vec();
    context.begin("Searching safe ranges", pairs.len() as u64);
    let quiet = context.quiet();
    let search =
        |(param, engine): (usize, &Engine)| safe_ranges::search(rules, param, *engine, &quiet);
    let searches = pairs.into_par_iter().with_max_len(1).map(search);
    // Gathered first, so that the error is that of the first search to have one.
    searches.inspect(|_| context.advance(1)).collect::<Vec<_>>().into_iter().collect()
}
