//! The question `simulate`: how some strategies fare against each other.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::card::CardSimulator;
use super::estimate::{Estimate, Histogram};
use super::even_seats::EvenSeats;
use super::options::SimulateOptions;
use super::simulator::Simulator;
use super::statistics::Statistics;
use super::tally::{PlayerTally, Tally};
use crate::context::Context;
use crate::error::Result;
use crate::limits;
use crate::play::card::{CardPlay, SolvedCard, unsolved_card};
use crate::play::game::Game;
use crate::play::model::StepSize;
use crate::play::model::overflow;
use crate::play::strategy::Strategy;
use crate::rules::Rules;

const GAMES_IN_A_BLOCK: u64 = 2_000;
/// Where each state is worked out once a block, blocks are as large as memory allows.
const GAMES_THAT_SHARE_SOLVES: u64 = 500_000;

/// What [`simulate`] finds. Intervals and margins are of the averages, at 95%.
#[derive(Clone, Debug, Serialize)]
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
#[non_exhaustive]
pub struct CardFigures {
    /// The share of games in which the player shared the highest score.
    pub ties: f64,
    /// The mean final score.
    pub score: f64,
    /// Half the width of its interval, if there was more than one game.
    pub score_margin: Option<f64>,
}

/// Plays seeded games between strategies.
///
/// ```
/// use hotdice::{Context, Rules, SimulateOptions, Strategy};
///
/// let options = SimulateOptions::default().players([Strategy::Optimal, Strategy::BankAt(10)]);
/// let games = hotdice::simulate(&Rules::preset("pig")?, &options.games(2_000), &Context::default())?;
/// assert!(games.players[0].wins_low > 0.6);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn simulate(
    rules: &Rules,
    options: &SimulateOptions,
    context: &Context,
) -> Result<SimulateResult> {
    let rules = rules.with_hand(options.hand.as_ref(), "hand")?;
    let players = options.check(&rules)?;
    check_overflow(&rules)?;
    let (tally, step, even_seats) = match rules.card {
        Some(_) => (play_cards(&rules, &players, options, context)?, StepSize::dividing([1]), None),
        None => play_races(&rules, &players, options, context)?,
    };
    let (wins, (statistics, histograms)) = (tally.wins(), Statistics::of(&tally, step));
    let (games, boxes) = (tally.games() as f64, rules.combos().len() as f64);
    let in_points = |steps: Option<f64>| steps.map(|steps| step.mean_points(steps));
    let result = |(player, (strategy, it)): (usize, (&Strategy, &PlayerTally))| {
        let Estimate { value: wins, low, high } = wins[player - 1];
        let (ties, score_margin) = (it.ties as f64 / games, it.scores.margin());
        let card = it.scores.mean().map(|score| CardFigures { ties, score, score_margin });
        PlayerResult {
            player,
            strategy: strategy.clone(),
            wins,
            wins_low: low.unwrap_or(0.0),
            wins_high: high.unwrap_or(1.0),
            turn_points: in_points(it.gains.mean()),
            // The turns of one card depend on each other, so its margin comes from whole games.
            turn_points_margin: match card {
                Some(_) => score_margin.map(|margin| margin / boxes),
                None => in_points(it.gains.margin()),
            },
            bust: it.bust(),
            card,
        }
    };
    Ok(SimulateResult {
        games: tally.games(),
        seed: options.seed,
        one_throw: !rules.has_turn() && rules.card.is_none(),
        turns: tally.lengths.mean().unwrap_or_default(),
        turns_margin: tally.lengths.margin(),
        ties: rules.card.as_ref().map(|_| tally.ties as f64 / games),
        players: (1..).zip(players.iter().zip(&tally.players)).map(result).collect(),
        statistics,
        even_seats,
        histograms,
        rules,
    })
}

/// Also gives the step in which the turns were tallied.
fn play_races(
    rules: &Rules,
    players: &[Strategy],
    options: &SimulateOptions,
    context: &Context,
) -> Result<(Tally, StepSize, Option<EvenSeats>)> {
    let needs_solving =
        players.iter().any(|it| *it.meant() == Strategy::Optimal) && rules.has_turn();
    let game = needs_solving.then(|| Game::between(&[rules], context)).transpose()?;
    let mut simulator = Simulator::new(rules, players, game.as_ref().map(|it| &it.kind), context)?;
    let play_all = |simulator: &Simulator| {
        let play = |numbers, tally: &mut Tally| simulator.play(options.seed, numbers, tally);
        in_blocks((options.games, players.len()), simulator.shares_solves(), play, context)
    };
    let tally = play_all(&simulator)?;
    let even_seats =
        options.even_seats.then(|| EvenSeats::search(&mut simulator, &tally, play_all));
    Ok((tally, simulator.game.step, even_seats.transpose()?))
}

fn play_cards(
    rules: &Rules,
    players: &[Strategy],
    options: &SimulateOptions,
    context: &Context,
) -> Result<Tally> {
    let (solved, unsolved);
    let is_greedy = |it: &Strategy| *it.meant() == Strategy::Greedy;
    let (model, best) = if players.iter().all(is_greedy) {
        unsolved = unsolved_card(rules, context)?;
        (&unsolved, CardPlay::Greedy)
    } else {
        solved = SolvedCard::new(rules, context)?;
        (solved.model(), solved.play())
    };
    let play = |it: &Strategy| (if is_greedy(it) { CardPlay::Greedy } else { best }, it.mistakes());
    let simulator = CardSimulator { model, players: players.iter().map(play).collect(), context };
    let play = |numbers, tally: &mut Tally| simulator.play(options.seed, numbers, tally);
    in_blocks((options.games, players.len()), true, play, context)
}

/// Shares the games among the threads.
fn in_blocks(
    (games, seats): (u64, usize),
    share_solves: bool,
    play: impl Fn(Range<u64>, &mut Tally) -> Result<()> + Sync,
    context: &Context,
) -> Result<Tally> {
    let empty = || Tally::new(seats);
    let block = match share_solves {
        true => games.div_ceil(rayon::current_num_threads() as u64).min(GAMES_THAT_SHARE_SOLVES),
        false => GAMES_IN_A_BLOCK,
    };
    context.begin("Playing", games);
    let play_block = |place: u64| {
        let mut tally = empty();
        play(place * block..games.min((place + 1) * block), &mut tally).map(|()| tally)
    };
    (0..games.div_ceil(block))
        .into_par_iter()
        .map(play_block)
        .try_reduce(empty, |a, b| Ok(a.merge(b)))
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
