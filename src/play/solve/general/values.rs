//! The worth of the states of one turn, for any objective.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::game::GeneralGame;
use super::links::TurnAhead;
use super::pass::weigh;
use super::turn::{ForPoints, target_chances};
use crate::base::{Context, Error, Result};
use crate::play::graph::{Leeway, StateGraph, TurnGraphs};
use crate::play::solve::objective::Objective;
use crate::play::solve::values::{EndValues, Valuation, Values};
use crate::play::state::{Mover, State, TurnState};

/// The cut may move the chance of a target by so much.
const CUT_TOLERANCE: f64 = 1e-12;

/// It knows the throws that `state` leads to before any other.
pub(in crate::play::solve) fn in_general<'a>(
    graphs: &TurnGraphs,
    objective: Objective,
    state: &State<'a>,
    context: &Context,
) -> Result<Values<'a>> {
    let (rulebook, ways) = (state.rulebook, state.ways_on()?);
    let lasts = ways.iter().map(|way| way.last().map_or(state, |(_, last)| last)).collect_vec();
    let throws =
        lasts.iter().filter(|last| last.mover() == Mover::Chance).map(|last| last.turn.clone());
    // What a count of busts is worth depends on a whole turn.
    let fresh = rulebook.fresh_turn(state.standings.counters_of_the_mover());
    let roots = [fresh].into_iter().chain(throws).unique().collect_vec();
    let leeway = |graph: &StateGraph| Leeway::of(graph, &state.aim());
    let of_roots = |graph: &StateGraph, values: &[f64]| {
        graph.roots.iter().map(|root| values[*root as usize]).collect_vec()
    };
    let (worths, of_start): (Vec<f64>, Valuation) = match objective {
        Objective::Points => {
            let judge = |graph: &StateGraph| {
                let play = ForPoints::solve(graph, leeway(graph), rulebook)?;
                let (_, error) = play.error(graph)?;
                Ok((play, error))
            };
            let ((graph, play), step) =
                (graphs.explore((rulebook, &roots), judge, context)?, rulebook.step());
            let worths = of_roots(&graph, &play.values[state.standings.of_the_mover().busts]);
            // A count of busts is worth what the bust is that leads to it.
            let of_start = move |start: &State| {
                let before = start.standings.of_the_mover().busts.checked_sub(1);
                Ok(before.map_or(0.0, |before| step.mean_points(play.bust_worths[before])))
            };
            (worths.into_iter().map(|steps| step.mean_points(steps)).collect(), Rc::new(of_start))
        }
        Objective::Target(target) if rulebook.boxes.is_none() => {
            let judge = |graph: &StateGraph| {
                let chances = target_chances(
                    (graph, &leeway(graph)),
                    &[rulebook.step().steps(target)],
                    &mut Vec::new(),
                )?;
                let gap =
                    chances.iter().map(|bounds| bounds[0][1] - bounds[0][0]).fold(0.0, f64::max);
                Ok((chances.iter().map(|bounds| bounds[0][0]).collect(), gap / CUT_TOLERANCE))
            };
            (graphs.explore((rulebook, &roots), judge, context)?.1, Rc::new(|_| Ok(0.0)))
        }
        _ => {
            let (graph, _) = graphs.for_any_play(rulebook, &roots, context)?;
            let ends = (0..graph.open_ends)
                .map(|end| state.with_turn(graph.position(end).clone()))
                .collect_vec();
            let ends_values =
                later_turns(graphs, objective, ends.iter().chain(lasts), (state, context))?;
            let of_end = |end: &State| {
                Values::of_parts(ends_values.clone(), Rc::new(|_| Ok(0.0))).value(end)
            };
            let (worths, mut values): (Vec<f64>, _) =
                (ends.iter().map(of_end).try_collect()?, Vec::new());
            let worth = |vertex: usize| {
                worths.get(vertex).copied().unwrap_or(f64::from(vertex < graph.ends))
            };
            weigh(&graph, &[&leeway(&graph)], worth, &mut values)?;
            (of_roots(&graph, &values), ends_values.of_start)
        }
    };
    let worths: FxHashMap<TurnState, f64> = roots.into_iter().zip(worths).collect();
    let of_throw = move |state: &State| {
        worths
            .get(&state.turn)
            .copied()
            .ok_or_else(|| Error::input("this turn does not come to that throw"))
    };
    Ok(Values::of_parts(EndValues { objective, of_start }, Rc::new(of_throw)))
}

/// Solves all that follows the turn of `state`, if that ends in any of some ways.
fn later_turns<'a, 's>(
    graphs: &TurnGraphs,
    objective: Objective,
    ends: impl Iterator<Item = &'s State<'s>>,
    (state, context): (&State<'a>, &Context),
) -> Result<EndValues<'a>> {
    // With this turn's own start first, every question about it is the same solve.
    let mut roots = vec![TurnAhead { standings: state.standings.clone(), offer: None }];
    for end in ends.filter(|end| end.mover() != Mover::Chance) {
        for way in end.ways_on()? {
            let mut standings = end.standings.clone();
            let worth = objective.worth(
                end.rulebook,
                &way.last().map_or(end, |(_, last)| last).turn,
                &mut standings,
            )?;
            roots.extend(
                worth.goes_on.then_some(TurnAhead { standings, offer: worth.offer.map(Box::new) }),
            );
        }
    }
    let game = GeneralGame::solve(
        &[(state.rulebook, graphs)].into_iter().collect(),
        objective,
        roots,
        context,
    )?;
    if objective == Objective::Win {
        game.check_ends(state.rulebook, context)?;
    }
    let of_start =
        move |start: &State| Ok(game.value(game.find(TurnAhead::of(start), start.rulebook)?));
    Ok(EndValues { objective, of_start: Rc::new(of_start) })
}
