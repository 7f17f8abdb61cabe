//! A turn as numbered vertices. Each comes after all that it leads to, unless those lead back to it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use itertools::Either;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::base::{Error, ErrorKind, Result};
use crate::play::state::{Action, Aim, Freedom, State, Steps, TurnEnd, TurnState};

/// A cycle is swept until no figure moves by more than this, or by this share of its size.
const TOLERANCE: f64 = 1e-15;
const MOST_SWEEPS: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum VertexKind {
    /// The turn has ended, or has only a box left to pick.
    End,
    /// A throw from a total past the cut.
    Beyond,
    /// It `lands` if that ends a throw, and is not a draw or the first of several dice.
    Chance { odds: u32, lands: bool },
    /// Its options come in the order that breaks ties.
    Choice { is_of_keeps: bool },
    /// Its edges are a bank, a throw and a bust.
    Kept { gate: u32 },
}

#[derive(Clone, Hash)]
pub(crate) struct Vertex {
    pub kind: VertexKind,
    pub(super) edges: Range<u32>,
}

/// All that it depends on whether a player may bank or throw, or will do so by habit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Gate {
    pub freedom: Freedom,
    pub total: Steps,
    /// After hot dice it is 0.
    pub left: usize,
}

/// What a player may choose among, by the standings or by habit.
#[derive(Clone)]
pub(crate) struct Leeway {
    /// By gate.
    pub actions: Vec<&'static [Action]>,
    /// Of keeps, only the one of most points.
    pub keeps_most: bool,
    /// The player banks from this total if free to, and nobody asks what would follow otherwise.
    pub stops_at: Steps,
}

#[derive(Clone)]
pub(crate) struct StateGraph {
    pub vertices: Vec<Vertex>,
    pub(super) edges: Vec<u32>,
    pub odds: Vec<Vec<f64>>,
    pub gates: Vec<Gate>,
    /// The vertices of each component that has a cycle. None can be stayed in for sure.
    pub cycles: Vec<Range<usize>>,
    /// Those from which it was explored.
    pub roots: Vec<u32>,
    /// The first so many vertices are ends. Those after the open ones win however the game stands.
    pub ends: usize,
    pub open_ends: usize,
    /// The vertices that come next, and are throws from past the cut.
    pub beyond: Range<usize>,
    pub cut: Steps,
    pub(super) turns: Vec<Arc<TurnState>>,
    /// For each vertex, its place among those and its total.
    pub(super) places: Vec<(u32, Steps)>,
    /// The places of the triggers that fire somewhere in it.
    pub fired: Vec<usize>,
    /// Whether it is for players who never throw on with a total that wins.
    pub stops_at_a_win: bool,
    pub(super) best_banks: OnceLock<Vec<Steps>>,
    pub(super) passed_up: OnceLock<Vec<Steps>>,
    /// The vertex of each throw and end, by its position and then its total.
    pub(super) by_state: OnceLock<FxHashMap<Arc<TurnState>, FxHashMap<Steps, u32>>>,
}

impl Leeway {
    pub fn of(graph: &StateGraph, aim: &Aim) -> Self {
        let actions =
            graph.gates.iter().map(|gate| aim.actions(gate.freedom, gate.total)).collect();
        Self { actions, keeps_most: false, stops_at: Steps::MAX }
    }

    /// The same for a player who never throws on by choice from this total or more.
    pub fn stopping_at(mut self, graph: &StateGraph, total: Steps) -> Self {
        for (actions, gate) in self.actions.iter_mut().zip(&graph.gates) {
            if gate.total >= total && gate.freedom == Freedom::Free {
                // A total that may not be banked must be thrown on from, however high it is.
                if actions[0] == Action::Throw {
                    return self;
                }
                *actions = &actions[..1];
            }
        }
        Self { stops_at: total, ..self }
    }

    /// A player who has the choice banks or throws as `banks` says, where it says either.
    pub fn banking(mut self, graph: &StateGraph, banks: impl Fn(&Gate) -> Option<bool>) -> Self {
        for (actions, gate) in
            self.actions.iter_mut().zip(&graph.gates).filter(|(actions, _)| actions.len() > 1)
        {
            if let Some(banks) = banks(gate) {
                *actions = if banks { &[Action::Bank] } else { &[Action::Throw] };
            }
        }
        self
    }
}

impl StateGraph {
    #[inline(always)]
    pub fn successors(&self, vertex: usize) -> &[u32] {
        let edges = &self.vertices[vertex].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The state of a vertex, but for its total. Of throws that offer the same choices, it is the first.
    pub fn position(&self, vertex: usize) -> &TurnState {
        &self.turns[self.places[vertex].0 as usize]
    }

    /// The same with its total, which counts where a box is still to be picked.
    pub fn turn(&self, vertex: usize) -> TurnState {
        TurnState { total: self.total(vertex), ..self.position(vertex).clone() }
    }

    /// The vertex of a state in which dice are about to be thrown, or the turn has ended.
    pub fn find(&self, state: &State) -> Option<u32> {
        let by_state = self.by_state.get_or_init(|| {
            let mut by_state = FxHashMap::<_, FxHashMap<_, _>>::default();
            for ((position, total), vertex) in self.places.iter().zip(0..) {
                let turn = &self.turns[*position as usize];
                if turn.is_before_a_throw() || turn.has_ended() {
                    by_state.entry(turn.clone()).or_default().insert(*total, vertex);
                }
            }
            by_state
        });
        let mut position = TurnState { total: Steps::ZERO, ..state.turn.clone() };
        position.sort_dice(&state.rulebook.hands);
        by_state.get(&position)?.get(&state.turn.total).copied()
    }

    pub fn shared_position(&self, vertex: usize) -> Arc<TurnState> {
        self.turns[self.places[vertex].0 as usize].clone()
    }

    /// It is the same for vertices that differ only in their totals.
    pub fn position_number(&self, vertex: usize) -> u32 {
        self.places[vertex].0
    }

    pub fn total(&self, vertex: usize) -> Steps {
        self.places[vertex].1
    }

    /// A throw from past the cut counts as a bust.
    pub fn end(&self, vertex: usize) -> TurnEnd {
        self.position(vertex).end()
    }

    /// Each end that is a bank, with its total.
    pub fn banks(&self) -> impl Iterator<Item = (usize, Steps)> {
        let bank =
            |end| if let TurnEnd::Bank(total) = self.end(end) { Some((end, total)) } else { None };
        (0..self.ends).filter_map(bank)
    }

    /// The greatest common divisor of all banks, or 1 if there is none.
    pub fn grain(&self) -> Steps {
        Steps(self.banks().fold(0, |grain, (_, total)| total.0.max(-i64::MAX).gcd(&grain)).max(1))
    }

    /// The highest total of any bank, or of any throw past the cut.
    pub fn highest(&self) -> Steps {
        let beyond = self.beyond.clone().map(|vertex| self.total(vertex));
        self.banks().map(|(_, total)| total).chain(beyond).max().unwrap_or_default()
    }

    /// Each vertex at which the player banks or throws, with its gate.
    pub fn kept(&self) -> impl Iterator<Item = (usize, usize)> {
        self.vertices.iter().enumerate().filter_map(|(place, vertex)| match vertex.kind {
            VertexKind::Kept { gate } => Some((place, gate as usize)),
            _ => None,
        })
    }

    /// Where the rules let the player go from a vertex that is no throw, in the order that breaks ties.
    #[inline]
    pub fn allowed<'a>(
        &'a self,
        vertex: usize,
        aim: &Aim,
    ) -> impl Iterator<Item = u32> + Clone + use<'a> {
        let actions = if let VertexKind::Kept { gate } = self.vertices[vertex].kind {
            Some(aim.actions(self.gates[gate as usize].freedom, self.gates[gate as usize].total))
        } else {
            None
        };
        pick(self.successors(vertex), actions)
    }

    /// The same within a leeway.
    #[inline]
    pub fn options<'a>(
        &'a self,
        vertex: usize,
        leeway: &Leeway,
    ) -> impl Iterator<Item = u32> + Clone + use<'a> {
        let edges = self.successors(vertex);
        match self.vertices[vertex].kind {
            VertexKind::Kept { gate } => pick(edges, Some(leeway.actions[gate as usize])),
            VertexKind::Choice { is_of_keeps: true } if leeway.keeps_most => {
                pick(&edges[..1], None)
            }
            _ => pick(edges, None),
        }
    }

    /// The vertices after the ends and the throws past the cut, in runs that have a cycle or none.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, bool)> {
        (0..=2 * self.cycles.len()).map(|place| {
            let before = (place / 2)
                .checked_sub(1)
                .map_or(self.beyond.end, |before| self.cycles[before].end);
            match self.cycles.get(place / 2) {
                Some(cycle) if place % 2 == 1 => (cycle.clone(), true),
                cycle => (before..cycle.map_or(self.vertices.len(), |cycle| cycle.start), false),
            }
        })
    }

    /// Repeats the sweep of a cycle, which says how far it moved any figure, until that is nothing.
    #[inline(always)]
    pub fn settle(mut sweep: impl FnMut() -> f64) -> Result<()> {
        let mut moved = f64::MAX;
        for _ in 0..MOST_SWEEPS {
            moved = sweep();
            if moved <= TOLERANCE {
                return Ok(());
            }
        }
        Err(does_not_settle(moved))
    }

    /// The best chance that any play has to throw from past the cut.
    pub(super) fn chance_beyond(&self) -> Result<f64> {
        let mut chances = vec![0.0; self.vertices.len()];
        chances[self.beyond.clone()].fill(1.0);
        for (run, is_cyclic) in self.runs().filter(|_| !self.beyond.is_empty()) {
            let mut sweep = || {
                let update = |vertex: usize| {
                    let onward = self.successors(vertex).iter().map(|next| chances[*next as usize]);
                    let chance: f64 = match self.vertices[vertex].kind {
                        VertexKind::Chance { odds, .. } => {
                            onward.zip(&self.odds[odds as usize]).map(|(a, b)| a * b).sum()
                        }
                        _ => onward.fold(0.0, f64::max),
                    };
                    chance - std::mem::replace(&mut chances[vertex], chance)
                };
                run.clone().map(update).fold(0.0, f64::max)
            };
            if is_cyclic { Self::settle(sweep)? } else { _ = sweep() }
        }
        Ok(self.roots.iter().map(|root| chances[*root as usize]).fold(0.0, f64::max))
    }
}

/// The edges of some actions, or else all.
#[inline]
fn pick<'a>(
    edges: &'a [u32],
    actions: Option<&'static [Action]>,
) -> impl Iterator<Item = u32> + Clone + use<'a> {
    match actions {
        Some(actions) => Either::Left(actions.iter().map(|action| edges[*action as usize])),
        None => Either::Right(edges.iter().copied()),
    }
}

/// All that a solve reads.
impl std::hash::Hash for StateGraph {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.vertices, &self.edges, &self.gates, &self.roots).hash(state);
        self.odds.iter().flatten().for_each(|chance| chance.to_bits().hash(state));
    }
}

pub(crate) fn does_not_settle(moved: f64) -> Error {
    let message = format!("the solve does not converge: figures still move by {moved:.0e}");
    Error::new(ErrorKind::Limit, message)
        .help("play can go round in a circle for very long under these rules")
}
