//! The worth of each throw of one turn, by the kernel of its shape.

use std::collections::hash_map::Entry as Known;
use std::sync::{Arc, Mutex, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::general::on_any_graph;
use super::holds::TurnPass;
use super::keeps::{LastTurn, Terms, TurnSolver};
use super::objective::Objective;
use super::values::{EndValues, TurnSolve, Valuation};
use super::vector::BARRED;
use crate::base::{Context, Error, Result, lock};
use crate::play::graph::{
    CardGraph, CardTurns, Filling, Graph, HoldGraph, KeepGraph, OneThrow, ScoredTurn,
};
use crate::play::state::{State, TurnEnd, blame_step};

self_cell::self_cell!(
    struct KeptSolver {
        owner: (Arc<KeepGraph>, Context),
        #[covariant]
        dependent: TurnSolver,
    }
);

/// Each objective has a kernel of its own here, as a turn has no highest total.
pub(super) fn rising(
    graph: &Graph,
    turn: &Arc<KeepGraph>,
    objective: Objective,
    context: &Context,
) -> Result<(EndValues, TurnSolve)> {
    let (turn, lasting) = (turn.clone(), context.lasting());
    let blame = blame_step(graph.rulebook.rules, turn.step);
    match objective {
        Objective::Points => for_points(turn, lasting).map_err(blame),
        Objective::Target(target) => {
            let enough = turn.needed_for(target);
            let chances = LastTurn::for_target(&turn, enough, context).map_err(blame)?;
            let of_throw = move |state: &State| {
                Ok(chances.taking(turn.table.offer_of(state, &lasting)?, enough))
            };
            Ok((EndValues::of_one_turn(objective), in_every_turn(Arc::new(of_throw))))
        }
        Objective::Win => {
            let (ends, game) = EndValues::of_a_race(graph, context)?;
            // A turn has a worth and an offer for each total and position.
            let cells = 2 * graph.rulebook.race().scores() * turn.positions.count();
            let solve_turn: TurnSolve = Box::new(move |_, _| {
                let (game, context, prospects) = (game.clone(), lasting.clone(), OnceLock::new());
                let of_throw = move |state: &State| game.chance_in(state, &prospects, &context);
                Ok((Arc::new(of_throw), 2 * cells * size_of::<f64>()))
            });
            Ok((ends, solve_turn))
        }
        _ => Err(Error::input("a turn of pressing one's luck fills no box")),
    }
}

fn in_every_turn(of_throw: Valuation) -> TurnSolve {
    Box::new(move |_, _| Ok((of_throw.clone(), 0)))
}

fn for_points(turn: Arc<KeepGraph>, context: Context) -> Result<(EndValues, TurnSolve)> {
    let step = turn.step;
    let solver = KeptSolver::try_new((turn.clone(), context.clone()), |(turn, context)| {
        TurnSolver::new(turn, context)
    })?;
    let terms = Terms::at_least(turn.least(true));
    let busts = solver.borrow_dependent().strategy(terms)?.bust_worths;
    // A count of busts is worth what the bust is that leads to it.
    let counts = [0.0].iter().chain(&busts).map(|steps| step.mean_points(*steps)).collect_vec();
    let of_start = move |start: &State| Ok(counts[start.standings.of_the_mover().busts]);
    let known = Mutex::new((solver, FxHashMap::default()));
    let of_throw = move |state: &State| {
        let (at, count) =
            (turn.table.offer_of(state, &context)?, state.standings.of_the_mover().busts);
        let (solver, by_total) = &mut *lock(&known);
        let worths = match by_total.entry((at.total, count)) {
            Known::Occupied(worths) => worths.into_mut(),
            Known::Vacant(new) => {
                let worths = solver.borrow_dependent().worths_of_throwing(at.total, busts[count]);
                new.insert(worths.map_err(blame_step(state.rulebook.rules, step))?)
            }
        };
        Ok(step.mean_points(worths[at.position]))
    };
    Ok((EndValues::new(Objective::Points, Arc::new(of_start)), in_every_turn(Arc::new(of_throw))))
}

pub(super) fn lattice(turn: Arc<ScoredTurn>) -> TurnSolve {
    Box::new(move |ends, state| {
        let worths: Vec<f64> =
            turn.scores.iter().map(|score| ends.of_score(state, *score)).try_collect()?;
        Ok(rerolling(&turn.model, |scoring, roll| worths[turn.places[scoring][roll] as usize]))
    })
}

pub(super) fn layered(card: Arc<CardGraph>, context: Context) -> TurnSolve {
    if let CardTurns::General(turns) = &card.turns {
        return on_any_graph(turns.graphs.clone(), None, context);
    }
    Box::new(move |ends, state| {
        let CardTurns::Lattice(rolls) = &card.turns else {
            return Err(Error::input("the turn of this card is no lattice"));
        };
        let (filled, mut worths) =
            (state.standings.card_of_the_mover().filled, vec![BARRED; card.entries.len()]);
        for place in card.made(Filling { filled, ..Filling::EMPTY }) {
            worths[place] = ends.of_ending(state, TurnEnd::Fill(card.entries[place]))?;
        }
        Ok(rerolling(&rolls.turn, |scoring, roll| {
            let entries = rolls.entries_for(filled, scoring, roll);
            entries.map(|entry| worths[entry as usize]).fold(BARRED, f64::max)
        }))
    })
}

/// `stop` is the worth of stopping, by scoring and roll.
fn rerolling(turn: &Arc<HoldGraph>, stop: impl Fn(usize, usize) -> f64) -> (Valuation, usize) {
    let mut pass = TurnPass::new(turn);
    for (scoring, stops) in pass.stops.iter_mut().enumerate() {
        stops.iter_mut().enumerate().for_each(|(roll, worth)| worth.0[0] = stop(scoring, roll));
    }
    pass.solve();
    let bytes = pass.bytes();
    let of_throw = move |state: &State| {
        let held = pass.model.set_of(&state.turn);
        let held = held.ok_or_else(|| Error::input("the dice cannot show that"))?;
        Ok(pass.worth_of_throwing(0, state.turn.rerolls, held))
    };
    (Arc::new(of_throw), bytes)
}

pub(super) fn no_choice(throw: Arc<OneThrow>, context: Context) -> TurnSolve {
    Box::new(move |ends, state| {
        let odds = throw.odds(state.rulebook.rules, &context)?;
        let worth = |(score, chance): &(i64, f64)| Ok(chance * ends.of_score(state, Some(*score))?);
        let mean = odds.scores.iter().map(worth).sum::<Result<f64>>()?;
        Ok((Arc::new(move |_| Ok(mean)), 0))
    })
}
