//! Finds games that players who play to win would never finish.
//!
//! Under `piggyback` a bank can help the opponent more than the banker. If neither player can win
//! outright in one turn, both may then prefer to throw until they bust, for ever. Such a game has
//! no one solution.

use super::fixed_point::{SoughtFigure, filled};
use super::player::Player;
use super::press_game::PressGame;
use super::states::TurnStart;
use crate::base::words::grouped;
use crate::base::{Context, Error, ErrorKind, Result};
use crate::play::graph::Position;
use crate::play::state::{Seat, Steps};

/// A smaller chance to get out of a state is rounding.
const NO_WAY_OUT: f64 = 1e-12;

impl PressGame {
    /// A player who can win outright in one turn always does better to try than to give it away.
    pub(super) fn may_stall(&self) -> bool {
        let (game, turn) = (&self.states.game, &self.players[Seat::FIRST].turn);
        game.has_piggyback() && (game.has_reply(Seat::SECOND) || !turn.may_throw(Position::WHOLE))
    }

    /// A game that stalls mostly does so just short of the goal. Unless a score can fall, those states
    /// lead to no others, so they can be solved first, in a small part of the time.
    pub(super) fn check_no_stall_near_the_goal(&self, context: &Context) -> Result<()> {
        const SCORES: Steps = Steps(4);
        let (game, Player { banks, for_points, .. }) =
            (self.states.game, &self.players[Seat::FIRST]);
        let is_apart = !(game.can_fall || game.has_penalty() || banks.are_conditional());
        if self.may_stall() && is_apart && game.goal - game.floor > SCORES + SCORES {
            let mut banks = banks.clone();
            banks.race.floor = game.goal - SCORES;
            let mut quiet = context.quiet();
            quiet.cache = None;
            Self::new(&[(&banks, for_points)], self.size_reason.clone(), &quiet)?.solve(&quiet)?;
        }
        Ok(())
    }

    /// Marks every state as stuck, and clears those from which play by `wins` can get to the end of
    /// the game or to a state that is cleared.
    pub(super) fn check_no_stall(&self, wins: &[f64], context: &Context) -> Result<()> {
        let states = self.states;
        let turn = |batch: &[TurnStart], stuck: &[f64]| {
            let payoffs = |state| {
                [self.win(&states, state, wins), self.win(&states, state, stuck).for_mark()]
            };
            let mut played = self.figures((batch, None), payoffs, context)?;
            played.starts = played.starts.map(|chance| f64::from(chance > 1.0 - NO_WAY_OUT));
            Ok(played)
        };
        let task = "Checking that the game ends";
        let solver = self.solver((states, SoughtFigure::WIN), turn, context);
        let banks = &self.players[Seat::FIRST].banks;
        let (mut stuck, mut still_sweeps) = (filled(&states, 1.0, context)?, 0);
        loop {
            context.begin(task, solver.work_of_a_sweep());
            let moved = rayon::scope(|_| solver.sweep(&mut stuck))?;
            let mut all = states.sums().rev().flat_map(|sum| states.with_sums(sum, 0));
            let is_open = |state: &TurnStart| {
                ![state.mine, state.theirs]
                    .iter()
                    .any(|standing| banks.is_out_of_reach(standing.score))
            };
            let Some(state) =
                all.find(|state| stuck[states.index(*state)] == 1.0 && is_open(state))
            else {
                return Ok(());
            };
            // Offers hear of a cleared state one sweep late.
            still_sweeps = if moved == 0.0 { still_sweeps + 1 } else { 0 };
            if still_sweeps == 2 {
                let [mine, theirs] = [state.mine, state.theirs]
                    .map(|standing| grouped(states.game.step.points(standing.score)));
                let message = format!(
                    "the game may never end: under game.piggyback, with scores of {mine} and \
                     {theirs}, both players do best never to finish, as that makes too good an \
                     offer"
                );
                return Err(Error::new(ErrorKind::Rules, message));
            }
        }
    }
}
