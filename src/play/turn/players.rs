//! The exact mean of a turn for each of some named strategies.

use itertools::Itertools;
use serde::Serialize;

use super::best::{Turn, TurnKind};
use crate::base::{Context, Error, Result, limits, message, question};
use crate::play::graph::{KeepGraph, KeepWalk, ScoredTurn, Sets};
use crate::play::policy::{KeepPolicy, Mistakes, NEGLIGIBLE, Strategy, TurnMean};
use crate::play::solve::TurnPass;
use crate::play::state::ties;
use crate::rules::Rules;

/// What one strategy makes of a turn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlayerMean {
    /// The strategy.
    pub strategy: Strategy,
    /// Points a turn in the long run, net of penalties, for a player who has opened.
    pub expected_points: f64,
    /// The share of turns that bust.
    pub bust: f64,
    /// What that loses beside the best turn.
    pub cost: f64,
}

pub(crate) fn check_players(rules: &Rules, players: &[Strategy]) -> Result<()> {
    if let Some(player) = players.iter().find(|player| player.plays_to_win()) {
        let player = player.meant();
        let error =
            Error::input(format!("`{player}` plays to win, so its turn depends on the scores"));
        let advice =
            message!["max-points plays the best turn, and ", question("simulate"), " takes both"];
        return Err(error.help(advice).in_option("players"));
    }
    if let Some(player) = players.iter().find(|player| player.needs_a_match()) {
        let error = Error::input(format!("`{player}` is no strategy of one turn"));
        return Err(error
            .help(message![question("grade"), " and ", question("simulate"), " take it"])
            .in_option("players"));
    }
    players.iter().try_for_each(|player| player.check(rules))?;
    let is_mistaken = rules.has_regular_turn() && Strategy::any_makes_mistakes(players);
    let times =
        rules.reroll.filter(|_| is_mistaken).map_or(0, |reroll| reroll.times_with(rules.dice()));
    // A set in which some dice are marked is a roll and one of its holds.
    let holds = Sets::count(rules, true).saturating_mul(times as u128);
    limits::MISTAKEN_HOLDS.check(holds).map_err(|error| error.in_option("players"))
}

pub(crate) fn player_means(
    rules: &Rules,
    best: &Turn,
    players: &[Strategy],
    context: &Context,
) -> Result<Vec<PlayerMean>> {
    let means: Vec<_> = match &best.0 {
        _ if players.is_empty() => Vec::new(),
        TurnKind::OneThrow { mean, ending } => vec![(*mean, ending.bust); players.len()],
        TurnKind::Pressed(banking) => {
            let turn = banking.turn.with_all_choices(rules, context)?;
            players.iter().map(|player| pressing(&turn, player, context)).try_collect()?
        }
        TurnKind::General(turn) => {
            let figures = players.iter().map(|player| turn.of_a_strategy(player, true, context));
            figures.map_ok(|figures| (figures.expected_points, figures.bust)).try_collect()?
        }
        TurnKind::Rerolled { turn, .. } => {
            let mean = |player: &Strategy| rerolling(turn, player.mistakes(), context);
            players.iter().map(mean).try_collect()?
        }
    };
    let row = |(strategy, (expected_points, bust)): (&Strategy, _)| PlayerMean {
        strategy: strategy.clone(),
        expected_points,
        bust: ties::certain_if_near(bust),
        cost: best.cost_of(expected_points),
    };
    Ok(players.iter().zip(means).map(row).collect())
}

fn pressing(turn: &KeepGraph, player: &Strategy, context: &Context) -> Result<(f64, f64)> {
    let walk = KeepWalk::for_points(turn);
    let follow = |policy: &KeepPolicy| {
        policy.on(walk).with(player.mistakes()).mean(&walk, NEGLIGIBLE, context)
    };
    let means: Vec<_> = player.policies(turn, true, context)?.iter().map(follow).try_collect()?;
    let by_busts = means.into_iter().cycle().take(turn.penalty.counts).collect_vec();
    let TurnMean { gain, bust } = TurnMean::in_the_long_run(turn, &by_busts);
    Ok((turn.step.mean_points(gain), bust))
}

fn rerolling(turn: &ScoredTurn, mistakes: Mistakes, context: &Context) -> Result<(f64, f64)> {
    let mut pass = TurnPass::new(&turn.model);
    turn.solve_for_points(&mut pass);
    let policy = turn.holding(|rerolls, hand| pass.hold(0, rerolls, hand)).with(mistakes);
    policy.mean(&turn.walk(), 0.0, context).map(|mean| (mean.gain, mean.bust))
}
