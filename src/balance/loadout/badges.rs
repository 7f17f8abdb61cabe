//! Which of the badges that some rules offer wins most often.

use itertools::Itertools;
use serde::Serialize;

use crate::base::{Context, Result};
use crate::play::solve::Game;
use crate::rules::{Changes, Rules};

/// A badge, and what it does for a hand.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RankedBadge {
    /// The param that stands for it.
    pub badge: String,
    /// The value of that param, which is usually its number of uses.
    pub value: i64,
    /// The chance to win when moving first with it, against the game's own dice.
    pub wins: f64,
    /// How much more that is than with no badge.
    pub gain: f64,
}

/// The badges that are owned, with their values: those above 0 or, if there is none, each at 1.
pub(super) fn owned(rules: &Rules) -> Vec<(String, i64)> {
    let all = rules.badges.iter().map(|param| rules.file.params[*param].clone()).collect_vec();
    if all.iter().any(|(_, value)| *value > 0) {
        all.into_iter().filter(|(_, value)| *value > 0).collect()
    } else {
        all.into_iter().map(|(name, _)| (name, 1)).collect()
    }
}

/// The rules for a player who wears only this badge, or none.
pub(super) fn wearing(rules: &Rules, worn: Option<&(String, i64)>) -> Result<Rules> {
    let names = rules.badges.iter().map(|param| (rules.file.params[*param].0.as_str(), 0));
    let values = names.chain(worn.map(|(name, value)| (name.as_str(), *value)));
    rules
        .file
        .rules(&values.fold(Changes::default(), |changes, (name, value)| changes.set(name, value)))
}

/// Best first. `bare` is the chance of the `hand` against `fair` dice with no badge.
pub(super) fn rank(
    owned: &[(String, i64)],
    [hand, fair]: [&Rules; 2],
    bare: f64,
    context: &Context,
) -> Result<Vec<RankedBadge>> {
    context.begin("Playing with each badge", owned.len() as u64);
    let play = |worn: &(String, i64)| {
        let players = [wearing(hand, Some(worn))?, wearing(fair, Some(worn))?];
        let count = if hand.hand.weights() == fair.hand.weights() { 1 } else { 2 };
        let wins = Game::between(&players.iter().take(count).collect_vec(), &context.quiet())
            .map_err(|error| error.at(format_args!("with {}", worn.0)))?
            .first_player_wins();
        context.advance(1);
        Ok(RankedBadge { badge: worn.0.clone(), value: worn.1, wins, gain: wins - bare })
    };
    let badges: Vec<_> = owned.iter().map(play).collect::<Result<_>>()?;
    Ok(badges.into_iter().sorted_by(|a, b| b.wins.total_cmp(&a.wins)).collect())
}
