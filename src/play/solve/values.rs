//! The worth of any state of a turn, from whichever solver suits the graph's shape.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::card::SolvedCard;
use super::general::in_general;
use super::holds::TurnPass;
use super::keeps::{LastTurn, Terms, TurnSolver};
use super::objective::{EndWorth, Objective};
use super::race::Game;
use super::vector::BARRED;
use crate::base::{Context, Error, Result};
use crate::play::graph::{
    CardGraph, Graph, HoldGraph, KeepGraph, OneThrow, ScoredTurn, Shape, TurnGraphs,
};
use crate::play::state::{Entry, Mover, State, TurnEnd, blame_step, ties};

/// The worth of a state to its mover.
pub(super) type Valuation<'a> = Rc<dyn Fn(&State) -> Result<f64> + 'a>;

/// What the states of one turn are worth to the player whose turn it is, with the best play.
pub(crate) struct Values<'a> {
    ends: EndValues<'a>,
    /// Of a state of this turn in which dice are about to be thrown.
    of_throw: Valuation<'a>,
}

#[derive(Clone)]
pub(super) struct EndValues<'a> {
    pub objective: Objective,
    /// Of the start of any later turn.
    pub of_start: Valuation<'a>,
}

impl<'a> EndValues<'a> {
    /// For a turn that ends on one roll.
    fn after_a_last_roll(
        graph: &Graph,
        objective: Objective,
        context: &'a Context,
    ) -> Result<Self> {
        let of_start: Valuation = match objective {
            Objective::Win => {
                let game = Game::of(std::slice::from_ref(graph), context)?;
                Rc::new(move |start| game.chance(start, context))
            }
            Objective::FinalScore => {
                let card = SolvedCard::new(graph.rulebook.rules, context)?;
                Rc::new(move |start| Ok(card.still_to_come(start.standings.card_of_the_mover())))
            }
            // With no penalty, every later turn is worth the same.
            Objective::Points | Objective::Target(_) => Rc::new(|_| Ok(0.0)),
        };
        Ok(Self { objective, of_start })
    }

    fn of(&self, ended: &State) -> Result<f64> {
        let (rulebook, mut standings) = (ended.rulebook, ended.standings.clone());
        let EndWorth { offset, goes_on, offer } =
            self.objective.worth(rulebook, &ended.turn, &mut standings)?;
        if !goes_on {
            return Ok(offset);
        }
        let mut next = State::new(rulebook, standings);
        next.turn = offer.unwrap_or(next.turn);
        Ok(offset + self.objective.factor() * (self.of_start)(&next)?)
    }

    /// The same for the turn that a state is in, if it were to end so.
    fn of_ending(&self, state: &State, end: TurnEnd) -> Result<f64> {
        self.of(&state.ended(end))
    }

    /// The same, if it were to end on a last roll with this score.
    fn of_score(&self, state: &State, score: Option<i64>) -> Result<f64> {
        self.of_ending(state, state.rulebook.banks.stop_on(state.standings.of_the_mover(), score))
    }
}

impl<'a> Values<'a> {
    /// For the turn that `state` is in.
    pub fn new(
        graph: &'a Graph,
        objective: Objective,
        state: &State<'a>,
        context: &'a Context,
    ) -> Result<Self> {
        if context.uses_general_solver {
            return in_general(&TurnGraphs::default(), objective, state, context);
        }
        let ends = || EndValues::after_a_last_roll(graph, objective, context);
        let (of_throw, ends) = match &graph.shape {
            Shape::Rising(turn) => return rising(graph, turn, objective, state, context),
            Shape::General(graphs) => return in_general(graphs, objective, state, context),
            Shape::Lattice(turn) => {
                ends().and_then(|ends| Ok((lattice(turn, &ends, state)?, ends)))?
            }
            Shape::Layered(card) => {
                ends().and_then(|ends| Ok((layered(card, &ends, state)?, ends)))?
            }
            Shape::NoChoice(throw) => {
                ends().map(|ends| (no_choice(throw, ends.clone(), context), ends))?
            }
        };
        Ok(Self { ends, of_throw })
    }

    pub(super) fn of_parts(ends: EndValues<'a>, of_throw: Valuation<'a>) -> Self {
        Self { ends, of_throw }
    }

    pub fn value(&self, state: &State) -> Result<f64> {
        let value = match state.mover() {
            Mover::Chance => (self.of_throw)(state)?,
            Mover::Nobody(_) => self.ends.of(state)?,
            Mover::Player => {
                let decisions = state.decisions()?;
                let mut values =
                    decisions.iter().map(|decision| self.value(&state.apply(decision)?));
                values.fold_ok(f64::MIN, f64::max)?
            }
        };
        // Rounding can leave a chance a hair outside its range, or a sure thing a hair short.
        Ok(if self.ends.objective.is_a_chance() {
            ties::certain_if_near(value.max(0.0))
        } else {
            value
        })
    }
}

/// Each objective has a kernel of its own here, as a turn has no highest total.
fn rising<'a>(
    graph: &'a Graph,
    turn: &'a KeepGraph,
    objective: Objective,
    state: &State,
    context: &'a Context,
) -> Result<Values<'a>> {
    let (rules, step, least) = (graph.rulebook.rules, turn.step, turn.least(true));
    let at = move |state: &State| turn.table.offer_of(state, context);
    let blame = blame_step(rules, step);
    let (of_start, of_throw): (Valuation, Valuation) = match objective {
        Objective::Points | Objective::FinalScore => {
            let solver = TurnSolver::new(turn, context).map_err(&blame)?;
            let busts = solver.strategy(Terms::at_least(least)).map_err(&blame)?.bust_worths;
            let bust = busts[state.standings.of_the_mover().busts];
            // A count of busts is worth what the bust is that leads to it.
            let of_count =
                move |count: usize| count.checked_sub(1).map_or(0.0, |before| busts[before]);
            let of_throw = move |state: &State| {
                solver
                    .worth_of_throwing(at(state)?, bust)
                    .map(|steps| step.mean_points(steps))
                    .map_err(&blame)
            };
            (
                Rc::new(move |start| {
                    Ok(step.mean_points(of_count(start.standings.of_the_mover().busts)))
                }),
                Rc::new(of_throw),
            )
        }
        Objective::Target(target) => {
            let enough = turn.needed_for(target);
            let chances = LastTurn::for_target(turn, enough, context).map_err(blame)?;
            (Rc::new(|_| Ok(0.0)), Rc::new(move |state| Ok(chances.taking(at(state)?, enough))))
        }
        Objective::Win => {
            let game = Rc::new(Game::of(std::slice::from_ref(graph), context)?);
            let of_start = game.clone();
            (
                Rc::new(move |start| of_start.chance(start, context)),
                Rc::new(move |state| game.chance(state, context)),
            )
        }
    };
    Ok(Values::of_parts(EndValues { objective, of_start }, of_throw))
}

fn lattice<'a>(turn: &ScoredTurn, ends: &EndValues, state: &State) -> Result<Valuation<'a>> {
    let worths: Vec<f64> =
        turn.scores.iter().map(|score| ends.of_score(state, *score)).try_collect()?;
    Ok(rerolling(&turn.model, |scoring, roll| worths[turn.places[scoring][roll] as usize]))
}

fn layered<'a>(card: &CardGraph, ends: &EndValues, state: &State) -> Result<Valuation<'a>> {
    let filled = state.standings.card_of_the_mover().filled;
    let worth = |entry: &Entry| {
        if filled.has(entry.of_box) {
            Ok(BARRED)
        } else {
            ends.of_ending(state, TurnEnd::Fill(*entry))
        }
    };
    let worths: Vec<f64> = card.entries.iter().map(worth).try_collect()?;
    Ok(rerolling(&card.turn, |scoring, roll| {
        card.entries_for(filled, scoring, roll)
            .map(|entry| worths[entry as usize])
            .fold(BARRED, f64::max)
    }))
}

/// `stop` is the worth of stopping, by scoring and roll.
fn rerolling<'a>(turn: &Arc<HoldGraph>, stop: impl Fn(usize, usize) -> f64) -> Valuation<'a> {
    let mut pass = TurnPass::new(turn);
    for (scoring, stops) in pass.stops.iter_mut().enumerate() {
        stops.iter_mut().enumerate().for_each(|(roll, worth)| worth.0[0] = stop(scoring, roll));
    }
    pass.solve();
    Rc::new(move |state| {
        let held = pass
            .model
            .set_of(&state.turn)
            .ok_or_else(|| Error::input("the dice cannot show that"))?;
        Ok(pass.worth_of_throwing(0, state.turn.rerolls, held))
    })
}

fn no_choice<'a>(throw: &'a OneThrow, ends: EndValues<'a>, context: &'a Context) -> Valuation<'a> {
    Rc::new(move |state| {
        let odds = throw.odds(state.rulebook.rules, context)?;
        let worth = |(score, chance): &(i64, f64)| Ok(chance * ends.of_score(state, Some(*score))?);
        odds.scores.iter().map(worth).sum()
    })
}
