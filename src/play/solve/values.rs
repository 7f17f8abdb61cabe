//! The worth of any state of a game, from whichever solver suits the graph's shape.

use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::card::{CardChances, SolvedCard};
use super::general::{in_general, on_any_graph};
use super::objective::{EndWorth, Objective};
use super::race::Game;
use super::throws::{lattice, layered, no_choice, rising};
use crate::base::{Context, Result, lock};
use crate::play::graph::{CardGraph, Graph, Shape, TurnGraphs, Written};
use crate::play::state::{Mover, Standings, State, Steps, TurnEnd, ties};

/// The turns that are remembered take about so many bytes at most.
const MOST_BYTES: usize = 250_000_000;

/// The worth of a state to its mover.
pub(super) type Valuation = Arc<dyn Fn(&State) -> Result<f64> + Send + Sync>;

/// Solves the turn that a state is in. It gives the worth of that turn's throws, and about how many
/// bytes those take.
pub(super) type TurnSolve =
    Box<dyn Fn(&EndValues, &State) -> Result<(Valuation, usize)> + Send + Sync>;

/// What states are worth to the player whose turn it is, with the best play.
///
/// The start of every turn is solved at once. The rest of a turn is solved when it is first asked
/// about, and is then remembered.
pub(crate) struct Values {
    ends: EndValues,
    solve_turn: TurnSolve,
    turns: Mutex<KnownTurns>,
}

#[derive(Default)]
struct KnownTurns {
    by_standings: FxHashMap<Standings, Valuation>,
    bytes: usize,
}

#[derive(Clone)]
pub(super) struct EndValues {
    pub objective: Objective,
    /// Of the start of any later turn.
    pub of_start: Valuation,
    /// Whether that is all that the start of a turn is worth, beside the points scored so far.
    has_starts: bool,
    race: Option<Arc<Game>>,
}

impl EndValues {
    pub fn new(objective: Objective, of_start: Valuation) -> Self {
        Self { objective, of_start, has_starts: false, race: None }
    }

    /// Where every later turn is worth the same.
    pub fn of_one_turn(objective: Objective) -> Self {
        Self::new(objective, Arc::new(|_| Ok(0.0)))
    }

    pub fn of_a_race(graph: &Graph, context: &Context) -> Result<(Self, Arc<Game>)> {
        let game = Arc::new(Game::of(std::slice::from_ref(graph), context)?);
        let (race, context) = (game.clone(), context.lasting());
        let of_start = Arc::new(move |start: &State| race.chance(start, &context));
        Ok((
            Self {
                objective: Objective::Win,
                of_start,
                has_starts: true,
                race: Some(game.clone()),
            },
            game,
        ))
    }

    /// For a turn that ends on one roll, and fills no box.
    fn after_a_last_roll(graph: &Graph, objective: Objective, context: &Context) -> Result<Self> {
        if objective == Objective::Win {
            return Ok(Self::of_a_race(graph, context)?.0);
        }
        Ok(Self::of_one_turn(objective))
    }

    /// For the turn of some standings on a card and, if it is played for the mean, for all later ones.
    fn of_a_card(
        model: &Arc<CardGraph>,
        objective: Objective,
        standings: &Standings,
        context: &Context,
    ) -> Result<Self> {
        if objective.is_of_one_turn() {
            return Ok(Self::of_one_turn(objective));
        }
        if objective == Objective::FinalScore {
            let card = SolvedCard::after(model, standings.card_of_the_mover().filled, context)?;
            let of_start = Arc::new(move |State { standings, .. }: &State| {
                let own = card.model().number(standings, standings.mover)?;
                let points = own.points - standings.of_the_mover().score.0;
                Ok(card.mean_from(Written { points, ..own }))
            });
            return Ok(Self { has_starts: true, ..Self::new(objective, of_start) });
        }
        let chances = CardChances::new(model, objective, standings, context)?;
        let of_start = move |start: &State| {
            let mine = chances.after(&start.standings)?;
            Ok(if objective == Objective::Win { 1.0 - mine } else { mine })
        };
        Ok(Self::new(objective, Arc::new(of_start)))
    }

    /// Of a turn that has ended.
    pub fn of(&self, ended: &State) -> Result<f64> {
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
    pub fn of_ending(&self, state: &State, end: TurnEnd) -> Result<f64> {
        self.of(&state.ended(end))
    }

    /// The same, if it were to end on a last roll with this score.
    pub fn of_score(&self, state: &State, score: Option<i64>) -> Result<f64> {
        self.of_ending(state, state.rulebook.banks.stop_on(state.standings.of_the_mover(), score))
    }

    /// Of any state, given the worth of each throw that it leads to.
    pub fn best(&self, state: &State, of_throw: &dyn Fn(&State) -> Result<f64>) -> Result<f64> {
        let value = match state.mover() {
            Mover::Chance => of_throw(state)?,
            Mover::Nobody(_) => self.of(state)?,
            Mover::Player => {
                let decisions = state.decisions()?;
                let mut values =
                    decisions.iter().map(|decision| self.best(&state.apply(decision)?, of_throw));
                values.fold_ok(f64::MIN, f64::max)?
            }
        };
        // Rounding can leave a chance a hair outside its range, or a sure thing a hair short.
        Ok(if self.objective.is_a_chance() { ties::certain_if_near(value.max(0.0)) } else { value })
    }
}

impl Values {
    /// For `state`, and all that can follow it.
    pub fn new(
        graph: &Graph,
        objective: Objective,
        state: &State,
        context: &Context,
    ) -> Result<Self> {
        let ends = || EndValues::after_a_last_roll(graph, objective, context);
        let (ends, solve_turn) = match &graph.shape {
            _ if context.uses_general_solver && objective != Objective::BestReply => {
                in_general(None, objective, state, context)?
            }
            Shape::General(_) => in_general(Some(graph), objective, state, context)?,
            Shape::Rising(turn) => rising(graph, turn, objective, context)?,
            Shape::Lattice(turn) => (ends()?, lattice(turn.clone())),
            Shape::Layered(card) => (
                EndValues::of_a_card(card, objective, &state.standings, context)?,
                layered(card.clone(), context.lasting()),
            ),
            Shape::NoChoice(throw) => (ends()?, no_choice(throw.clone(), context.lasting())),
        };
        Ok(Self { ends, solve_turn, turns: Mutex::default() })
    }

    /// For one turn of a race. `after` gives the mover's chance from the standings that it leads to.
    pub fn of_a_reply(
        graphs: Arc<TurnGraphs>,
        after: impl Fn(&Standings) -> f64 + Send + Sync + 'static,
        context: &Context,
    ) -> Self {
        let of_start = Arc::new(move |start: &State| Ok(after(&start.standings)));
        let solve_turn = on_any_graph(graphs, None, context.lasting());
        Self {
            ends: EndValues::new(Objective::BestReply, of_start),
            solve_turn,
            turns: Mutex::default(),
        }
    }

    pub fn value(&self, state: &State) -> Result<f64> {
        self.ends.best(state, &|throw| self.of_throw(throw))
    }

    pub fn bytes_of_a_turn(&self, state: &State) -> Result<usize> {
        (self.solve_turn)(&self.ends, state).map(|(_, bytes)| bytes)
    }

    /// The solve of a whole race, if that is what these are read off.
    pub fn race(&self) -> Option<&Game> {
        self.ends.race.as_deref()
    }

    fn of_throw(&self, state: &State) -> Result<f64> {
        let (standings, rulebook) = (&state.standings, state.rulebook);
        if self.ends.has_starts
            && state.turn.total == Steps::ZERO
            && state.turn == rulebook.fresh_turn(standings.counters_of_the_mover())
        {
            let is_a_sum = !self.ends.objective.is_a_chance();
            let so_far = rulebook.step().points(standings.of_the_mover().score);
            return Ok((self.ends.of_start)(state)? + if is_a_sum { so_far as f64 } else { 0.0 });
        }
        let known = self.turns().by_standings.get(standings).cloned();
        if let Some(of_throw) = known {
            return of_throw(state);
        }
        let (of_throw, bytes) = (self.solve_turn)(&self.ends, state)?;
        let mut turns = self.turns();
        if turns.bytes > MOST_BYTES {
            *turns = KnownTurns::default();
        }
        turns.bytes += bytes + size_of::<[Standings; 4]>();
        turns.by_standings.insert(standings.clone(), of_throw.clone());
        drop(turns);
        of_throw(state)
    }

    fn turns(&self) -> MutexGuard<'_, KnownTurns> {
        lock(&self.turns)
    }
}
