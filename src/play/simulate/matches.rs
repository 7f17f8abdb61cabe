//! Simulated games on real dice, for players who must see each roll and for a game that is shown.

use std::sync::Arc;

use itertools::Itertools;

use super::figures::{Series, SimulateResult, summed_up};
use super::history::History;
use super::tally::Tally;
use crate::base::words::counted;
use crate::base::{Context, Error, Result};
use crate::play::matches::{
    Arena, Bot, Contest, Match, Player, SolvedGame, Step, Taken, play_series,
};
use crate::play::policy::{Foresight, Strategy};
use crate::rules::Rules;

/// The players of some matches.
pub(super) struct Company<'a> {
    pub arena: Arc<Arena>,
    players: Vec<Player<'a>>,
    /// The place among those of each seat's.
    seating: Vec<usize>,
}

impl<'a> Company<'a> {
    /// The `bots` take the seats of [`Strategy::Bot`] in order, or one takes them all. `solved` is
    /// the game, if the caller has it.
    pub fn new(
        rules: &Rules,
        strategies: &[Strategy],
        bots: Vec<Bot<'a>>,
        mut solved: Option<SolvedGame>,
        context: &Context,
    ) -> Result<Self> {
        let mut arena = Arena::new(rules, Contest::of(rules, None)?, strategies.len(), context)?;
        arena.foresight = Foresight::OF_A_SIMULATION;
        let arena = Arc::new(arena);
        let (given, seats) =
            (bots.len(), strategies.iter().filter(|player| **player == Strategy::Bot).count());
        if given != seats && (given != 1 || seats == 0) {
            let (seats, given) = (counted(seats, "seat"), counted(given, "bot"));
            return Err(Error::input(format!("`bot` has {seats}, but {given} to play"))
                .in_option("players"));
        }
        let named = strategies.iter().filter(|player| **player != Strategy::Bot);
        let named = named.unique_by(ToString::to_string).collect_vec();
        let seat = |bot: Bot<'a>| {
            let solve = || match solved.clone() {
                Some(solved) => Ok(solved),
                None => Ok(solved.insert(SolvedGame::of_arena(&arena, context)?).clone()),
            };
            bot.seat(&arena, solve, context)
        };
        let players =
            bots.into_iter().chain(named.iter().map(|player| Bot::from((*player).clone())));
        let players = players.map(seat).try_collect()?;
        let mut bots = (0..given).cycle();
        let place = |player: &Strategy| match named.iter().position(|other| *other == player) {
            Some(place) => given + place,
            None => bots.next().unwrap_or(0),
        };
        Ok(Self { seating: strategies.iter().map(place).collect(), arena, players })
    }

    pub fn series(
        mut self,
        players: &[Strategy],
        series: &Series,
        context: &Context,
    ) -> Result<SimulateResult> {
        let (tally, steps) = self.play(series.games, series.seed, context)?;
        let (rules, step) = (self.arena.rules(), self.arena.rulebook().step());
        let result = summed_up(rules, players, (&tally, step), series.seed);
        Ok(SimulateResult { sample: series.show.then_some(steps), ..result })
    }

    /// What some games add up to, and the steps of the first.
    pub fn play(&mut self, games: u64, seed: u64, context: &Context) -> Result<(Tally, Vec<Step>)> {
        let (mut tally, mut first) = (Tally::new(self.seating.len()), None);
        let see = |block: &[Match]| {
            if first.is_none() {
                first = Some(block[0].steps()?);
            }
            block.iter().try_for_each(|game| add(&mut tally, game))
        };
        play_series(&self.arena, (&mut self.players, &self.seating), (games, seed), see, context)?;
        Ok((tally, first.unwrap_or_default()))
    }
}

fn add(tally: &mut Tally, game: &Match) -> Result<()> {
    let (mut history, mut throws) = (History::default(), 0);
    game.replay(|step| {
        throws += usize::from(matches!(step.taken, Taken::Dice(_)));
        let Some((end, gain)) = step.end else { return Ok(()) };
        history.add_turn(std::mem::take(&mut throws));
        tally.add_turn(step.before.standings.mover, gain, end.is_bust());
        tally.after_a_turn(game.arena.rulebook(), &step.after.standings, &mut history)
    })
    .map(drop)
}
