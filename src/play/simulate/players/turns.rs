//! What the players of every shape are given, and what they give back.

use std::sync::Arc;

use crate::base::{Context, Result};
use crate::play::graph::{Node, Spot, Walk};
use crate::play::policy::{Policy, Random, Sampler, Strategy};
use crate::play::simulate::history::History;
use crate::play::solve::Game;
use crate::play::state::{Rulebook, Standings, Steps, TurnEnd, TurnState};

/// What a game has of its own, beside its standings. It is small, as a million of them move about.
#[derive(Clone)]
pub(crate) struct RunningGame {
    pub(super) random: Random,
    pub history: History,
    /// What the last turn banked, or 0, and the place in which it ended.
    pub banked: Steps,
    pub place: u32,
}

/// Some games that have the same standings.
pub(crate) struct Alike<'a> {
    pub standings: &'a Standings,
    pub games: &'a mut [RunningGame],
    /// Gets the end of each one's turn.
    pub ends: &'a mut [TurnEnd],
    /// On a graph of no special shape there is one game. This brings any offer to its turn, and takes
    /// back the state in which that has ended.
    pub between: Option<&'a mut Option<Arc<TurnState>>>,
}

/// Plays the mover's turn in each game. It may put the list in any order.
pub(crate) type PlayTurns<'a> = Box<dyn FnMut(&mut [Alike]) -> Result<()> + 'a>;

pub(crate) trait Players: Sync {
    fn on_this_thread(&self) -> PlayTurns<'_>;

    /// Whether a turn takes a solve, so that many games had better be played together.
    fn share_solves(&self) -> bool;
}

/// Who plays what.
#[derive(Clone, Copy)]
pub(super) struct Seating<'a> {
    pub rulebook: &'a Rulebook<'a>,
    pub strategies: &'a [Strategy],
    pub game: Option<&'a Game>,
    pub context: &'a Context,
}

impl RunningGame {
    pub fn new(seed: u64, number: u64) -> Self {
        let random = Random::of_game(seed, number);
        Self { random, history: History::default(), banked: Steps::ZERO, place: 0 }
    }
}

impl Alike<'_> {
    pub fn offer(&self) -> Option<&Arc<TurnState>> {
        self.between.as_deref()?.as_ref()
    }
}

impl Seating<'_> {
    /// The mover's strategy.
    #[inline]
    pub fn strategy(&self, standings: &Standings) -> &Strategy {
        &self.strategies[standings.mover.index()]
    }

    /// Plays a turn in each of some games. `start` says where each begins.
    #[inline(always)]
    pub fn play<W: Walk>(
        &self,
        Alike { games, ends, .. }: &mut Alike,
        (walk, sampler): (&W, &Sampler),
        policy: &Policy<impl Fn(W::Choice) -> Node<W::Choice>>,
        start: impl Fn(&RunningGame) -> Spot,
    ) -> Result<()> {
        for (game, ended) in games.iter_mut().zip(&mut **ends) {
            self.context.check()?;
            let mut random = game.random.clone();
            let (end, place, throws) = policy.play((walk, sampler), start(game), &mut random)?;
            let banked = if let TurnEnd::Bank(total) = end { total } else { Steps::ZERO };
            (game.random, game.banked, game.place, *ended) = (random, banked, place as u32, end);
            game.history.add_turn(throws);
        }
        Ok(())
    }
}
