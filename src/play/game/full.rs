//! Figures that take further solves: a game's length, and optimal play against the turn strategy.

use std::array::from_fn;

use itertools::Itertools;
use rayon::prelude::*;

use super::board::{Board, State};
use super::duel::{Duel, Figure};
use super::optimal::blank;
use super::settle::{Settler, TOLERANCE};
use crate::error::Result;
use crate::play::turn::{Aim, Outcomes, Solver, Strategy, Terms};
use crate::progress::Progress;

impl Duel {
    /// The expected number of turns of both players together, when both play to win.
    pub fn length(&self, wins: &[f64], progress: &dyn Progress) -> Result<f64> {
        let board = self.board;
        let last_turn = f64::from(self.seats[0].chase.is_some());
        let turn = |states: &[State], turns: &[f64]| {
            let figures = |state| {
                let length = Figure {
                    bust: 1.0 + turns[board.index(board.after_bust(state))],
                    handed_over: &turns[board.index(board.hand_over(state, 0, 0))..][..board.goal],
                    line: (1.0, 1.0),
                    finished: Box::new(move |_| 1.0 + last_turn),
                };
                [self.win(&board, state, wins), length]
            };
            self.figure(states, figures)
        };
        let settler =
            Settler { board, turn, tolerance: 100.0 * TOLERANCE, task: "Counting turns", progress };
        Ok(settler.settle(blank(board.len(), 1.0)?)?.values[board.index(board.start(0, 0))])
    }

    /// How often optimal play beats the turn strategy, moving first and moving second.
    /// The players have the same dice.
    pub fn against_turn_strategy(&self, wins: &[f64], progress: &dyn Progress) -> Result<[f64; 2]> {
        // Side 0 plays to win, and side 1 for points.
        let board = Board { sides: 2, ..self.board };
        let rival = Rival::new(self)?;
        let turn = |states: &[State], chances: &[f64]| {
            if states[0].side == 1 {
                return from_fn(|lane| {
                    states.get(lane).map_or(0.0, |&state| {
                        let (outcomes, win) = (
                            &rival.turns[state.my_busts][state.mine],
                            self.win(&board, state, chances),
                        );
                        outcomes.bust * win.bust
                            + outcomes.mean(|total| win.banked(state.mine + total))
                    })
                });
            }
            let figures = |state: State| {
                let last_turns =
                    &rival.last_turns[state.their_busts][usize::from(state.theirs > board.zero)];
                let holds =
                    move |score| 1.0 - last_turns.get(self.to_beat(state, score)).unwrap_or(&0.0);
                [
                    self.win(&self.board, state, wins),
                    Figure { finished: Box::new(holds), ..self.win(&board, state, chances) },
                ]
            };
            self.figure(states, figures)
        };
        let settler = Settler {
            board,
            turn,
            tolerance: TOLERANCE,
            task: "Playing the turn strategy",
            progress,
        };
        let chances = settler.settle(blank(board.len(), 0.5)?)?.values;
        Ok([chances[board.index(board.start(0, 0))], 1.0 - chances[board.index(board.start(1, 0))]])
    }
}

/// The turns of a player who plays for points, by busts in a row.
struct Rival {
    /// By own score.
    turns: Vec<Vec<Outcomes>>,
    /// By whether the player has opened, then by steps needed: the chance to make them.
    last_turns: Vec<[Vec<f64>; 2]>,
}

impl Rival {
    fn new(duel: &Duel) -> Result<Self> {
        let (board, seat) = (duel.board, &duel.seats[0]);
        let (throws, solver) = (&seat.throws, Solver::new(&seat.throws)?);
        let strategy =
            |opened| solver.strategy(Terms { least: throws.least(opened), fixed: false });
        let strategies: [Strategy; 2] = [strategy(false)?, strategy(true)?];
        let play = |busts: usize, opened: bool, enough, last| {
            strategies[usize::from(opened)].policies[busts]
                .outcomes(throws, Aim { least: throws.least(opened), enough, last })
        };
        let turns = |busts| {
            (0..board.goal)
                .into_par_iter()
                .map(|mine| play(busts, mine > board.zero, board.goal - mine, false))
                .collect()
        };
        let last_turns = |busts| {
            [false, true].map(|opened| {
                let needs =
                    (0..seat.chase.as_ref().map_or(0, |chase| chase.horizon())).into_par_iter();
                needs
                    .map(|needed| {
                        play(busts, opened, needed, true).mean(|total| f64::from(total >= needed))
                    })
                    .collect()
            })
        };
        let counts = 0..board.bust_counts;
        Ok(Self {
            turns: counts.clone().map(turns).collect_vec(),
            last_turns: counts.map(last_turns).collect(),
        })
    }
}
