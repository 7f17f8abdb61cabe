//! The worth of each throw of one turn, for any objective.
//!
//! A throw from past a graph's cut is counted once as a loss and once as a large gain. Where the two
//! counts differ, or the graph lacks a throw, another graph is explored from that throw.

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::game::GeneralGame;
use super::links::TurnAhead;
use super::pass::weigh;
use super::turn::ForPoints;
use crate::base::{Context, Error, Result, lock};
use crate::play::graph::{Graph, Leeway, Shape, StateGraph, TurnGraphs};
use crate::play::solve::objective::Objective;
use crate::play::solve::values::{EndValues, TurnSolve};
use crate::play::state::{Mover, Standings, State, Steps, TurnEnd, TurnState};

/// A new graph is explored until the two counts differ by no more than this, or this share.
const CUT_TOLERANCE: f64 = 1e-12;
/// A graph serves for any throw at which they differ by no more than this.
const TRUSTED: f64 = 1e-9;

/// A graph, with the least and the most that each vertex is worth.
struct Weighed(Arc<StateGraph>, Vec<[f64; 2]>);

/// With no `graph`, the rules are explored anew as if they had no special shape.
pub(in crate::play::solve) fn in_general(
    graph: Option<&Graph>,
    objective: Objective,
    state: &State,
    context: &Context,
) -> Result<(EndValues, TurnSolve)> {
    let graphs = match graph.map(|graph| &graph.shape) {
        Some(Shape::General(graphs)) => graphs.clone(),
        _ => Arc::default(),
    };
    let rulebook = state.rulebook;
    let is_the_start = || {
        let start = State::new(rulebook, rulebook.start(2));
        (&start.standings, &start.turn) == (&state.standings, &state.turn)
    };
    let (ends, first) = match graph.filter(|_| objective == Objective::Win && is_the_start()) {
        Some(graph) => (EndValues::of_a_race(graph, context)?.0, None),
        None => {
            let (ends, first) = from_a_state(&graphs, objective, state, context)?;
            (ends, Some((state.standings.clone(), Arc::new(first))))
        }
    };
    let context = context.lasting();
    let ends = match objective {
        Objective::Win => with_any_start(ends, graphs.clone(), context.clone()),
        _ => ends,
    };
    Ok((ends, on_any_graph(graphs, first, context)))
}

/// `first` is a graph that was explored for the turn of some standings.
pub(in crate::play::solve) fn on_any_graph(
    graphs: Arc<TurnGraphs>,
    first: Option<(Standings, Arc<StateGraph>)>,
    context: Context,
) -> TurnSolve {
    Box::new(move |ends, state| {
        let objective = ends.objective;
        let graph = match &first {
            Some((standings, graph)) if *standings == state.standings => graph.clone(),
            Some((_, graph)) if objective == Objective::Points => graph.clone(),
            _ => graphs.of_a_start(state.rulebook, &fresh(state), &context)?,
        };
        let bounds = bounds(&graph, ends, state)?;
        let bytes = size_of_val(&bounds[..]);
        let (known, ends) = (Mutex::new(vec![Weighed(graph, bounds)]), ends.clone());
        let (graphs, context) = (graphs.clone(), context.clone());
        // No lock is held during a solve, whose threads may take up other questions meanwhile.
        let of_throw = move |state: &State| {
            let trusted = lock(&known).iter().find_map(|Weighed(graph, bounds)| {
                let bounds = bounds[graph.find(state)? as usize];
                (gap(bounds) <= TRUSTED).then_some(bounds[0])
            });
            if let Some(worth) = trusted {
                return Ok(worth);
            }
            // A player who has got this far may well go further.
            let total = state.turn.total + Steps(state.turn.total.0 / 4);
            let further =
                (objective == Objective::Points).then(|| TurnState { total, ..state.turn.clone() });
            let roots = [state.turn.clone()].into_iter().chain(further).collect_vec();
            let (graph, bounds) = explore(&graphs, &roots, (&ends, state), &context)?;
            let worth = bounds[graph.roots[0] as usize][0];
            lock(&known).push(Weighed(graph.into(), bounds));
            Ok(worth)
        };
        Ok((Arc::new(of_throw), bytes))
    })
}

/// A turn that goes past the cut may lead to standings that the solve left out. What follows those is
/// solved when it is first asked about.
fn with_any_start(mut ends: EndValues, graphs: Arc<TurnGraphs>, context: Context) -> EndValues {
    let (objective, solved) = (ends.objective, ends.of_start.clone());
    let others = Mutex::new(Vec::<GeneralGame>::new());
    ends.of_start = Arc::new(move |start: &State| {
        let value_in = |game: &GeneralGame| {
            game.find(TurnAhead::of(start), start.rulebook).map(|turn| game.value(turn))
        };
        let in_others = || lock(&others).iter().find_map(|game| value_in(game).ok());
        if let Some(value) = solved(start).ok().or_else(in_others) {
            return Ok(value);
        }
        let seats = [(start.rulebook, &*graphs)].into_iter().collect();
        let game = GeneralGame::solve(&seats, objective, [TurnAhead::of(start)], &context)?;
        let value = value_in(&game);
        lock(&others).push(game);
        value
    });
    ends
}

fn fresh(state: &State) -> TurnState {
    state.rulebook.fresh_turn(state.standings.counters_of_the_mover())
}

/// Solves what follows the turn of a state, and gives a graph of all the throws that it leads to.
fn from_a_state(
    graphs: &TurnGraphs,
    objective: Objective,
    state: &State,
    context: &Context,
) -> Result<(EndValues, StateGraph)> {
    let (rulebook, ways) = (state.rulebook, state.ways_on()?);
    let lasts = ways.iter().map(|way| way.last().map_or(state, |(_, last)| last)).collect_vec();
    let throws =
        lasts.iter().filter(|last| last.mover() == Mover::Chance).map(|last| last.turn.clone());
    // What a count of busts is worth depends on a whole turn.
    let roots = [fresh(state)].into_iter().chain(throws).unique().collect_vec();
    match objective {
        Objective::Points if rulebook.boxes.is_none() => {
            let judge = |graph: &StateGraph| {
                let play = ForPoints::solve(graph, Leeway::of(graph, &state.aim()), rulebook)?;
                let (_, error) = play.error(graph)?;
                Ok((play.bust_worths, error))
            };
            let (graph, bust_worths) = graphs.explore((rulebook, &roots), judge, context)?;
            // A count of busts is worth what the bust is that leads to it.
            let of_start = move |start: &State| {
                let before = start.standings.of_the_mover().busts.checked_sub(1);
                let steps = before.map_or(0.0, |before| bust_worths[before]);
                Ok(start.rulebook.step().mean_points(steps))
            };
            Ok((EndValues::new(objective, Arc::new(of_start)), graph))
        }
        Objective::Points | Objective::Target(_) | Objective::Fit => {
            let ends = EndValues::of_one_turn(objective);
            explore(graphs, &roots, (&ends, state), context).map(|(graph, _)| (ends, graph))
        }
        _ => {
            let (graph, _) = graphs.for_any_play(rulebook, &roots, context)?;
            let ends = (0..graph.open_ends).map(|end| state.with_turn(graph.turn(end)));
            let ends = ends.collect_vec();
            let later = later_turns(graphs, objective, ends.iter().chain(lasts), (state, context));
            Ok((later?, graph))
        }
    }
}

fn gap([least, most]: [f64; 2]) -> f64 {
    (most - least) / least.abs().max(1.0)
}

fn explore(
    graphs: &TurnGraphs,
    roots: &[TurnState],
    (ends, state): (&EndValues, &State),
    context: &Context,
) -> Result<(StateGraph, Vec<[f64; 2]>)> {
    let judge = |graph: &StateGraph| {
        let bounds = bounds(graph, ends, state)?;
        let widest = graph.roots.iter().map(|root| gap(bounds[*root as usize])).fold(0.0, f64::max);
        Ok((bounds, widest / CUT_TOLERANCE))
    };
    graphs.explore((state.rulebook, roots), judge, context)
}

/// The least and the most that each vertex is worth, in the turn that a state is in.
fn bounds(graph: &StateGraph, ends: &EndValues, state: &State) -> Result<Vec<[f64; 2]>> {
    let no_throw = |_: &State| Err(Error::input("a turn that has ended throws no dice"));
    let of_end = |end: usize| ends.best(&state.with_turn(graph.turn(end)), &no_throw);
    let worths: Vec<f64> = (0..graph.open_ends).map(of_end).try_collect()?;
    let beyond = if ends.objective.is_a_chance() || graph.beyond.is_empty() {
        [0.0, 1.0]
    } else {
        let highest = state.rulebook.step().points(graph.highest()).max(1) as f64;
        [ends.of_ending(state, TurnEnd::Bust)?, 2.0 * highest]
    };
    let worth = |vertex: usize| match worths.get(vertex) {
        Some(worth) => [*worth; 2],
        None if vertex < graph.ends => [1.0; 2],
        None => beyond,
    };
    let mut bounds = Vec::new();
    weigh(graph, &[&Leeway::of(graph, &state.aim())], worth, &mut bounds).map(|()| bounds)
}

/// Solves all that follows the turn of `state`, if that ends in any of some ways.
fn later_turns<'s>(
    graphs: &TurnGraphs,
    objective: Objective,
    ends: impl Iterator<Item = &'s State<'s>>,
    (state, context): (&State, &Context),
) -> Result<EndValues> {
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
    Ok(EndValues::new(objective, Arc::new(of_start)))
}
