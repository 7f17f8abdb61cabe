//! The ways to play from a decision up to the next throw or the end of the turn.

use crate::play::graph::{FxIndexSet, Leeway, StateGraph, VertexKind};

/// Whether a player moves there, with or without a choice.
pub(super) fn is_a_move(graph: &StateGraph, vertex: u32) -> bool {
    let kind = graph.vertices[vertex as usize].kind;
    matches!(kind, VertexKind::Choice { .. } | VertexKind::Kept { .. })
}

/// The vertices at which a player has a choice.
pub(super) fn decisions(graph: &StateGraph, leeway: &Leeway) -> Vec<u32> {
    let has_a_choice = |vertex: &u32| {
        is_a_move(graph, *vertex) && graph.options(*vertex as usize, leeway).nth(1).is_some()
    };
    (0..graph.vertices.len() as u32).filter(has_a_choice).collect()
}

/// The throws and the ends that some options lead to, in the order that breaks ties.
pub(super) fn ways(graph: &StateGraph, from: u32, options: &dyn Fn(u32) -> Vec<u32>) -> Vec<u32> {
    let (mut seen, mut open) = (FxIndexSet::default(), vec![from]);
    while let Some(vertex) = open.pop() {
        if seen.insert(vertex) && is_a_move(graph, vertex) {
            open.extend(options(vertex).into_iter().rev());
        }
    }
    seen.into_iter().filter(|vertex| !is_a_move(graph, *vertex)).collect()
}
