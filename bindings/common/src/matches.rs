//! Matches, solved games and computer players, which a front end keeps between calls.
//!
//! Their other methods take no keywords, so a front end calls those itself.

use std::sync::Arc;

use hotdice::{Computer, Context, Match, Progress, SolvedGame, Strategy};
use serde::Serialize;

use crate::call::Call;
use crate::{Failure, Platform, Result};

/// Starts a match. The keywords are `rules`, `set`, `dice`, `players`, `seed` and `rounds`.
pub fn start(
    keywords: &str,
    platform: &dyn Platform,
    listener: Arc<dyn Progress>,
) -> Result<Match> {
    let mut call = Call::new(keywords, platform, listener, Context::default())?;
    let (rules, options) = (call.rules()?, call.keywords.options()?);
    call.keywords.refuse_the_rest()?;
    Ok(Match::new(&rules, &options)?)
}

/// Solves a game. The keywords are `rules`, `set`, `dice`, `no_limit`, `no_cache`, and `turn` to
/// solve a turn for points and not the race.
pub fn solve(
    keywords: &str,
    platform: &dyn Platform,
    listener: Arc<dyn Progress>,
    context: Context,
) -> Result<SolvedGame> {
    let mut call = Call::new(keywords, platform, listener, context)?;
    let (rules, is_of_a_turn) = (call.rules()?, call.keywords.or_default("turn")?);
    call.take_limits_and_cache()?;
    call.keywords.refuse_the_rest()?;
    let solve = if is_of_a_turn { SolvedGame::of_a_turn } else { SolvedGame::new };
    Ok(solve(&rules, &call.context)?)
}

/// The value of a situation that is given by the `roll` and the keywords of `advise`.
pub fn value_at(solved: &SolvedGame, keywords: &str) -> Result<f64> {
    let mut keywords = crate::Keywords::new(keywords)?;
    let (roll, options) = keywords.situation(solved.rules())?;
    keywords.refuse_the_rest()?;
    Ok(solved.value_at(&roll, &options)?)
}

/// A player of matches such as this one. It solves the game if its strategy needs that.
pub fn computer(
    game: &Match,
    strategy: &str,
    platform: &dyn Platform,
    context: Context,
) -> Result<Computer> {
    Ok(Computer::new(game, &strategy.parse::<Strategy>()?, &platform.cached(context))?)
}

/// A situation, or any other part of a match, as JSON.
pub fn to_json(part: &impl Serialize) -> Result<String> {
    serde_json::to_string(part).map_err(|cause| Failure::input(cause.to_string()))
}
