//! Seeded games between named strategies.

mod cup;
mod player;
mod referee;
mod tally;

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

pub(crate) use player::Player;
pub(crate) use tally::Tally;

use super::game::{Duel, Effort, Game, GameKind, Prospects, Race, State, check_can_end, game_step};
use super::keeps::Keeper;
use super::kernel::LANES;
use super::throws::{Throws, Weigh};
use super::turn::blame_step;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::{Progress, Silent};
use crate::rules::Rules;
use crate::score::ScoreTable;
use cup::{Cup, Sampler};
use referee::{Dice, Match, Referee};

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
        let mut scratch = None;
        for number in numbers.clone() {
            let mut game = Match::<MOST_PLAYERS>::new(seed, number);
            while self.turn(&mut game, None, &mut scratch, tally)? {}
        }
        progress.advance(numbers.end - numbers.start);
        Ok(())
    }

    /// Moves all games along together, by the sum of their scores, so that the prospects of a
    /// state are worked out once for every game that passes through it.
    fn play_together(
        &self,
        duel: &Duel,
        wins: &[f64],
        seed: u64,
        numbers: Range<u64>,
        tally: &mut Tally,
        progress: &dyn Progress,
    ) -> Result<()> {
        let (board, mut scratch) = (duel.board, None);
        let mut waiting = vec![Vec::new(); board.sums().count()];
        waiting[2 * board.zero] = numbers.map(|number| Match::<2>::new(seed, number)).collect();
        // A penalty sends a game back to a lower sum, where it waits for the next lap.
        while waiting.iter().any(|games| !games.is_empty()) {
            for sum in board.sums() {
                let (mut known, over) = (Known::new(duel, wins), tally.games.count);
                while !waiting[sum].is_empty() {
                    let mut games = std::mem::take(&mut waiting[sum]);
                    known.learn(
                        games
                            .iter()
                            .filter(|game| self.needs_prospects(game))
                            .map(|game| game.state(duel)),
                    );
                    // Playing and moving are apart, as a game read back at once stalls the
                    // processor.
                    for games in games.chunks_mut(256) {
                        for game in games.iter_mut() {
                            let prospects = self
                                .needs_prospects(game)
                                .then(|| known.get(game.state(duel)))
                                .flatten();
                            let mut goes_on = self.turn(game, prospects, &mut scratch, tally)?;
                            while goes_on && game.chased.is_some() {
                                goes_on = self.turn(game, None, &mut scratch, tally)?;
                            }
                        }
                        for game in games.iter().filter(|game| game.chased.is_none()) {
                            let state = game.state(duel);
                            waiting[state.mine + state.theirs].push(game.clone());
                        }
                    }
                }
                progress.advance(tally.games.count - over);
            }
        }
        Ok(())
    }
}

/// The prospects of the states met so far, all of one sum of scores.
struct Known<'a> {
    duel: &'a Duel,
    wins: &'a [f64],
    prospects: Vec<Option<Prospects>>,
}

impl<'a> Known<'a> {
    fn new(duel: &'a Duel, wins: &'a [f64]) -> Self {
        Self { duel, wins, prospects: Vec::new() }
    }

    fn place(&self, state: State) -> usize {
        let board = &self.duel.board;
        (state.mine * board.bust_counts + state.my_busts) * board.bust_counts + state.their_busts
    }

    fn get(&self, state: State) -> Option<&Prospects> {
        self.prospects[self.place(state)].as_ref()
    }

    fn learn(&mut self, states: impl Iterator<Item = State>) {
        let places = self.duel.board.goal * self.duel.board.bust_counts.pow(2);
        self.prospects.resize_with(places, || None);
        let mut wanted = vec![None; places];
        states
            .filter(|state| self.get(*state).is_none())
            .for_each(|state| wanted[self.place(state)] = Some(state));
        for states in wanted.into_iter().flatten().collect_vec().chunks(LANES) {
            for (state, prospects) in states.iter().zip(self.duel.prospects(states, self.wins)) {
                let place = self.place(*state);
                self.prospects[place] = Some(prospects);
            }
        }
    }
}
