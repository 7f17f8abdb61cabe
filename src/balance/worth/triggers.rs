//! What each trigger is worth: how a turn and a game change without it.

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::base::{Context, Result};
use crate::play::solve::Game;
use crate::play::turn::Turn;
use crate::rules::{Deed, Moment, Rules, Trigger};

/// The part that a trigger plays. Each change is the figure without it, minus the figure with it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TriggerWorth {
    /// Its name.
    pub trigger: String,
    /// Its moment.
    pub on: &'static str,
    /// The expected points of the best turn without it, unless it plays no part in a turn.
    pub turn_without: Option<f64>,
    /// The change in that.
    pub turn_change: Option<f64>,
    /// The first player's chance without it, if some trigger reaches beyond one turn.
    pub first_player_wins_without: Option<f64>,
    /// The change in that.
    pub first_player_wins_change: Option<f64>,
    /// Why a figure is missing, such as that a turn would never end without it.
    pub error: Option<String>,
}

/// The first player's chance, if one turn does not show all that the triggers do.
pub(super) fn game_if_needed(rules: &Rules, context: &Context) -> Option<Result<f64>> {
    let lasts = rules.carries_counters();
    let wins = rules.triggers.iter().any(|trigger| trigger.deed == Some(Deed::Win));
    (rules.game.is_some() && (lasts || wins || rules.triggers_on(Moment::End).next().is_some()))
        .then(|| first_player_wins(rules, context))
}

fn first_player_wins(rules: &Rules, context: &Context) -> Result<f64> {
    Game::between(&[rules], context).map(|game| game.first_player_wins())
}

/// `turn` and `game` are the figures of the rules as they are, where those are known.
pub(super) fn worths(
    rules: &Rules,
    [turn, game]: [Option<f64>; 2],
    context: &Context,
) -> Result<Vec<TriggerWorth>> {
    let triggers = rules.distinct_triggers().collect_vec();
    context.begin("Leaving out each trigger", triggers.len() as u64);
    let quiet = context.quiet();
    let worth = |trigger: &Trigger| {
        let lesser = rules.without_trigger(trigger.name())?;
        let turn = turn.filter(|_| trigger.moment != Moment::End);
        let turn_without =
            turn.map(|_| Turn::solve_in(&lesser, &quiet).map(|turn| turn.expected_points()));
        let game_without = game.map(|_| first_player_wins(&lesser, &quiet));
        context.check()?;
        context.advance(1);
        let mut errors =
            turn_without.iter().chain(&game_without).filter_map(|figure| figure.as_ref().err());
        let error = errors.next().map(|error| error.on_one_line(context.spelling));
        let [turn_without, game_without] = [turn_without, game_without].map(|figure| figure?.ok());
        Ok(TriggerWorth {
            trigger: trigger.name().into(),
            on: trigger.moment.name(),
            turn_without,
            turn_change: change(turn, turn_without),
            first_player_wins_without: game_without,
            first_player_wins_change: change(game, game_without),
            error,
        })
    };
    let worths: Vec<_> = triggers.into_par_iter().with_max_len(1).map(worth).collect();
    worths.into_iter().try_collect()
}

/// A change within the error of the solves is none.
fn change(with: Option<f64>, without: Option<f64>) -> Option<f64> {
    let change = without? - with?;
    Some(if change.abs() <= 2e-9 * with?.abs().max(1.0) { 0.0 } else { change })
}
