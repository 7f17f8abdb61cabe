//! Someone's own player, and many matches that are played side by side so that it is asked in batches.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::arena::{Arena, Board};
use super::computer::Computer;
use super::game::Match;
use super::situation::{Next, Situation};
use super::solved::SolvedGame;
use crate::base::words::{counted, shortened};
use crate::base::{Context, Error, ErrorKind, Result, limits};
use crate::play::policy::{Random, Strategy};
use crate::play::state::Menu;

/// So many matches are played side by side.
const GAMES_IN_A_BLOCK: u64 = 500;

type Answers<'a> = Box<dyn FnMut(&[Situation], &Context) -> Result<Vec<usize>> + 'a>;

/// Anything that is given a [`Situation`], and answers with the index of one of its actions.
///
/// It is asked only where there is a choice, and about many games at once, in no fixed order. So it
/// should go by the situation alone.
pub struct Bot<'a>(Mind<'a>);

enum Mind<'a> {
    Own(Answers<'a>),
    Named(Strategy),
}

/// A bot that is ready for the matches of one game.
pub(crate) enum Player<'a> {
    Own(Answers<'a>),
    Computer(Computer),
}

/// A decision to make. `luck` serves a strategy that makes mistakes.
pub(crate) struct Ask<'a> {
    pub board: &'a Board,
    pub menu: &'a Menu,
    pub luck: Random,
}

impl<'a> Bot<'a> {
    /// A function.
    pub fn new(mut choose: impl FnMut(&Situation) -> usize + 'a) -> Self {
        Self::answering(move |situations, _| Ok(situations.iter().map(&mut choose).collect()))
    }

    /// A function that answers many situations at once, or says why it cannot.
    pub fn batch(
        mut choose: impl FnMut(&[Situation]) -> std::result::Result<Vec<usize>, String> + 'a,
    ) -> Self {
        Self::answering(move |situations, _| {
            choose(situations).map_err(|why| Error::new(ErrorKind::Bot, format!("the bot {why}")))
        })
    }

    pub(crate) fn answering(
        answers: impl FnMut(&[Situation], &Context) -> Result<Vec<usize>> + 'a,
    ) -> Self {
        Self(Mind::Own(Box::new(answers)))
    }

    /// `solve` is called if it is a strategy that needs the solved game.
    pub(crate) fn seat(
        self,
        arena: &Arc<Arena>,
        solve: impl FnOnce() -> Result<SolvedGame>,
        context: &Context,
    ) -> Result<Player<'a>> {
        Ok(match self.0 {
            Mind::Own(answers) => Player::Own(answers),
            Mind::Named(strategy) => {
                Player::Computer(Computer::in_arena(arena, &strategy, solve, context)?)
            }
        })
    }
}

impl From<Strategy> for Bot<'_> {
    fn from(strategy: Strategy) -> Self {
        Self(Mind::Named(strategy))
    }
}

impl fmt::Debug for Bot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bot").finish_non_exhaustive()
    }
}

impl Situation {
    /// As a message quotes it.
    pub(crate) fn quoted(&self) -> String {
        shortened(&serde_json::to_string(self).unwrap_or_default(), 400)
    }
}

impl Player<'_> {
    /// The index of a legal action for each decision.
    pub fn choose(&mut self, arena: &Arena, asks: &[Ask], context: &Context) -> Result<Vec<usize>> {
        let answers = match self {
            _ if asks.is_empty() => return Ok(Vec::new()),
            Self::Own(answers) => answers,
            Self::Computer(computer) => {
                let choose = |ask: &Ask| {
                    context.check()?;
                    computer.choose_on(arena, ask.board, ask.menu, ask.luck.clone())
                };
                return asks.par_iter().map(choose).collect();
            }
        };
        let situations: Vec<_> =
            asks.par_iter().map(|ask| Situation::of(arena, ask.board, Some(ask.menu))).collect();
        let chosen = answers(&situations, context)?;
        let fault = |problem: String| Error::new(ErrorKind::Bot, format!("the bot {problem}"));
        if chosen.len() != situations.len() {
            let (answers, asked) =
                (counted(chosen.len(), "answer"), counted(situations.len(), "situation"));
            return Err(fault(format!("gave {answers} to {asked}")));
        }
        match situations
            .iter()
            .zip(&chosen)
            .find(|(situation, action)| **action >= situation.actions.len())
        {
            Some((situation, action)) => {
                let (last, quoted) = (situation.actions.len() - 1, situation.quoted());
                Err(fault(format!(
                    "chose action {action}, but they go from 0 to {last} in\n  {quoted}"
                )))
            }
            None => Ok(chosen),
        }
    }
}

/// Plays seeded matches to their ends, and hands them to `see` a block at a time. `seating` has the
/// place among the `players` of each seat's.
pub(crate) fn play_series(
    arena: &Arc<Arena>,
    (players, seating): (&mut [Player], &[usize]),
    (games, seed): (u64, u64),
    mut see: impl FnMut(&[Match]) -> Result<()>,
    context: &Context,
) -> Result<()> {
    context.begin("Playing", games);
    let mut played = 0;
    while played < games {
        // A game that never ends is found out soonest alone.
        let end = games.min(played + if played == 0 { 1 } else { GAMES_IN_A_BLOCK });
        let start = |number| Match::in_arena(arena.clone(), Random::seed_of_game(seed, number));
        let mut block = (played..end).map(start).collect_vec();
        play_out(&mut block, (players, seating), context)?;
        see(&block)?;
        context.advance(end - played);
        played = end;
    }
    Ok(())
}

fn play_out(
    games: &mut [Match],
    (players, seating): (&mut [Player], &[usize]),
    context: &Context,
) -> Result<()> {
    let arena = games[0].arena.clone();
    let mut running = games.iter_mut().map(|game| (game, 0)).collect_vec();
    while !running.is_empty() {
        context.check()?;
        running.par_iter_mut().try_for_each(|(game, steps)| play_up_to_a_choice(game, steps))?;
        running.retain(|(game, _)| game.next() != Next::Nobody);
        let movers = running.iter().map(|(game, _)| seating[game.mover()]).collect_vec();
        for (place, player) in players.iter_mut().enumerate() {
            let own = running.iter_mut().zip(&movers).filter(|(_, mover)| **mover == place);
            let mut own = own.map(|((game, _), _)| &mut **game).collect_vec();
            let asks = own.iter().map(|game| {
                Ok(Ask { board: &game.board, menu: game.choices()?, luck: game.luck() })
            });
            let chosen = player.choose(&arena, &asks.collect::<Result<Vec<_>>>()?, context)?;
            own.iter_mut().zip(chosen).try_for_each(|(game, action)| game.apply(action))?;
        }
    }
    Ok(())
}

fn play_up_to_a_choice(game: &mut Match, steps: &mut u64) -> Result<()> {
    loop {
        *steps += 1;
        match game.next() {
            _ if *steps > limits::MATCH_STEPS.most => {
                return Err(limits::MATCH_STEPS
                    .passed()
                    .help("these players hardly get nearer the end"));
            }
            Next::Dice => game.throw()?,
            Next::Player if game.action_count() == 1 => game.apply(0)?,
            _ => return Ok(()),
        }
    }
}
