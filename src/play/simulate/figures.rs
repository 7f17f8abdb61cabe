//! The figures of simulated games: how some strategies fare against each other.

use itertools::Itertools;
use serde::Serialize;

use super::estimate::{Estimate, Histogram};
use super::even_seats::EvenSeats;
use super::matches::Company;
use super::players::{is_a_table, seat_players};
use super::simulator::Simulator;
use super::statistics::Statistics;
use super::tally::{PlayerTally, Tally};
use crate::base::words::{counted, listed};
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

impl Series {
    pub fn of(games: u64, seed: u64) -> Self {
        Self { games, seed, even_seats: false, show: false }
    }
}

/// The settings of some games, for wherever their figures are shown. With no strategy, all play
/// for points. The seats may be unknown, where they vary.
pub(crate) fn in_words(
    players: &[Strategy],
    seats: Option<usize>,
    (games, seed): (u64, u64),
) -> String {
    let seats = seats.or((players.len() > 1).then_some(players.len()));
    let table = seats.map(|seats| format!(" for {}", counted(seats, "player"))).unwrap_or_default();
    let who = match players.iter().all_equal_value() {
        Ok(only) => format!("playing {only}"),
        _ if players.is_empty() => format!("playing {}", Strategy::MaxPoints),
        Err(_) => format!("playing {} in that order", listed(players)),
    };
    format!("{}{table}, {who}, with seed {seed}", counted(games, "game"))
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
    let has_a_choice = rules.triggers.iter().any(|trigger| trigger.is_optional());
    if rules.carries_counters()
        && has_a_choice
        && rules.card.is_none()
        && players.iter().any(|player| !player.plays_to_win() && !player.needs_a_match())
        && !context.is_quiet()
    {
        context.note("only `optimal` plans for later turns; other players spend a counter whenever that helps this turn");
    }
    let needs_real_dice = !bots.is_empty()
        || players.iter().any(Strategy::needs_a_match)
        || (rules.card.is_some() && !rules.has_regular_turn());
    if needs_real_dice && series.even_seats {
        return Err(Error::input(message![
            option("even_seats"),
            " takes no bot, and no player of a stated strength"
        ]));
    }
    // A match would take rules with no end to be of one turn each.
    if rules.card.is_none() {
        rules.game_rules()?;
    }
    if needs_real_dice {
        return Company::new(rules, players, bots, None, context)?
            .series(players, &series, context);
    }
    let graph = Graph::of_a_game(rules, players.len(), context)?;
    let graph =
        graph.with_every_throw().filter(|_| Strategy::any_makes_mistakes(players)).unwrap_or(graph);
    let mut result = play_on_a_graph(&graph, None, players, &series, context)?;
    if series.show {
        let mut company = Company::new(rules, players, Vec::new(), None, context)?;
        result.sample = Some(company.play(1, series.seed, context)?.1);
    }
    Ok(result)
}

/// The figures of some games, whose scores were counted in this step.
pub(super) fn summed_up(
    rules: &Rules,
    players: &[Strategy],
    (tally, step): (&Tally, StepSize),
    seed: u64,
) -> SimulateResult {
    let (wins, (statistics, histograms)) = (tally.wins(), Statistics::of(tally, step));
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
    SimulateResult {
        games: tally.games(),
        seed,
        one_throw: !rules.has_turn() && rules.card.is_none(),
        turns: tally.lengths.mean().unwrap_or_default(),
        turns_margin: tally.lengths.margin(),
        ties: rules.card.as_ref().map(|_| tally.ties as f64 / games),
        players: (1..).zip(players.iter().zip(&tally.players)).map(result).collect(),
        statistics,
        even_seats: None,
        sample: None,
        histograms,
        rules: rules.clone(),
    }
}

/// `solved` is the race for two on this graph, if the caller has it.
pub(super) fn play_on_a_graph(
    graph: &Graph,
    solved: Option<&Game>,
    players: &[Strategy],
    &Series { games, seed, even_seats, .. }: &Series,
    context: &Context,
) -> Result<SimulateResult> {
    let rules = graph.rulebook.rules;
    check_overflow(rules)?;
    let plays_to_win = (rules.has_turn() || !rules.has_regular_game())
        && (rules.card.is_none() && !is_a_table(players))
        && players.iter().any(|player| *player.meant() == Strategy::Optimal);
    let solve = || Game::of(std::slice::from_ref(graph), context);
    let own = (plays_to_win && solved.is_none()).then(solve).transpose()?;
    let game = own.as_ref().or(solved).filter(|_| plays_to_win);
    let mut simulator = Simulator {
        rulebook: &graph.rulebook,
        start: graph.rulebook.start(players.len()),
        grain: graph.grain(context)?,
        players: &*seat_players(graph, players, game, context)?,
        states: game.and_then(Game::states),
        context,
    };
    let (tally, step) = (simulator.play(games, seed)?, graph.rulebook.step());
    let even_seats =
        even_seats.then(|| EvenSeats::search(&mut simulator, &tally, seed)).transpose()?;
    Ok(SimulateResult { even_seats, ..summed_up(rules, players, (&tally, step), seed) })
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
