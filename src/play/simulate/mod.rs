//! Seeded games between named strategies.

mod crowd;
mod cup;
mod player;
mod press;
mod referee;
mod tally;

use std::ops::Range;

use rayon::prelude::*;

pub(crate) use player::Player;
pub(crate) use tally::Tally;

use super::game::{Duel, Effort, Game, GameKind, Race, check_can_end, game_step};
use super::keeps::Keeper;
use super::throws::{Throws, Weigh};
use super::turn::blame_step;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::{Progress, Silent};
use crate::rules::Rules;
use crate::score::ScoreTable;
use cup::{Cup, Sampler};
use press::Match;
use referee::{Dice, Referee, Standing};

const MOST_PLAYERS: usize = limits::PLAYERS.most as usize;
const GAMES_IN_A_BLOCK: u64 = 2_000;
/// Optimal play works out each state once a block, so its blocks are as large as memory allows.
const OPTIMAL_GAMES_IN_A_BLOCK: u64 = 500_000;

/// The players move in the order given, in every game.
pub(crate) fn simulate(
    rules: &Rules,
    players: &[Player],
    games: u64,
    seed: u64,
    effort: Effort,
) -> Result<Tally> {
    limits::PLAYERS.check(players.len())?;
    limits::GAMES.check(games)?;
    let optimal = players.contains(&Player::Optimal);
    if optimal && players.len() != 2 {
        return Err(Error::input("`optimal` needs exactly two players")
            .help("max-points plays with any number"));
    }
    let game =
        (optimal && rules.turn.is_some()).then(|| Game::between(&[rules], effort)).transpose()?;
    let solved = game.as_ref().and_then(|game| {
        if let GameKind::Duel(duel, wins) = &game.kind { Some((duel, &wins[..])) } else { None }
    });
    let (referee, step) = Referee::new(rules, players, solved)?;

    let empty =
        Tally { players: vec![Default::default(); players.len()], games: Default::default(), step };
    let block = match solved {
        Some(_) => {
            games.div_ceil(rayon::current_num_threads() as u64).clamp(1, OPTIMAL_GAMES_IN_A_BLOCK)
        }
        None => GAMES_IN_A_BLOCK,
    };
    effort.progress.begin("Playing", games);
    let play = |first: u64| {
        let (numbers, mut tally) = (first * block..games.min((first + 1) * block), empty.clone());
        match solved {
            Some((duel, wins)) => {
                referee.play_together(duel, wins, seed, numbers, &mut tally, effort.progress)?
            }
            None => referee.play_in_turn(seed, numbers, &mut tally, effort.progress)?,
        }
        Ok(tally)
    };
    (0..games.div_ceil(block))
        .into_par_iter()
        .map(play)
        .try_reduce(|| empty.clone(), |a, b| Ok(a.merge(b)))
}

impl<'a> Referee<'a> {
    /// Also gives the points in a step.
    fn new(
        rules: &'a Rules,
        players: &[Player],
        solved: Option<(&'a Duel, &'a [f64])>,
    ) -> Result<(Self, i64)> {
        let game = rules.game_rules()?;
        let (dice, step) = if rules.turn.is_none() {
            // Refuses a game that cannot end.
            Race::new(&[rules], game)?;
            let space = rules.space()?;
            let (dice, scores) = (
                rules.hand.dice.iter().map(Sampler::new).collect(),
                ScoreTable::new(rules, &space, &Silent),
            );
            (Dice::OneThrow { rules, dice, space, scores }, 1)
        } else {
            let keeper = Keeper::new(rules)?;
            let (step, _) = game_step(rules, game, keeper.step);
            let throws = Throws::new(&keeper, step, Weigh::Richest);
            check_can_end(&throws)?;
            let policies =
                players.iter().map(|player| player.policies(&throws)).collect::<Result<_>>();
            let policies = policies.map_err(|error| blame_step(error, rules, step))?;
            (Dice::Pressed { cup: Box::new(Cup::new(keeper, step)), throws, policies }, step)
        };
        let referee = Self {
            dice,
            players: players.len(),
            goal: (game.goal - 1) / step + 1,
            floor: game.floor / step,
            final_round: game.final_round,
            penalty: rules
                .turn
                .and_then(|turn| turn.penalty)
                .map(|it| (it.busts, it.points / step)),
            solved,
        };
        Ok((referee, step))
    }

    fn play_in_turn(
        &self,
        seed: u64,
        numbers: Range<u64>,
        tally: &mut Tally,
        progress: &dyn Progress,
    ) -> Result<()> {
        let mut desk = None;
        for number in numbers.clone() {
            let start = Standing::<MOST_PLAYERS>::START;
            self.play_out(start, Match::new(seed, number), &mut desk, tally)?;
        }
        progress.advance(numbers.end - numbers.start);
        Ok(())
    }
}
