//! Figures that take further solves: a game's length, and optimal play against the turn strategy.

use super::fixed_point::{Unknown, filled};
use super::optimal::Solution;
use super::payoff::Payoff;
use super::rival::Rival;
use super::states::{State, States};
use crate::context::Context;
use crate::error::Result;
use crate::play::model::Seat;

impl Solution {
    /// The expected number of turns of both players together, when both play to win.
    ///
    /// It solves `L(s) = 1 + E[L(next state)]`, where a last turn counts 1.
    pub(super) fn length(&self, start: State, context: &Context) -> Result<f64> {
        let (game, states) = (&self.game, self.game.states);
        let turn = |batch: &[State], turns: &[f64]| {
            let length = |it| game.win(&states, it, turns).for_length(game.last_turn(it).is_some());
            game.figures(batch, |state| [self.win(state), length(state)], context)
        };
        game.solver((states, Unknown::LENGTH), turn, context).solve_at(start, 1.0)
    }

    /// How often optimal play beats the turn strategy, moving first and moving second.
    /// The players have the same dice.
    pub(super) fn against_turn_strategy(
        &self,
        start: State,
        context: &Context,
    ) -> Result<[f64; 2]> {
        let game = &self.game;
        let (states, rival) = (States { seats: 2, ..game.states }, Rival::new(game, context)?);
        let solve = |optimal| self.against(&rival, states, optimal, context);
        let chances = solve(Seat::FIRST)?;
        // Where seats are alike, it is the same game whoever starts.
        let rival_starting = match game.states.game.tells_seats_apart() {
            true => solve(Seat::SECOND)?[states.index(start)],
            false => chances[states.index(State { mover: Seat::SECOND, ..start })],
        };
        Ok([chances[states.index(start)], 1.0 - rival_starting])
    }

    /// The mover's chance in each state, where only the seat `optimal` plays to win.
    fn against(
        &self,
        rival: &Rival,
        states: States,
        optimal: Seat,
        context: &Context,
    ) -> Result<Vec<f64>> {
        let game = &self.game;
        let turn = |batch: &[State], chances: &[f64]| {
            if batch[0].mover != optimal {
                return Ok(rival.play(batch, |state| game.win(&states, state, chances)));
            }
            // The optimal player chooses as if the opponent were optimal too.
            let payoffs = |state: State| {
                let reply = game.last_turn(state).map(|_| rival.reply(state.theirs));
                let banks = &game.opponent(state).banks;
                let real = Payoff::win((&states, chances), state, banks, reply.unwrap_or_default());
                [self.win(state), real]
            };
            game.figures(batch, payoffs, context)
        };
        let solver = game.solver((states, Unknown::WIN_AGAINST_POINTS), turn, context);
        Ok(solver.solve(filled(&states, 0.5, context)?)?.values)
    }
}
