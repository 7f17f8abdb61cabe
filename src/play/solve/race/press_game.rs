//! A two-player game of pressing one's luck.

use std::sync::Arc;

use itertools::Itertools;

use super::fixed_point::{FixedPointSolver, SoughtFigure, USUAL_PASSES, USUAL_SWEEPS};
use super::payoff::{Payoff, Reply};
use super::player::{Player, Trees};
use super::states::{TurnStart, TurnStarts};
use super::sweeps::copies_of_the_states;
use crate::base::{Context, Result};
use crate::play::graph::KeepGraph;
use crate::play::solve::keeps::{LANES, Lanes, LastTurn, WIDE};
use crate::play::solve::size::Size;
use crate::play::state::{Aim, BankRules, BySeat, Steps};

pub(crate) struct PressGame {
    pub states: TurnStarts,
    pub players: BySeat<Player>,
    pub(super) trees: BySeat<Trees>,
    /// What makes the game as large as it is.
    pub(super) size_reason: String,
}

impl PressGame {
    /// `players` holds the turn of both, or of each if their dice differ.
    pub fn new(
        players: &[(&BankRules, &Arc<KeepGraph>)],
        size_reason: String,
        context: &Context,
    ) -> Result<Self> {
        let game = players[0].0.race;
        let seats = if game.tells_seats_apart() { 2 } else { players.len() };
        let offer_positions = if game.has_piggyback() { players[0].1.positions.count() } else { 0 };
        let players: BySeat<_> = players
            .iter()
            .map(|player| Player::new(*player, &size_reason, context))
            .try_collect()?;
        let horizon =
            players.iter().flat_map(|player| &player.last_turn).map(LastTurn::horizon).max();
        let highest = game.goal - game.floor + horizon.unwrap_or(Steps(game.is_exact().into()));
        let can_be_lost = game.has_final_round()
            && (game.has_piggyback() || players.iter().any(|player| player.turn.can_win()));
        let trees =
            players.iter().map(|player| player.trees(game, (highest, can_be_lost), context));
        let states = TurnStarts { game, seats, offer_positions };
        Ok(Self { states, trees: trees.try_collect()?, players, size_reason })
    }

    pub(super) fn size(&self) -> Size {
        let (game, seats) = (self.states.game, self.states.seats as f64);
        let (scores, counts) = ((game.goal - game.floor).to_f64(), game.penalty.counts as f64);
        let states = seats * (counts * scores).powi(2);
        let offers = states / counts * scores / 2.0 * self.states.offer_positions as f64;
        let most = |size: fn(&Player, &Trees) -> f64| {
            self.players
                .iter()
                .zip(self.trees.iter())
                .map(|(player, trees)| size(player, trees))
                .fold(0.0, f64::max)
        };
        let least = most(|player, _| player.turn.least(false).to_f64());
        let beyond =
            most(|player, _| player.last_turn.as_ref().map_or(0.0, |last| last.horizon().to_f64()));
        // The mean state is half way to the goal.
        let totals = (scores / 2.0).max(least) + self.past_the_goal().to_f64();
        let table = (scores + least + beyond + most(|_, trees| trees.full.reach.to_f64()))
            * most(|player, _| player.turn.positions.count() as f64)
            * size_of::<Lanes<WIDE>>() as f64;
        let passes = if game.has_penalty() || game.can_fall { USUAL_SWEEPS } else { USUAL_PASSES };
        let marks = if self.may_stall() { states + offers } else { 0.0 };
        let numbers = states * copies_of_the_states(game) as f64 + offers + marks;
        Size {
            bytes: size_of::<f64>() as f64 * numbers + 2.0 * table,
            work: states.max(LANES as f64)
                * totals
                * most(|_, trees| trees.full.size() as f64)
                * passes as f64,
        }
    }

    /// About how many totals a turn is followed for past the goal. It stops well short of a last
    /// turn's horizon, unless the player may have to throw on.
    fn past_the_goal(&self) -> Steps {
        let of_player = |(player, trees): (&Player, &Trees)| {
            let horizon = player.last_turn.as_ref()?.horizon();
            Some(if trees.stationary.is_some() { horizon } else { Steps(horizon.0 / 4) })
        };
        self.players.iter().zip(self.trees.iter()).filter_map(of_player).max().unwrap_or_default()
    }

    pub fn solver<'a, Turn>(
        &self,
        (states, unknown): (TurnStarts, SoughtFigure),
        turn: Turn,
        context: &'a Context,
    ) -> FixedPointSolver<'a, Turn> {
        FixedPointSolver { states, past_the_goal: self.past_the_goal(), turn, unknown, context }
    }

    #[inline]
    pub fn opponent(&self, state: TurnStart) -> &Player {
        &self.players[state.mover.next(2)]
    }

    /// What the game asks of the mover, short of a last turn.
    #[inline]
    pub fn aim(&self, state: TurnStart) -> Aim<'_> {
        self.players[state.mover].banks.aim(state.mine, None)
    }

    /// The opponent's last turn, if there is one once the mover has reached the goal.
    #[inline]
    pub fn last_turn(&self, state: TurnStart) -> Option<&LastTurn> {
        let has_reply = self.states.game.has_reply(state.mover);
        self.opponent(state).last_turn.as_ref().filter(|_| has_reply)
    }

    /// The mover's chance to win, from `wins`, the chances in `states`.
    #[inline]
    pub fn win<'a>(
        &'a self,
        states: &'a TurnStarts,
        state: TurnStart,
        wins: &'a [f64],
    ) -> Payoff<'a> {
        let reply = self.last_turn(state).map(Reply::best).unwrap_or_default();
        Payoff::win((states, wins), state, &self.opponent(state).banks, reply)
    }
}
