//! A race to a goal in turns of re-rolls.
//!
//! The mover's chance W solves `W(s) = max over ways to play the turn of E[1 − W(next state)]`. A
//! turn ends on one score, so it is solved with that chance as the worth of each score.

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::fixed_point::{
    FixedPoint, FixedPointSolver, Played, SoughtFigure, USUAL_PASSES, USUAL_SWEEPS, filled,
    load_or_solve,
};
use super::states::{TurnStart, TurnStarts};
use super::sweeps::copies_of_the_states;
use crate::base::limits::SMALLER_RACE;
use crate::base::{Context, Result, message, question};
use crate::play::graph::ScoredTurn;
use crate::play::solve::holds::TurnPass;
use crate::play::solve::size::Size;
use crate::play::solve::vector::Vector;
use crate::play::state::{BankRules, BySeat, Seat, Stage, Standing, Standings, Steps};

/// One player's dice, and the rules of banking for them.
struct Racer {
    turn: Arc<ScoredTurn>,
    banks: BankRules,
    /// For each of the turn's scores, lowest first, the best chance of that many steps or more.
    at_least: Vec<(Steps, f64)>,
    /// Tables that are not in use.
    passes: Mutex<Vec<TurnPass>>,
}

pub(crate) struct RerollRace {
    pub states: TurnStarts,
    racers: BySeat<Racer>,
    pub(super) wins: Vec<f64>,
    pub(super) error: f64,
}

/// What follows a turn.
enum Next {
    Turn(TurnStart),
    /// The opponent has one turn to gain so much.
    LastTurn(Steps),
    Won,
}

impl Racer {
    fn new(banks: &BankRules, turn: &Arc<ScoredTurn>, context: &Context) -> Result<Self> {
        let game = banks.race;
        let (mut pass, mut at_least) = (TurnPass::for_the_mean(&turn.model), Vec::new());
        let scores =
            turn.scores.iter().flatten().filter(|score| **score > 0 && game.has_final_round());
        for wanted in scores.copied().collect_vec().chunks(Vector::LANES) {
            context.check()?;
            let is_enough = |lane, score| f64::from(score >= wanted.get(lane).copied());
            let chances = turn.solve(&mut pass, is_enough).0;
            at_least.extend(wanted.iter().map(|points| game.step.steps(*points)).zip(chances));
        }
        Ok(Self { turn: turn.clone(), banks: banks.clone(), at_least, passes: Mutex::default() })
    }

    fn chance_of(&self, needed: Steps) -> f64 {
        let place = self.at_least.partition_point(|(steps, _)| *steps < needed);
        self.at_least.get(place).map_or(0.0, |(_, chance)| *chance)
    }

    /// Plays a turn from each state, choosing by `worth`. It gives the mean of `figure` or, if there
    /// is none, of the worth.
    fn play(
        &self,
        batch: &[TurnStart],
        worth: impl Fn(TurnStart, Option<i64>) -> f64,
        figure: Option<&dyn Fn(TurnStart, Option<i64>) -> f64>,
    ) -> Played {
        let spare = self.passes.lock().ok().and_then(|mut passes| passes.pop());
        let mut pass = spare.unwrap_or_else(|| TurnPass::new(&self.turn.model));
        let mut played = Played { starts: Default::default(), offers: Vec::new() };
        for (states, means) in
            batch.chunks(Vector::LANES).zip(played.starts.chunks_mut(Vector::LANES))
        {
            let worth = |lane, score| states.get(lane).map_or(0.0, |state| worth(*state, score));
            means.copy_from_slice(&self.turn.solve(&mut pass, worth).0);
            let Some(figure) = figure else { continue };
            let chances = self.turn.chances(&mut pass);
            for (lane, (mean, state)) in means.iter_mut().zip(states).enumerate() {
                let ends = self.turn.scores.iter().zip(&chances);
                *mean = ends.map(|(score, chance)| chance.0[lane] * figure(*state, *score)).sum();
            }
        }
        if let Ok(mut passes) = self.passes.lock() {
            passes.push(pass);
        }
        played
    }
}

impl RerollRace {
    /// `players` holds the turn of both, or of each if their dice differ.
    pub(super) fn solve(
        players: &[(&BankRules, &Arc<ScoredTurn>)],
        size_reason: &str,
        context: &Context,
    ) -> Result<Self> {
        let game = players[0].0.race;
        let racers: BySeat<_> =
            players.iter().map(|(banks, turn)| Racer::new(banks, turn, context)).try_collect()?;
        let seats = if game.tells_seats_apart() { 2 } else { players.len() };
        let states = TurnStarts { game, seats, offer_positions: 0 };
        let race = Self { states, racers, wins: Vec::new(), error: 0.0 };
        let size = race.size();
        let solve = || {
            let instead = message![question("simulate"), " plays a race of any size"];
            size.check(size_reason, SMALLER_RACE, context).map_err(|error| error.help(instead))?;
            size.note_if_long(SMALLER_RACE, context);
            let turn = |batch: &[TurnStart], wins: &[f64]| {
                let win = |state, score| race.win((&states, wins), state, score);
                context.check().map(|()| race.racers[batch[0].mover].play(batch, win, None))
            };
            solver((states, SoughtFigure::WIN), turn, context).solve(filled(&states, 0.5, context)?)
        };
        let model = race.racers.iter().map(|racer| (&racer.turn, &racer.banks)).collect_vec();
        let FixedPoint { values, error } = load_or_solve(size, (states, model), solve, context)?;
        Ok(Self { wins: values, error, ..race })
    }

    fn size(&self) -> Size {
        /// What it costs to find the worth of a score, as so many holds.
        const WORK_OF_A_SCORE: f64 = 40.0;
        let game = self.states.game;
        let states = self.states.seats as f64 * (game.goal - game.floor).to_f64().powi(2);
        let work = |racer: &Racer| {
            racer.turn.model.work() + WORK_OF_A_SCORE * racer.turn.scores.len() as f64
        };
        let passes = USUAL_PASSES * if game.can_fall { USUAL_SWEEPS } else { 1 };
        let work = self.racers.iter().map(work).fold(0.0, f64::max);
        Size {
            bytes: states * (copies_of_the_states(game) * size_of::<f64>()) as f64,
            work: states * passes as f64 * work,
        }
    }

    #[inline]
    fn next(&self, states: &TurnStarts, state: TurnStart, score: Option<i64>) -> Next {
        let next = states.after(state, self.banks(state.mover).stop_on(state.mine, score));
        match states.game.stage_after(Stage::Open, (state.mover, 2), next.theirs.score) {
            Stage::Open => Next::Turn(next),
            Stage::FinalRound { score, .. } => {
                Next::LastTurn(states.game.target(Some(score)) - next.mine.score)
            }
            Stage::Over(_) => Next::Won,
        }
    }

    /// The mover's chance after a score, given the mover's chance in every state.
    #[inline]
    fn win(
        &self,
        (states, wins): (&TurnStarts, &[f64]),
        state: TurnStart,
        score: Option<i64>,
    ) -> f64 {
        1.0 - match self.next(states, state, score) {
            Next::Turn(next) => wins[states.index(next)],
            Next::LastTurn(needed) => self.racers[state.mover.next(2)].chance_of(needed),
            Next::Won => 0.0,
        }
    }

    /// The mover's chance after a score, when both play to win.
    #[inline]
    pub fn chance_after(&self, state: TurnStart, score: Option<i64>) -> f64 {
        self.win((&self.states, &self.wins), state, score)
    }

    /// The mover's chance at the start of a turn.
    pub(super) fn chance(&self, standings: &Standings) -> f64 {
        let state = self.states.of(standings);
        match standings.leader() {
            Some(leader) => self.racers[state.mover]
                .chance_of(self.states.game.target(Some(leader)) - state.mine.score),
            None => self.wins[self.states.index(state)],
        }
    }

    pub(super) fn banks(&self, seat: Seat) -> &BankRules {
        &self.racers[seat].banks
    }

    /// Whether a player can no longer reach the goal. No game comes there, and none would end.
    fn is_out_of_reach(&self, TurnStart { mover, mine, theirs }: TurnStart) -> bool {
        self.banks(mover).is_out_of_reach(mine.score)
            || self.banks(mover.next(2)).is_out_of_reach(theirs.score)
    }

    /// The expected number of turns of both players together, when both play to win.
    pub(super) fn length(&self, start: TurnStart, context: &Context) -> Result<f64> {
        let states = self.states;
        let turn = |batch: &[TurnStart], turns: &[f64]| {
            let length = |state, score| match self.next(&states, state, score) {
                _ if self.is_out_of_reach(state) => 0.0,
                Next::Turn(next) => 1.0 + turns[states.index(next)],
                Next::LastTurn(_) => 2.0,
                Next::Won => 1.0,
            };
            let win = |state, score| self.chance_after(state, score);
            context.check().map(|()| self.racers[batch[0].mover].play(batch, win, Some(&length)))
        };
        solver((states, SoughtFigure::LENGTH), turn, context).solve_at(start, 1.0)
    }

    /// How often optimal play beats playing for points, moving first and moving second. The players
    /// have the same dice.
    pub fn against_turn_strategy(&self, start: TurnStart, context: &Context) -> Result<[f64; 2]> {
        let (states, racer) = (TurnStarts { seats: 2, ..self.states }, &self.racers[Seat::FIRST]);
        let first_wins = |optimal: Seat| {
            let turn = |batch: &[TurnStart], wins: &[f64]| {
                // The optimal player chooses as if the opponent were optimal too.
                let worth = |state: TurnStart, score| {
                    if state.mover == optimal {
                        self.chance_after(
                            TurnStart { mover: self.states.told_apart(optimal), ..state },
                            score,
                        )
                    } else {
                        worth_for_points(&racer.banks, state.mine, None, score)
                    }
                };
                let win = |state, score| self.win((&states, wins), state, score);
                context.check().map(|()| racer.play(batch, worth, Some(&win)))
            };
            solver((states, SoughtFigure::WIN_AGAINST_POINTS), turn, context).solve_at(start, 0.5)
        };
        Ok([first_wins(Seat::FIRST)?, 1.0 - first_wins(Seat::SECOND)?])
    }
}

/// What a last roll's score is worth to a player who goes for points. Those past the goal count for
/// nothing more, and in a last turn all that counts is to beat the `leader`.
#[inline]
pub(crate) fn worth_for_points(
    banks: &BankRules,
    standing: Standing,
    leader: Option<Steps>,
    score: Option<i64>,
) -> f64 {
    let after = banks.race.after_turn(standing, banks.stop_on(standing, score)).score;
    match leader {
        Some(_) => f64::from(after >= banks.race.target(leader)),
        None => (after.min(banks.race.goal) - standing.score).to_f64(),
    }
}

fn solver<Turn>(
    (states, unknown): (TurnStarts, SoughtFigure),
    turn: Turn,
    context: &Context,
) -> FixedPointSolver<'_, Turn> {
    // Every turn costs the same, so the totals that progress counts must outweigh any score.
    let past_the_goal = Steps::of_row(100 * states.game.scores());
    FixedPointSolver { states, past_the_goal, turn, unknown, context }
}
