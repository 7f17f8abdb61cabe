//! The figures of simulated games: how some strategies fare against each other.

use serde::Serialize;

use super::estimate::{Estimate, Histogram};
use super::even_seats::EvenSeats;
use super::matches::Company;
use super::players::{is_a_table, seat_players};
use super::simulator::Simulator;
use super::statistics::Statistics;
use super::tally::{PlayerTally, Tally};
use crate::base::{Context, Error, Result, limits, message, option};
use crate::play::graph::Graph;
use crate::play::matches::{Bot, Step};
use crate::play::policy::Strategy;
use crate::play::solve::Game;
use crate::play::state::{StepSize, overflow};
use crate::rules::Rules;

/// What [`simulate`](crate::simulate) finds. Intervals and margins are of the averages, at 95%.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SimulateResult {
    /// How many games were played.
    pub games: u64,
    /// Their seed.
    pub seed: u64,
    /// Whether the rules have no `[turn]`, `[reroll]` or `[card]`, so that all strategies play alike.
    pub one_throw: bool,
    /// The mean number of turns in a game, all players' together.
    pub turns: f64,
    /// Half the width of its interval, if there was more than one game.
    pub turns_margin: Option<f64>,
    /// On a card, the share of games in which two or more have the highest score. Nobody wins those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ties: Option<f64>,
    /// How each player did, in playing order.
    pub players: Vec<PlayerResult>,
    /// How long the games are, and how close.
    pub statistics: Statistics,
    /// The `game.start` that evens the seats, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub even_seats: Option<EvenSeats>,
    /// The steps of one game between these players, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<Vec<Step>>,
    /// Of each quantity.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) histograms: [Histogram; 4],
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) rules: Rules,
}

/// How one simulated player did.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlayerResult {
    /// The player's seat, from 1.
    pub player: usize,
    /// The player's strategy.
    pub strategy: Strategy,
    /// The share of games won.
    pub wins: f64,
    /// The low end of its interval.
    pub wins_low: f64,
    /// The high end.
    pub wins_high: f64,
    /// The mean points a turn, net of penalties, if the player ever had a turn.
    pub turn_points: Option<f64>,
    /// Half the width of its interval.
    pub turn_points_margin: Option<f64>,
    /// The share of turns that bust or, on a card, that write a 0.
    pub bust: Option<f64>,
    /// Present on a card.
    #[serde(flatten)]
    pub card: Option<CardFigures>,
}

/// How one simulated player did on a card.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CardFigures {
    /// On a card, the share of games in which the player shared the highest score.
    pub ties: f64,
    /// On a card, the mean final score.
    pub score: f64,
    /// Half the width of its interval, if there was more than one game.
    #[cfg_attr(feature = "schema", schemars(extend("nullable" = true)))]
    pub score_margin: Option<f64>,
}

/// Which games to play.
pub(crate) struct Series {
    pub games: u64,
    pub seed: u64,
    /// Whether to search for the start that evens the seats.
    pub even_seats: bool,
    /// Whether to keep the steps of a game.
    pub show: bool,
}

/// Plays the games between the strategies of the seats.
pub(crate) fn play_games(
    rules: &Rules,
    players: &[Strategy],
    bots: Vec<Bot>,
    series: Series,
    context: &Context,
) -> Result<SimulateResult> {
    check_overflow(rules)?;
    let (seed, lasts) = (series.seed, rules.carries_counters());
    let has_a_choice = rules.triggers.iter().any(|trigger| trigger.is_optional());
    if lasts
        && has_a_choice
        && rules.card.is_none()
        && players.iter().any(|player| !player.plays_to_win() && !player.needs_a_match())
        && !context.is_quiet()
    {
        context.note("only `optimal` plans for later turns; other players spend a counter whenever that helps this turn");
    }
    let (tally, step, even_seats, sample) = if bots.is_empty()
        && !players.iter().any(Strategy::needs_a_match)
        && (rules.card.is_none() || rules.has_regular_turn())
    {
        let (tally, step, even_seats) = play_on_the_graph(rules, players, &series, context)?;
        let sample = || Company::new(rules, players, Vec::new(), context)?.play(1, seed, context);
        (tally, step, even_seats, series.show.then(sample).transpose()?.map(|(_, steps)| steps))
    } else if series.even_seats {
        return Err(Error::input(message![
            option("even_seats"),
            " takes no bot, and no player of a stated strength"
        ]));
    } else {
        let mut company = Company::new(rules, players, bots, context)?;
        let (tally, steps) = company.play(series.games, seed, context)?;
        (tally, company.arena.rulebook().step(), None, series.show.then_some(steps))
    };

    let (wins, (statistics, histograms)) = (tally.wins(), Statistics::of(&tally, step));
    let (games, boxes) = (tally.games() as f64, rules.combos().len() as f64);
    let in_points = |steps: Option<f64>| steps.map(|steps| step.mean_points(steps));
    let result = |(player, (strategy, figures)): (usize, (&Strategy, &PlayerTally))| {
        let Estimate { value: wins, low, high } = wins[player - 1];
        let (ties, score_margin) = (figures.ties as f64 / games, figures.scores.margin());
        let card = figures
            .scores
            .mean()
            .filter(|_| rules.card.is_some())
            .map(|score| CardFigures { ties, score, score_margin });
        PlayerResult {
            player,
            strategy: strategy.clone(),
            wins,
            wins_low: low.unwrap_or(0.0),
            wins_high: high.unwrap_or(1.0),
            turn_points: in_points(figures.gains.mean()),
            // The turns of one card depend on each other, so its margin comes from whole games.
            turn_points_margin: match card {
                Some(_) => score_margin.map(|margin| margin / boxes),
                None => in_points(figures.gains.margin()),
            },
            bust: figures.bust(),
            card,
        }
    };
    Ok(SimulateResult {
        games: tally.games(),
        seed,
        one_throw: !rules.has_turn() && rules.card.is_none(),
        turns: tally.lengths.mean().unwrap_or_default(),
        turns_margin: tally.lengths.margin(),
        ties: rules.card.as_ref().map(|_| tally.ties as f64 / games),
        players: (1..).zip(players.iter().zip(&tally.players)).map(result).collect(),
        statistics,
        even_seats,
        sample,
        histograms,
        rules: rules.clone(),
    })
}

fn play_on_the_graph(
    rules: &Rules,
    players: &[Strategy],
    &Series { games, seed, even_seats, .. }: &Series,
    context: &Context,
) -> Result<(Tally, StepSize, Option<EvenSeats>)> {
    let graph = Graph::of_a_game(rules, players.len(), context)?;
    let makes_mistakes = players.iter().any(|player| player.mistakes().are_made());
    let graph = if makes_mistakes { graph.with_every_throw() } else { graph };
    let plays_to_win = (rules.has_turn() || !rules.has_regular_game())
        && (rules.card.is_none() && !is_a_table(players))
        && players.iter().any(|player| *player.meant() == Strategy::Optimal);
    let game = plays_to_win.then(|| Game::of(std::slice::from_ref(&graph), context)).transpose()?;
    let mut simulator = Simulator {
        rulebook: &graph.rulebook,
        start: graph.rulebook.start(players.len()),
        grain: graph.grain(context)?,
        players: &*seat_players(&graph, players, game.as_ref(), context)?,
        states: game.as_ref().and_then(Game::states),
        context,
    };
    let (tally, step) = (simulator.play(games, seed)?, graph.rulebook.step());
    let even_seats =
        even_seats.then(|| EvenSeats::search(&mut simulator, &tally, seed)).transpose()?;
    Ok((tally, step, even_seats))
}

/// Refuses a race in which the longest turn that is played could take a lead past 64 bits.
fn check_overflow(rules: &Rules) -> Result<()> {
    let throws = if rules.turn.is_some() { limits::SIMULATED_THROWS.most as i64 } else { 1 };
    let span = rules.game.map_or(Some(0), |game| game.goal.checked_sub(game.floor));
    let most = rules
        .most_points
        .checked_mul(throws)
        .zip(span)
        .and_then(|(turn, span)| turn.checked_add(span));
    most.map(drop).ok_or_else(overflow)
}
