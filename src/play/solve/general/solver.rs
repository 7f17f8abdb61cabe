//! The general solver works on two levels: the vertices of a turn, and the standings between turns.
//!
//! ```text
//! V(throw)  = Σ P(outcome) × V(outcome)
//! V(choice) = max V(option)
//! V(end)    = max over the ways to end there of offset + factor × V(start of the next turn)
//! ```
//!
//! A turn need have no highest total, so totals past a cut count as the cut. The cut is at least
//! doubled, and raised by the most that one throw can add, until no total passes it or until that
//! moves neither a fresh turn nor an option of the state by more than [`CUT_TOLERANCE`].

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::components::{Components, movement, repeat};
use crate::base::{Context, Error, Result};
use crate::play::graph::{StateGraph, Vertex};
use crate::play::solve::objective::{EndWorth, Objective};
use crate::play::solve::values::Values;
use crate::play::state::{Action, Decision, Rulebook, Standing, Standings, State, Steps, TurnEnd};

/// For a figure above 1, it is a share of its size.
const CUT_TOLERANCE: f64 = 1e-11;

/// The worth of an end as `offset + factor × V`, where V is that of a start of some standings.
struct Link {
    offset: f64,
    next: Option<(f64, usize, usize)>,
}

struct GeneralSolver {
    turn: StateGraph,
    order: Components,
    numbers: FxHashMap<Standings, usize>,
    /// By the number of the standings, and then by end.
    links: Vec<(Standings, Vec<Vec<Link>>)>,
    /// By the number of the standings, and then by start.
    starts: Vec<Vec<f64>>,
}

/// The values of the turn that a state is in.
pub(crate) fn solve_in_general<'a>(
    objective: Objective,
    state: &State,
    context: &Context,
) -> Result<Values<'a>> {
    let (aim, ways) = (state.aim(), state.ways_on()?);
    let total =
        ways.iter().flatten().map(|(_, next)| next.turn.total).fold(state.turn.total, Steps::max);
    let wanted = match objective {
        Objective::Target(target) => state.rulebook.step().steps(target),
        Objective::Win => aim.enough.max(state.rulebook.banks.highest_total()),
        Objective::Points | Objective::FinalScore => Steps::ONE,
    };
    let (mut cut, mut before) = (wanted.max(aim.least).max(total + Steps::ONE), Vec::new());
    let afresh = State::new(state.rulebook, state.standings.clone());
    loop {
        let solver = GeneralSolver::solve(objective, state, cut, context)?;
        let highest = solver.turn.highest;
        let values = solver.into_values(objective, state)?;
        let value =
            |way: &Vec<(Decision, State)>| values.value(way.last().map_or(state, |(_, last)| last));
        let now: Vec<f64> = ways.iter().map(value).try_collect()?;
        let moves = before.iter_mut().zip(&now).map(|(old, new)| movement(old, *new));
        if highest <= cut || moves.reduce(f64::max).is_some_and(|moved| moved <= CUT_TOLERANCE) {
            return Ok(values);
        }
        (cut, before) = (highest.max(cut + cut), now);
    }
}

impl GeneralSolver {
    fn solve(objective: Objective, root: &State, cut: Steps, context: &Context) -> Result<Self> {
        let turn = StateGraph::explore(root, cut, context)?;
        let order = Components::new(turn.vertices.iter().map(Vertex::successors));
        let (numbers, links, starts) = Default::default();
        let mut solver = Self { turn, order, numbers, links, starts };
        solver.link_standings(objective, root, context)?;
        solver.starts = vec![vec![0.0; solver.turn.starts.len()]; solver.links.len()];
        match objective {
            Objective::Points => solver.solve_in_the_long_run(root.rulebook, context)?,
            _ => solver.solve_to_the_end(root.rulebook, context)?,
        }
        Ok(solver)
    }

    /// Numbers all the standings that play can come to, and finds what each end of a turn leads to.
    fn link_standings(
        &mut self,
        objective: Objective,
        root: &State,
        context: &Context,
    ) -> Result<()> {
        /// A step here takes about as long as so many keeps in a kernel, over all its sweeps.
        const WORK_OF_AN_EDGE: f64 = 2_000.0;
        let edges: usize = self.turn.vertices.iter().map(|vertex| vertex.successors().len()).sum();
        let start_of: FxHashMap<_, _> = self.turn.starts.iter().copied().zip(0..).collect();
        let mut all = vec![root.standings.clone()];
        self.numbers.insert(root.standings.clone(), 0);
        while let Some(standings) = all.get(self.links.len()).cloned() {
            context.check()?;
            let bytes =
                all.len() * self.turn.ends.len() * (size_of::<Vec<Link>>() + size_of::<Link>());
            context
                .limits
                .check_game(bytes as f64, all.len() as f64 * edges as f64 * WORK_OF_AN_EDGE)?;
            let mut link = |ended: &State, end: TurnEnd| {
                let EndWorth { offset, next } = objective.worth(ended, end);
                let next = next.map(|(factor, next)| {
                    let start = self.turn.find(&next).map_or(0, |vertex| start_of[&vertex]);
                    let number =
                        self.numbers.entry(next.standings).or_insert_with_key(|standings| {
                            all.push(standings.clone());
                            all.len() - 1
                        });
                    (factor, *number, start)
                });
                Link { offset, next }
            };
            let (state, mut by_end) = (State::new(root.rulebook, standings), Vec::new());
            for turn in &self.turn.ends {
                let last = state.with_turn(turn.clone());
                let ways = last.ways_on()?;
                let ended = ways.iter().map(|way| way.last().map_or(&last, |(_, ended)| ended));
                by_end.push(ended.filter_map(|ended| Some(link(ended, ended.end()?))).collect());
            }
            self.links.push((state.standings, by_end));
        }
        Ok(())
    }

    fn solve_to_the_end(&mut self, rulebook: &Rulebook, context: &Context) -> Result<()> {
        let successors = |(_, ends): &(Standings, Vec<Vec<Link>>)| {
            ends.iter().flatten().filter_map(|link| Some(link.next?.1)).unique().collect()
        };
        Components::new(self.links.iter().map(successors)).settle(|number| {
            context.check()?;
            let values = self.play(rulebook, number)?;
            let starts = self.starts[number].iter_mut().zip(&self.turn.starts);
            Ok(starts.map(|(old, vertex)| movement(old, values[*vertex])).fold(0.0, f64::max))
        })
    }

    /// Turns never end, so each is counted by how far it beats one with no bust behind it. That is
    /// relative value iteration. Going only part of the way keeps it from circling.
    fn solve_in_the_long_run(&mut self, rulebook: &Rulebook, context: &Context) -> Result<()> {
        const DAMPING: f64 = 0.1;
        let is_plain =
            |(standings, _): &(Standings, _)| standings.of_the_mover() == Standing::default();
        let plain = self.links.iter().position(is_plain).unwrap_or(0);
        repeat(|| {
            context.check()?;
            let turn = |number| Ok(self.play(rulebook, number)?[self.turn.starts[0]]);
            let turns: Vec<f64> = (0..self.links.len()).map(turn).collect::<Result<_>>()?;
            let moves = self.starts.iter_mut().zip(&turns).map(|(starts, turn)| {
                let new = (1.0 - DAMPING) * (turn - turns[plain]) + DAMPING * starts[0];
                (std::mem::replace(&mut starts[0], new) - new).abs()
            });
            Ok(moves.fold(0.0, f64::max) / turns[plain].abs().max(1.0))
        })
    }

    /// The worth of each vertex of a turn that is played from some standings.
    fn play(&self, rulebook: &Rulebook, number: usize) -> Result<Vec<f64>> {
        let (standings, links) = &self.links[number];
        let aim = rulebook.banks.aim(standings.of_the_mover(), standings.leader());
        let worth = |link: &Link| {
            link.offset
                + link.next.map_or(0.0, |(factor, next, start)| factor * self.starts[next][start])
        };
        let ends =
            links.iter().map(|ways| ways.iter().map(worth).fold(f64::MIN, f64::max)).collect_vec();
        // From below, a cycle that is never left is worth no more than the worst end.
        let mut values =
            vec![ends.iter().copied().fold(f64::MAX, f64::min); self.turn.vertices.len()];
        self.order.settle(|vertex| {
            let new = match &self.turn.vertices[vertex] {
                Vertex::Throw(outcomes) => {
                    outcomes.iter().map(|(next, chance)| chance * values[*next]).sum()
                }
                Vertex::Choice(options) => {
                    options.iter().map(|next| values[*next]).fold(f64::MIN, f64::max)
                }
                Vertex::Kept { total, freedom, bank, throw, bust } => {
                    let after = |action: &Action| match action {
                        Action::Bank => values[*bank],
                        Action::Throw => values[throw.unwrap_or(*bust)],
                        _ => values[*bust],
                    };
                    aim.actions(*freedom, *total).iter().map(after).fold(f64::MIN, f64::max)
                }
                Vertex::End(end) => ends[*end],
            };
            Ok(movement(&mut values[vertex], new))
        })?;
        Ok(values)
    }

    fn into_values<'a>(self, objective: Objective, root: &State) -> Result<Values<'a>> {
        let unexplored = || Error::input("no game comes to that state");
        let (turn, solver) = (self.play(root.rulebook, 0)?, Rc::new(self));
        let of_start = solver.clone();
        let of_start = move |start: &State| {
            let vertex = of_start.turn.find(start);
            let place = of_start.turn.starts.iter().position(|start| Some(*start) == vertex);
            // A total past the cut can lead to standings that were not explored.
            let found = of_start.numbers.get(&start.standings).zip(place);
            found.map(|(number, place)| of_start.starts[*number][place]).ok_or_else(unexplored)
        };
        let of_throw = move |state: &State| {
            solver.turn.find(state).map(|vertex| turn[vertex]).ok_or_else(unexplored)
        };
        Ok(Values::of_parts(objective, Rc::new(of_start), Rc::new(of_throw)))
    }
}
