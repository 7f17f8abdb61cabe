//! The exact mean of a turn for each of some named strategies.

use std::iter::once;

use itertools::Itertools;
use serde::Serialize;

use super::best::{Turn, TurnKind};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{message, question};
use crate::play::model::{Aim, Choice, Choices, KeepTable, Sets, Steps, TurnModel, ties};
use crate::play::press::{Decisions, NEGLIGIBLE, Policy, TurnMean};
use crate::play::reroll::{Holds, ScoredTurn, TurnPass};
use crate::play::strategy::{Mistakes, Strategy};
use crate::rules::Rules;

/// What one strategy makes of a turn.
#[derive(Clone, Debug, Serialize)]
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

pub(super) fn check_players(rules: &Rules, players: &[Strategy]) -> Result<()> {
    if players.iter().any(|it| *it.meant() == Strategy::Optimal) {
        let error = Error::input("`optimal` plays to win, so its turn depends on the scores");
        let advice =
            message!["max-points plays the best turn, and ", question("simulate"), " takes both"];
        return Err(error.help(advice).in_option("players"));
    }
    players.iter().try_for_each(|player| player.check(rules))?;
    let is_mistaken = players.iter().any(|it| it.mistakes().are_made());
    let times = rules.reroll.filter(|_| is_mistaken).map_or(0, |it| it.times_with(rules.dice()));
    // A set in which some dice are marked is a roll and one of its holds.
    let holds = Sets::count(rules, true).saturating_mul(times as u128);
    limits::MISTAKEN_HOLDS.check(holds).map_err(|error| error.in_option("players"))
}

pub(super) fn player_means(
    rules: &Rules,
    best: &Turn,
    players: &[Strategy],
    context: &Context,
) -> Result<Vec<PlayerMean>> {
    let means: Vec<_> = match &best.0 {
        _ if players.is_empty() => Vec::new(),
        TurnKind::OneThrow { mean, ending } => vec![(*mean, ending.bust); players.len()],
        TurnKind::Pressed(banking) => {
            // A mistake may be any keep, and not only the richest that leaves those dice.
            let table = KeepTable::new(rules, context)?;
            let turn = TurnModel::new(&table, banking.turn.step, Choices::All, context)?;
            players.iter().map(|player| pressing(&turn, player, context)).try_collect()?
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

fn pressing(turn: &TurnModel, player: &Strategy, context: &Context) -> Result<(f64, f64)> {
    let (aim, mistakes) = (Aim::for_points(turn.least(true)), player.mistakes());
    let follow = |policy: &Policy| {
        let decide = |before: Steps, _, choices: &[Choice], decisions: &mut Decisions| {
            let priority = |it: Choice| policy.priority(turn, &aim, it.added_to(before), it.next);
            let meant = ties::best(choices, priority);
            for &choice in choices {
                let chance = mistakes.chance(Some(choice) == meant, choices.len());
                let (total, freedom) = (choice.added_to(before), turn.freedoms[choice.next]);
                let meant = aim.act(freedom, total, || policy.banks(&aim, total, choice.next));
                let actions = aim.actions(freedom, total);
                let each = actions.iter().map(|&action| {
                    (choice, action, chance * mistakes.chance(action == meant, actions.len()))
                });
                decisions.extend(each.filter(|(.., chance)| *chance > 0.0));
            }
        };
        TurnMean::follow(turn, NEGLIGIBLE, decide, context)
    };
    let means: Vec<_> = player.policies(turn, true, context)?.iter().map(follow).try_collect()?;
    let by_busts = means.into_iter().cycle().take(turn.penalty.counts).collect_vec();
    let TurnMean { gain, bust } = TurnMean::in_the_long_run(turn, &by_busts);
    Ok((turn.step.mean_points(gain), bust))
}

fn rerolling(turn: &ScoredTurn, mistakes: Mistakes, context: &Context) -> Result<(f64, f64)> {
    let mut pass = TurnPass::new(&turn.model);
    turn.solve_for_points(&mut pass);
    let decide = |rerolls, (hand, _), holds: &mut Holds| {
        let meant = pass.hold(0, rerolls, hand);
        if !mistakes.are_made() {
            return holds.push((meant, 1.0));
        }
        let options = once(None).chain(turn.model.holds_within(hand).map(Some)).collect_vec();
        holds.extend(options.iter().map(|it| (*it, mistakes.chance(*it == meant, options.len()))));
    };
    turn.follow(decide, context)
}
