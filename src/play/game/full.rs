//! Figures that take further solves: a game's length, and optimal play against the turn strategy.

use std::array::from_fn;

use itertools::Itertools;
use rayon::prelude::*;

use super::fixed_point::{FixedPointSolver, TOLERANCE, filled};
use super::optimal::Solution;
use super::press_game::{Payoff, PressGame};
use super::states::{State, States};
use crate::context::Context;
use crate::error::Result;
use crate::play::model::{Aim, Seat, Standing, Steps};
use crate::play::press::{LastTurn, Outcomes, Policy, Terms, TurnSolver};

impl Solution {
    /// The expected number of turns of both players together, when both play to win.
    ///
    /// It solves `L(s) = 1 + E[L(next state)]`, where a last turn counts 1.
    pub(super) fn length(&self, context: &Context) -> Result<f64> {
        let (game, states) = (self.game.breaking_ties(context)?, self.game.states);
        let turn = |batch: &[State], turns: &[f64]| {
            let length = |state| Payoff {
                offset: 1.0,
                factor: 1.0,
                after_bust: turns[states.after_bust(state)],
                after_banks: states.after_banks(state, turns),
                in_last_turn: &[],
                when_beaten: f64::from(states.game.final_round),
            };
            game.figures(
                batch,
                |state| [game.win(&states, state, &self.wins), length(state)],
                context,
            )
        };
        // A length is some tens of times a chance, and so is its tolerance.
        let (tolerance, task) = (100.0 * TOLERANCE, "Counting turns");
        let solver = FixedPointSolver { states, turn, tolerance, task, context };
        let turns = solver.solve(filled(&states, 1.0, context)?)?.values;
        Ok(turns[states.index(State::start(Seat::FIRST))])
    }

    /// How often optimal play beats the turn strategy, moving first and moving second.
    /// The players have the same dice.
    pub(super) fn against_turn_strategy(&self, context: &Context) -> Result<[f64; 2]> {
        const TO_WIN: Seat = Seat::FIRST;
        const FOR_POINTS: Seat = Seat::SECOND;
        let game = self.game.breaking_ties(context)?;
        let (states, rival) =
            (States { seats: 2, ..game.states }, PointsPlayer::new(&game, context)?);
        let for_points = |state: State, chances: &[f64]| {
            let outcomes = &rival.turns[state.mine.busts][states.game.place(state.mine.score)];
            let win = game.win(&states, state, chances);
            outcomes.bust * win.bust() + outcomes.mean(|total| game.banked(state, &win, total))
        };
        let turn = |batch: &[State], chances: &[f64]| {
            if batch[0].mover == FOR_POINTS {
                return Ok(from_fn(|lane| {
                    batch.get(lane).map_or(0.0, |it| for_points(*it, chances))
                }));
            }
            // The optimal player chooses as if the opponent were optimal too.
            let payoffs = |state: State| {
                let in_last_turn =
                    &rival.last_turns[state.theirs.busts][usize::from(state.theirs.has_opened())];
                let real = Payoff { in_last_turn, ..game.win(&states, state, chances) };
                [game.win(&game.states, state, &self.wins), real]
            };
            game.figures(batch, payoffs, context)
        };
        let task = "Playing the turn strategy";
        let solver = FixedPointSolver { states, turn, tolerance: TOLERANCE, task, context };
        let chances = solver.solve(filled(&states, 0.5, context)?)?.values;
        let starting = |seat| chances[states.index(State::start(seat))];
        Ok([starting(TO_WIN), 1.0 - starting(FOR_POINTS)])
    }
}

/// The turns of a player who plays for points, by busts in a row.
struct PointsPlayer {
    /// By the place of the player's own score.
    turns: Vec<Vec<Outcomes>>,
    /// By whether the player has opened, then by the total needed: the chance to bank it.
    last_turns: Vec<[Vec<f64>; 2]>,
}

impl PointsPlayer {
    fn new(game: &PressGame, context: &Context) -> Result<Self> {
        let (model, player) = (game.states.game, &game.players[Seat::FIRST]);
        let (turn, solver) = (&player.turn, TurnSolver::new(&player.turn, context)?);
        let policies = |opened| -> Result<Vec<_>> {
            let strategy = solver.strategy(Terms::at_least(turn.least(opened)))?;
            Ok(strategy.plans.into_iter().map(Policy::Planned).collect())
        };
        let policies = [policies(false)?, policies(true)?];
        let play = |busts: usize, opened: bool, aim| {
            policies[usize::from(opened)][busts].outcomes(turn, aim, context)
        };
        let turns = |busts| {
            let standings =
                (0..model.scores()).into_par_iter().map(|it| Standing::with_score(model.score(it)));
            standings
                .map(|it| play(busts, it.has_opened(), model.aim(turn, it, None)))
                .collect::<Result<_>>()
        };
        let horizon = player.last_turn.as_ref().map(LastTurn::horizon).unwrap_or_default();
        let last_turns = |busts, opened| {
            let chance = |needed: Steps| {
                let least = turn.least(opened);
                let outcomes =
                    play(busts, opened, Aim { least, enough: needed.max(least), is_last: true })?;
                Ok(outcomes.mean(|total| f64::from(total >= needed)))
            };
            (0..horizon.row()).into_par_iter().map(Steps::of_row).map(chance).collect::<Result<_>>()
        };
        let both = |busts| Ok([last_turns(busts, false)?, last_turns(busts, true)?]);
        let counts = 0..model.penalty.counts;
        Ok(Self {
            turns: counts.clone().map(turns).try_collect()?,
            last_turns: counts.map(both).collect::<Result<_>>()?,
        })
    }
}
