//! Plays games by the rulebook. Players only choose; nothing that a solver worked out decides a game.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::players::{Alike, PlayTurns, Players, RunningGame};
use super::tally::Tally;
use crate::base::{Context, Result};
use crate::play::solve::TurnStarts;
use crate::play::state::{Rulebook, Standings, Steps, TurnEnd, TurnState};

/// So many games stay in the processor's cache.
const GAMES_IN_A_BLOCK: u64 = 512;
/// Where each state is worked out once a block, blocks are as large as memory allows.
const GAMES_THAT_SHARE_SOLVES: u64 = 500_000;

pub(super) struct Simulator<'a> {
    pub rulebook: &'a Rulebook<'a>,
    pub start: Standings,
    /// The scores that a game may start with lie so far apart.
    pub grain: Steps,
    pub players: &'a dyn Players,
    /// The numbers of the states of a solved game, if someone plays by one.
    pub states: Option<&'a TurnStarts>,
    pub context: &'a Context,
}

impl Simulator<'_> {
    /// Shares the games among the threads.
    pub fn play(&self, games: u64, seed: u64) -> Result<Tally> {
        let empty = || Tally::new(self.start.players.len());
        let block = if self.players.share_solves() {
            games.div_ceil(rayon::current_num_threads() as u64).min(GAMES_THAT_SHARE_SOLVES)
        } else {
            GAMES_IN_A_BLOCK
        };
        self.context.begin("Playing", games);
        let play_block = |play: &mut PlayTurns, place: u64| {
            let mut tally = empty();
            self.play_block(seed, place * block..games.min((place + 1) * block), play, &mut tally)?;
            Ok(tally)
        };
        let blocks = (0..games.div_ceil(block)).into_par_iter();
        blocks
            .map_init(|| self.players.on_this_thread(), play_block)
            .try_reduce(empty, |a, b| Ok(a.merge(b)))
    }

    fn play_block(
        &self,
        seed: u64,
        numbers: Range<u64>,
        play: &mut PlayTurns,
        tally: &mut Tally,
    ) -> Result<()> {
        let games = numbers.map(|number| RunningGame::new(seed, number));
        match self.states {
            Some(states) => self.play_by_sums(states, games, play, tally),
            None => self.play_in_step(
                games.map(|game| (self.start.clone(), game, None)).collect(),
                play,
                tally,
            ),
        }
    }

    /// Plays some games to their ends, a turn of each at a time.
    pub fn play_in_step(
        &self,
        mut games: Vec<(Standings, RunningGame, Option<Arc<TurnState>>)>,
        play: &mut PlayTurns,
        tally: &mut Tally,
    ) -> Result<()> {
        /// Games of so many turns, or ten times as many throws, may have no end. One that is played
        /// alone soon finds that out.
        const LONG: u32 = 1_000;
        let (mut ends, mut is_long) = (vec![TurnEnd::Bust; games.len()], false);
        while let Some((_, first, _)) = games.first() {
            let length = first.history.turns.max(first.history.throws / 10);
            if !is_long && length >= LONG && games.len() > 1 {
                is_long = true;
                let together = if self.players.share_solves() { games.len() - 1 } else { 1 };
                for alone in games.split_off(together) {
                    self.play_in_step(vec![alone], play, tally)?;
                }
            }
            let each = games.iter_mut().zip(ends.chunks_mut(1)).map(
                |((standings, game, between), ends)| Alike {
                    standings,
                    games: std::slice::from_mut(game),
                    ends,
                    between: Some(between),
                },
            );
            play(&mut each.collect_vec())?;
            let running = games.len();
            for place in (0..running).rev() {
                let (standings, game, between) = &mut games[place];
                let mover = standings.mover;
                let (end, gain) = match between {
                    None => (ends[place], self.rulebook.end_turn(standings, ends[place])),
                    Some(_) => self.finish_turn(standings, between)?,
                };
                tally.add_turn(mover, gain, end.is_bust());
                tally.after_a_turn(self.rulebook, standings, &mut game.history)?;
                if standings.is_over() {
                    games.swap_remove(place);
                }
            }
            self.context.advance((running - games.len()) as u64);
        }
        Ok(())
    }

    /// Scores the turn that has ended in a state, and leaves in its place what the next is offered.
    #[inline(never)]
    fn finish_turn(
        &self,
        standings: &mut Standings,
        between: &mut Option<Arc<TurnState>>,
    ) -> Result<(TurnEnd, Steps)> {
        let Some(ended) = between.take() else { return Ok((TurnEnd::Bust, Steps::ZERO)) };
        let (end, gain) = self.rulebook.finish_turn(standings, &ended)?;
        *between = self.rulebook.offer((&ended, end), standings).map(Arc::new);
        Ok((end, gain))
    }
}
