//! Optimal play: its solution, and the worth of each action that follows from it.
//!
//! The mover's chance W solves `W(s) = max over ways to play the turn of E[1 − W(next state)]`.

use std::sync::OnceLock;

use itertools::Itertools;

use super::fixed_point::{FixedPoint, SoughtFigure, filled, load_or_solve};
use super::payoff::{Payoff, WithOffer};
use super::press_game::PressGame;
use super::states::{TurnStart, TurnStarts};
use super::turns::{Needed, Tables};
use crate::base::limits::SMALLER_RACE;
use crate::base::{Context, Result};
use crate::play::graph::{Offer, Position, Spot};
use crate::play::solve::keeps::{Figures, LastTurn, WIDE, lane};
use crate::play::state::{Phase, Seat, State, Steps, ties};

/// A game of pressing one's luck, with the mover's chance to win in every state.
pub(crate) struct Solution {
    pub game: PressGame,
    pub(super) wins: Vec<f64>,
    pub(super) error: f64,
}

/// The chance to win at each total and position, in a turn from one state.
pub(crate) struct Prospects {
    width: usize,
    last_total: Steps,
    worths: Vec<f64>,
    /// The same before the first throw, and on throwing from each offer.
    first: f64,
    offers: Vec<f64>,
}

impl Prospects {
    pub fn last_total(&self) -> Steps {
        self.last_total
    }

    /// Past the table, nothing changes any more.
    #[inline]
    pub fn worth(&self, total: Steps, position: Position) -> f64 {
        self.worths[total.min(self.last_total).row() * self.width + position.index()]
    }

    /// Whether it is better to take an offer than to start afresh.
    #[inline]
    pub fn takes(&self, Offer { total, position }: Offer) -> bool {
        let taken = self.offers.get(total.row() * self.width + position.index());
        taken.is_some_and(|taken| ties::beats(*taken, self.first))
    }
}

impl PressGame {
    pub(super) fn solve(self, context: &Context) -> Result<Solution> {
        let solve = || {
            self.size().check(&self.size_reason, SMALLER_RACE, context)?;
            self.size()
                .note_if_long("use fewer dice, rounder scores or a lower game.goal", context);
            self.check_no_stall_near_the_goal(context)?;
            let guess = self.first_guess(context)?;
            let wins = self.win_chances(self.states, SoughtFigure::WIN, guess, context)?;
            if self.may_stall() {
                self.check_no_stall(&wins.values, context)?;
            }
            Ok(wins)
        };
        let FixedPoint { values, error } =
            load_or_solve(self.size(), (self.states, &self.players), solve, context)?;
        Ok(Solution { error, wins: values, game: self })
    }

    fn win_chances(
        &self,
        states: TurnStarts,
        unknown: SoughtFigure,
        guess: Vec<f64>,
        context: &Context,
    ) -> Result<FixedPoint> {
        let thresholds = self.thresholds(states);
        let turn = |batch: &[TurnStart], wins: &[f64]| {
            self.figures(
                (batch, thresholds.as_ref()),
                |state| [self.win(&states, state, wins)],
                context,
            )
        };
        self.solver((states, unknown), turn, context).solve(guess)
    }

    /// With a penalty, the chances without it: they cost a part of one sweep, and save half of all.
    fn first_guess(&self, context: &Context) -> Result<Vec<f64>> {
        /// Any rougher, and the guess would be too uneven for penalties to be predicted.
        const ROUGH: SoughtFigure =
            SoughtFigure { task: "Guessing", tolerance: 1e-6, ..SoughtFigure::WIN };
        let (game, mut guess) = (self.states.game, filled(&self.states, 0.5, context)?);
        if game.has_penalty() {
            let states = TurnStarts { game: game.without_penalty(), ..self.states };
            let rough = self.win_chances(states, ROUGH, filled(&states, 0.5, context)?, context)?;
            let plane = game.scores().pow(2);
            let seats =
                guess[..self.states.starts()].chunks_mut(plane * game.penalty.counts.pow(2));
            for (seat, rough) in seats.zip(rough.values.chunks(plane)) {
                for counts in seat.chunks_mut(plane) {
                    context.check()?;
                    counts.copy_from_slice(rough);
                }
            }
        }
        Ok(guess)
    }
}

impl Solution {
    /// The prospects from each of up to sixteen states, whose movers have the same dice.
    pub fn prospects(&self, states: &[TurnStart], context: &Context) -> Result<Vec<Prospects>> {
        let width = self.game.players[states[0].mover].turn.positions.count();
        let payoffs = states.iter().map(|state| [self.win(*state)]).collect_vec();
        self.game.play_turns(
            (states, &payoffs),
            Needed::EveryTotal,
            context,
            |Tables { first, kept, thrown }| {
                let last_total = Steps::of_row(kept.len() / width - 1);
                let prospects = |index: usize| {
                    let worths = |table: &[Figures<1, WIDE>]| {
                        table.iter().map(|[cell]| lane(cell, index)).collect()
                    };
                    let (worths, offers) = (worths(kept), worths(thrown));
                    Prospects { width, last_total, worths, first: lane(&first[0], index), offers }
                };
                (0..states.len()).map(prospects).collect()
            },
        )
    }

    #[inline]
    pub fn win(&self, state: TurnStart) -> Payoff<'_> {
        self.game.win(&self.game.states, state, &self.wins)
    }

    /// The mover's chance to win after banking each total in each position.
    #[inline(always)]
    pub fn after_bank(&self, state: TurnStart) -> impl Fn(Steps, Position) -> f64 {
        let win = self.win(state);
        move |total, position| win.bank(Offer { total, position })
    }

    /// The best play of a last turn, if there is a final round and both players have the same dice.
    pub fn last_turn(&self) -> Option<&LastTurn> {
        self.game.players[Seat::FIRST].last_turn.as_ref()
    }

    /// The mover's chance in a state that has an offer, or dice about to be thrown.
    pub(super) fn chance(
        &self,
        state: &State,
        prospects: &OnceLock<Result<Prospects>>,
        context: &Context,
    ) -> Result<f64> {
        let (states, start) = (&self.game.states, self.game.states.of(&state.standings));
        let at = self.game.players[start.mover].turn.table.offer_of(state, context)?;
        let (is_offer, aim) = (state.turn.phase == Phase::Offered, state.aim());
        Ok(match self.last_turn().filter(|_| aim.is_last) {
            Some(last) if is_offer => last.figure(at, aim.enough),
            Some(last) => last.taking(at, aim.enough),
            None if is_offer => self.wins[states.with_offer(start, at)],
            None if at.spot() == Spot::START => self.wins[states.index(start)],
            None => {
                let solve = || Ok(self.prospects(&[start], context)?.swap_remove(0));
                self.after_throw(
                    start,
                    prospects.get_or_init(solve).as_ref().map_err(Clone::clone)?,
                    at,
                )
            }
        })
    }

    /// The mover's chance to win on throwing from some total and position.
    fn after_throw(
        &self,
        state: TurnStart,
        prospects: &Prospects,
        Offer { total, position }: Offer,
    ) -> f64 {
        let (turn, after_bank) = (&self.game.players[state.mover].turn, self.after_bank(state));
        // Past the table, a lead that is safe enough to bank can still grow.
        let grows = |total| total > prospects.last_total && total <= self.game.aim(state).ceiling;
        let worth = |total: Steps, next| {
            if grows(total) && turn.may_bank(next) {
                after_bank(total, next).max(prospects.worth(total, next))
            } else {
                prospects.worth(total, next)
            }
        };
        turn.throws[position]
            .worth_in_a_game(self.win(state).ends(), |keep| worth(total + keep.gain, keep.next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::solve::race::Game;
    use crate::rules::Rules;

    /// Totals are remote only where a player may well throw on far past the goal.
    #[test]
    fn a_solve_loses_nothing_by_its_shortcuts_at_remote_totals() -> Result<()> {
        for (preset, dice) in [("ten-thousand", 6), ("farkle", 7)] {
            let rules = Rules::preset(preset)?.with("dice", dice)?.with("game.goal", 1000)?;
            let game = Game::solve(&rules)?;
            let (solution, context) = (game.of_keeps().unwrap(), Context::default());
            let scores = Steps::ZERO.until(game.model().goal).step_by(5).collect_vec();
            let state = |(mine, theirs): (&Steps, &Steps)| {
                TurnStart::with_scores(Seat::FIRST, *mine, *theirs)
            };
            let states = scores.iter().cartesian_product(&scores).map(state).collect_vec();
            let payoffs = states.iter().map(|state| [solution.win(*state)]).collect_vec();
            let read = |tables: Tables<1>| (tables.first[0], tables.kept.len());
            let (quick, cells) = solution.game.play_turns(
                (&states, &payoffs),
                Needed::Start(None),
                &context,
                read,
            )?;
            for (index, full) in solution.prospects(&states, &context)?.iter().enumerate() {
                assert!(cells < full.worths.len(), "{preset} takes no shortcut");
                let error = (full.first - lane(&quick, index)).abs();
                assert!(error < 1e-12, "{preset}: {error:e}");
            }
        }
        Ok(())
    }
}
