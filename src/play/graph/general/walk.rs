//! A plain graph as throws, choices and ends.

use super::state_graph::{StateGraph, VertexKind};
use crate::play::graph::walk::{Node, Spot, Walk};
use crate::play::state::Aim;

/// A place and a choice are both vertices. It may have cycles, so it can be played but not followed.
#[derive(Clone, Copy)]
pub(crate) struct StateWalk<'a> {
    pub graph: &'a StateGraph,
    pub aim: Aim<'a>,
}

impl StateWalk<'_> {
    #[inline]
    pub fn node(&self, vertex: u32) -> Node<u32> {
        let place = vertex as usize;
        match self.graph.vertices[place].kind {
            VertexKind::End | VertexKind::Beyond => Node::End(self.graph.end(place), place),
            VertexKind::Chance { .. } => Node::Throw(Spot { level: 0, place }),
            _ => Node::Choice(vertex),
        }
    }
}

impl Walk for StateWalk<'_> {
    type Choice = u32;

    fn places(&self) -> usize {
        self.graph.vertices.len()
    }

    fn odds_count(&self) -> usize {
        self.graph.odds.len()
    }

    fn odds_at(&self, spot: Spot) -> usize {
        if let VertexKind::Chance { odds, .. } = self.graph.vertices[spot.place].kind {
            odds as usize
        } else {
            0
        }
    }

    fn chances(&self, odds: usize) -> impl Iterator<Item = f64> {
        self.graph.odds[odds].iter().copied()
    }

    fn outcome(&self, spot: Spot, index: usize) -> Node<u32> {
        self.node(self.graph.successors(spot.place)[index])
    }

    fn land(&self, mut spot: Spot, mut draw: impl FnMut(usize) -> usize) -> Node<u32> {
        loop {
            match (
                self.graph.vertices[spot.place].kind,
                self.outcome(spot, draw(self.odds_at(spot))),
            ) {
                (VertexKind::Chance { lands: false, .. }, Node::Throw(next)) => spot = next,
                (_, node) => return node,
            }
        }
    }

    fn options(&self, choice: u32) -> Vec<Node<u32>> {
        self.graph.allowed(choice as usize, &self.aim).map(|next| self.node(next)).collect()
    }
}
