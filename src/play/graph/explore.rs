//! A turn as a plain graph, found by taking every step that a state can take.
//!
//! It assumes nothing of the rules, but that the standings bear on a turn in two ways only: which
//! totals may be banked, and what follows the last roll. So one graph serves all standings.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::{Context, Error, Result, limits};
use crate::play::state::{Action, Decision, Freedom, Mover, Phase, State, Steps, TurnState};

/// Its edges go by the numbers of other vertices.
pub(crate) enum Vertex {
    Throw(Vec<(usize, f64)>),
    Choice(Vec<usize>),
    /// The standings say which of these are allowed.
    Kept {
        total: Steps,
        freedom: Freedom,
        bank: usize,
        throw: Option<usize>,
        bust: usize,
    },
    /// By its place among the graph's `ends`.
    End(usize),
}

#[derive(Default)]
pub(crate) struct StateGraph {
    pub vertices: Vec<Vertex>,
    /// The turns that have ended, or that have only a box left to pick.
    pub ends: Vec<TurnState>,
    /// The vertices at which a turn can start: afresh, and with each offer.
    pub starts: Vec<usize>,
    /// The highest total that a step has led to. One past the cut was counted as that.
    pub highest: Steps,
    cut: Steps,
    numbers: FxHashMap<TurnState, usize>,
    /// Throws that offer the same choices are one vertex.
    classes: FxHashMap<Vec<usize>, usize>,
    unexplored: Vec<(usize, TurnState)>,
}

impl Vertex {
    pub fn successors(&self) -> Vec<usize> {
        match self {
            Self::Throw(outcomes) => outcomes.iter().map(|(next, _)| *next).collect(),
            Self::Choice(options) => options.clone(),
            Self::Kept { bank, throw, bust, .. } => {
                [*bank, *bust].into_iter().chain(*throw).collect()
            }
            Self::End(_) => Vec::new(),
        }
    }
}

impl StateGraph {
    /// The rest of the turn that a state is in, and every turn that can follow it.
    pub fn explore(root: &State, cut: Steps, context: &Context) -> Result<Self> {
        let mut graph = Self { cut, ..Self::default() };
        graph.starts = vec![graph.number(root.with_turn(root.rulebook.fresh_turn()))];
        graph.number(root.clone());
        while let Some((number, turn)) = graph.unexplored.pop() {
            context.check()?;
            limits::TURN_STATES
                .check(graph.vertices.len())
                .map_err(|_| limits::TURN_STATES.passed())?;
            graph.vertices[number] = graph.vertex(&root.with_turn(turn))?;
        }
        Ok(graph)
    }

    /// The vertex of a state, if the graph has one.
    pub fn find(&self, state: &State) -> Option<usize> {
        self.numbers.get(&self.key(state.clone())).copied()
    }

    fn key(&self, State { rulebook, mut turn, .. }: State) -> TurnState {
        turn.sort_dice(&rulebook.hands);
        turn.total = turn.total.min(self.cut);
        turn
    }

    fn number(&mut self, state: State) -> usize {
        self.highest = self.highest.max(state.turn.total);
        *self.numbers.entry(self.key(state)).or_insert_with_key(|turn| {
            self.unexplored.push((self.vertices.len(), turn.clone()));
            self.vertices.push(Vertex::Choice(Vec::new()));
            self.vertices.len() - 1
        })
    }

    fn vertex(&mut self, state: &State) -> Result<Vertex> {
        Ok(match state.turn.phase {
            Phase::Throw => {
                let mut chances = FxHashMap::default();
                for (dice, chance) in state.outcomes() {
                    *chances.entry(self.class(state.land(dice)?)?).or_insert(0.0) += chance;
                }
                Vertex::Throw(chances.into_iter().sorted_by_key(|(next, _)| *next).collect())
            }
            Phase::Offered | Phase::Landed => Vertex::Choice(self.options(state)?),
            Phase::Kept(freedom) => {
                let mut after =
                    |action| Ok::<_, Error>(self.number(state.apply(&Decision::Then(action))?));
                let throw =
                    (freedom != Freedom::MustStop).then(|| after(Action::Throw)).transpose()?;
                let (bank, bust) = (after(Action::Bank)?, after(Action::Bust)?);
                Vertex::Kept { total: state.turn.total, freedom, bank, throw, bust }
            }
            Phase::Stopped | Phase::Ended(_) => {
                let offer = state.offer().map(|offer| self.number(state.with_turn(offer)));
                self.starts.extend(offer);
                self.ends.push(state.turn.clone());
                Vertex::End(self.ends.len() - 1)
            }
        })
    }

    fn options(&mut self, state: &State) -> Result<Vec<usize>> {
        let next = |decision| Ok(self.number(state.apply(&decision)?));
        let options: Vec<_> = state.decisions()?.into_iter().map(next).collect::<Result<_>>()?;
        Ok(options.into_iter().sorted_unstable().dedup().collect())
    }

    fn class(&mut self, landed: State) -> Result<usize> {
        if landed.mover() != Mover::Player {
            return Ok(self.number(landed));
        }
        let options = self.options(&landed)?;
        Ok(*self.classes.entry(options).or_insert_with_key(|options| {
            self.vertices.push(Vertex::Choice(options.clone()));
            self.vertices.len() - 1
        }))
    }
}
