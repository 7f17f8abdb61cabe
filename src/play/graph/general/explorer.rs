//! Pairs positions with the totals at which a turn comes to them.
//!
//! A turn need have no highest total. So throws from totals past a cut are left unexplored, and the
//! cut is raised until what lies beyond it no longer matters.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::FxIndexSet;
use super::components::Components;
use super::positions::{Lent, Link, Onward, Positions};
use super::state_graph::{Gate, StateGraph, Vertex, VertexKind};
use crate::base::{ErrorKind, Result, limits};
use crate::play::state::{Freedom, Steps, TurnEnd, TurnState, overflow};

/// A position at a total.
pub(super) struct Found {
    pub position: u32,
    pub total: Steps,
    pub kind: VertexKind,
    pub edges: Range<u32>,
    /// A bit for each trigger that fires on some way out of it.
    pub fired: u128,
}

pub(super) struct Explorer<'a> {
    pub positions: &'a mut Positions,
    pub lent: Lent<'a>,
    /// A bank of so much wins the game however it stands, so no throw is followed in its place.
    sure_to_win: Option<Steps>,
    pub roots: Vec<u32>,
    numbers: FxHashMap<(u32, Steps), u32>,
    pub found: Vec<Found>,
    edges: Vec<u32>,
    /// Lists of chances, by their bits.
    odds: FxIndexSet<Vec<u64>>,
    gates: FxIndexSet<Gate>,
    unexplored: Vec<u32>,
    /// The throws that lie beyond the cut.
    pub beyond: Vec<u32>,
    /// For each vertex, the last place that it took among the edges.
    last_edge: Vec<u32>,
}

impl<'a> Explorer<'a> {
    pub fn new(positions: &'a mut Positions, sure_to_win: Option<Steps>, lent: Lent<'a>) -> Self {
        let (roots, numbers, found, edges, odds, gates, unexplored, beyond, last_edge) =
            Default::default();
        Self {
            positions,
            lent,
            sure_to_win,
            roots,
            numbers,
            found,
            edges,
            odds,
            gates,
            unexplored,
            beyond,
            last_edge,
        }
    }

    /// `judge` gives what it finds in a graph, and the error that the cut causes as a multiple of
    /// the most that it may be.
    pub fn explore<T>(
        mut self,
        roots: &[TurnState],
        judge: impl Fn(&StateGraph) -> Result<(T, f64)>,
    ) -> Result<(StateGraph, T)> {
        let mut errors = Vec::new();
        self.raise_the_cut(roots, judge, &mut errors).map_err(|error| {
            let is_too_large =
                error.kind() == ErrorKind::Limit || error.to_string().starts_with("overflow");
            let is_rising = errors
                .iter()
                .rev()
                .next_tuple()
                .is_none_or(|(last, before)| last.1 >= 0.99 * before.1);
            match self.climbing_loop().filter(|_| is_too_large && is_rising && errors.len() > 4) {
                Some(vertices) => self.pays_without_bound(&vertices),
                None if error.kind() == ErrorKind::Limit => self.blame_size(error),
                None => error,
            }
        })
    }

    /// `errors` gets each span of totals that was tried, with its error.
    fn raise_the_cut<T>(
        &mut self,
        roots: &[TurnState],
        judge: impl Fn(&StateGraph) -> Result<(T, f64)>,
        errors: &mut Vec<(f64, f64)>,
    ) -> Result<(StateGraph, T)> {
        for root in roots {
            let link = self.positions.number(root.clone(), self.lent.rulebook);
            let root = self.vertex(link, Steps::ZERO, &mut 0)?;
            self.roots.push(root);
        }
        let base = roots.iter().map(|root| root.total).max().unwrap_or_default();
        let mut span = self.sure_to_win.unwrap_or_default();
        loop {
            self.explore_up_to(base + span)?;
            let graph = self.graph(base + span)?;
            let (found, error) = judge(&graph)?;
            let Some(lowest) =
                self.beyond.iter().map(|vertex| self.found[*vertex as usize].total).min()
            else {
                return Ok((graph, found));
            };
            if error <= 1.0 {
                return Ok((graph, found));
            }
            // The error tends to fall by the same factor with each further total.
            let mut next = 2.0 * span.to_f64();
            if let Some((before, its_error)) =
                errors.last().filter(|(_, its_error)| *its_error > 4.0 * error)
            {
                let rate = (its_error / error).ln() / (span.to_f64() - before);
                next = next.min(span.to_f64() + 1.1 * error.ln() / rate);
            }
            errors.push((span.to_f64(), error));
            span = Steps(next.ceil() as i64).max(lowest - base);
        }
    }

    fn explore_up_to(&mut self, cut: Steps) -> Result<()> {
        self.unexplored.append(&mut self.beyond);
        while let Some(vertex) = self.unexplored.pop() {
            let Lent { context, .. } = self.lent;
            context.check()?;
            context.limits.check_growing(limits::VERTICES, self.numbers.len())?;
            context.limits.check_growing(limits::EDGES, self.edges.len())?;
            let Found { position, total, .. } = self.found[vertex as usize];
            if total > cut && self.positions.turns[position as usize].is_before_a_throw() {
                self.beyond.push(vertex);
                continue;
            }
            let (first, mut fired) = (self.edges.len() as u32, 0);
            let kind = self.add_edges(position, total, &mut fired)?;
            let edges = first..self.edges.len() as u32;
            self.found[vertex as usize] = Found { position, total, kind, edges, fired };
        }
        Ok(())
    }

    fn add_edges(&mut self, position: u32, total: Steps, fired: &mut u128) -> Result<VertexKind> {
        let (first, onward) = (self.edges.len(), self.positions.onward(position, self.lent)?);
        *fired |= self.positions.fired[position as usize];
        Ok(match &*onward {
            Onward::Chance { outcomes, lands } => {
                let mut chances = Vec::with_capacity(outcomes.len());
                for (link, chance) in outcomes {
                    let next = self.vertex(*link, total, fired)?;
                    let place = self.add_edge(next, first);
                    chances.resize(chances.len().max(place + 1), 0.0);
                    chances[place] += chance;
                }
                let odds = self.odds.insert_full(chances.into_iter().map(f64::to_bits).collect()).0;
                VertexKind::Chance { odds: odds as u32, lands: *lands }
            }
            Onward::Choice { options, is_of_keeps } => {
                for link in options {
                    let next = self.vertex(*link, total, fired)?;
                    self.add_edge(next, first);
                }
                VertexKind::Choice { is_of_keeps: *is_of_keeps }
            }
            Onward::Kept { freedom, links: [bank, throw, bust] } => {
                let (bank, bust) =
                    (self.vertex(*bank, total, fired)?, self.vertex(*bust, total, fired)?);
                let is_decided = *freedom == Freedom::Free
                    && self.sure_to_win.is_some_and(|enough| total >= enough)
                    && self.can_win(bank)?;
                let throw = if is_decided { bust } else { self.vertex(*throw, total, fired)? };
                self.edges.extend([bank, throw, bust]);
                let left = self.positions.turns[position as usize].dice.len();
                let gate = self.gates.insert_full(Gate { freedom: *freedom, total, left }).0;
                VertexKind::Kept { gate: gate as u32 }
            }
            Onward::ByTotal | Onward::End => VertexKind::End,
        })
    }

    /// Gives its place among the edges from `first` on, which have no vertex twice.
    fn add_edge(&mut self, next: u32, first: usize) -> usize {
        let last = &mut self.last_edge[next as usize];
        if (*last as usize) < first || self.edges.get(*last as usize) != Some(&next) {
            *last = self.edges.len() as u32;
            self.edges.push(next);
        }
        *last as usize - first
    }

    /// Steps that leave no choice are passed over.
    fn vertex(&mut self, link: Link, before: Steps, fired: &mut u128) -> Result<u32> {
        let (position, total) =
            (link.position, Steps(before.0.checked_add(link.gain.0).ok_or_else(overflow)?));
        if let Some(vertex) = self.numbers.get(&(position, total)) {
            return Ok(*vertex);
        }
        let turn = &self.positions.turns[position as usize];
        let (is_a_throw, has_ended) = (turn.is_before_a_throw(), turn.has_ended());
        let onward =
            (!is_a_throw).then(|| self.positions.onward(position, self.lent)).transpose()?;
        let vertex = match onward.as_deref() {
            Some(Onward::ByTotal) => {
                let link = self.positions.at_a_total(position, total, self.lent)?;
                self.vertex(link, Steps::ZERO, fired)?
            }
            Some(Onward::Choice { options, .. }) if options.len() == 1 => {
                self.vertex(options[0], total, fired)?
            }
            _ if has_ended && total != Steps::ZERO => {
                self.vertex(Link { position, gain: Steps::ZERO }, Steps::ZERO, fired)?
            }
            _ => {
                let vertex = self.found.len() as u32;
                self.found.push(Found {
                    position,
                    total,
                    kind: VertexKind::Beyond,
                    edges: 0..0,
                    fired: 0,
                });
                self.last_edge.push(0);
                self.unexplored.push(vertex);
                vertex
            }
        };
        if self.found[vertex as usize].position != position {
            *fired |= self.positions.fired[position as usize];
        }
        self.numbers.insert((position, total), vertex);
        Ok(vertex)
    }

    fn is_a_sure_win(&self, turn: &TurnState) -> bool {
        matches!(turn.end(), TurnEnd::Bank(total) if self.sure_to_win.is_some_and(|enough| total >= enough))
    }

    /// Whether a player who has banked can make that a sure win, by the optional triggers on `bank`.
    fn can_win(&mut self, vertex: u32) -> Result<bool> {
        let Found { position, total, .. } = self.found[vertex as usize];
        if let Onward::Choice { options, .. } = &*self.positions.onward(position, self.lent)? {
            for link in options {
                let next = self.vertex(*link, total, &mut 0)?;
                if self.can_win(next)? {
                    return Ok(true);
                }
            }
        }
        Ok(self.is_a_sure_win(&self.positions.turns[position as usize]))
    }

    pub fn successors(&self, vertex: u32) -> &[u32] {
        let edges = &self.found[vertex as usize].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    /// What was found so far, numbered so that each vertex comes after all that it leads to.
    fn graph(&self, cut: Steps) -> Result<StateGraph> {
        let (all, found) = (0..self.found.len() as u32, |vertex: u32| &self.found[vertex as usize]);
        let turn = |vertex: u32| &self.positions.turns[found(vertex).position as usize];
        let ends = all.clone().filter(|vertex| found(*vertex).kind == VertexKind::End);
        let (open_ends, wins): (Vec<_>, Vec<_>) =
            ends.partition(|end| !self.is_a_sure_win(turn(*end)));
        let starts = open_ends.iter().chain(&wins).chain(&self.beyond).copied().chain(all);
        let Components { order, cycles } = Components::new(self.found.len(), starts, |vertex| {
            self.successors(vertex).iter().copied()
        });
        for cycle in &cycles {
            self.check_can_end(&order[cycle.clone()])?;
        }
        let mut numbers = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(vertex, number)| numbers[*vertex as usize] = number);
        let (mut vertices, mut edges) =
            (Vec::with_capacity(order.len()), Vec::with_capacity(self.edges.len()));
        for vertex in order.iter().copied() {
            let first = edges.len() as u32;
            edges.extend(self.successors(vertex).iter().map(|next| numbers[*next as usize]));
            vertices.push(Vertex { kind: found(vertex).kind, edges: first..edges.len() as u32 });
        }
        let ends = open_ends.len() + wins.len();
        Ok(StateGraph {
            vertices,
            edges,
            odds: self
                .odds
                .iter()
                .map(|bits| bits.iter().copied().map(f64::from_bits).collect())
                .collect(),
            gates: self.gates.iter().copied().collect(),
            cycles,
            roots: self.roots.iter().map(|root| numbers[*root as usize]).collect(),
            open_ends: open_ends.len(),
            ends,
            beyond: ends..ends + self.beyond.len(),
            cut,
            turns: self.positions.turns.iter().cloned().collect(),
            places: order
                .iter()
                .map(|vertex| (found(*vertex).position, found(*vertex).total))
                .collect(),
            fired: self.positions.all_fired(),
            stops_at_a_win: false,
            best_banks: OnceLock::new(),
            passed_up: OnceLock::new(),
            by_state: OnceLock::new(),
        })
    }
}
