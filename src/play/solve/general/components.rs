//! Solves `x(v) = F(v, x)` on a graph, where F reads only the successors of v.
//!
//! The strongly connected components are taken in topological order, successors first. A vertex that
//! is on no cycle is then exact after one update. The others are solved by value iteration.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::base::Result;
use crate::play::solve::race::does_not_converge;

/// Iteration stops when no figure fails its equation by more than this, or this share of its size.
pub(super) const TOLERANCE: f64 = 1e-13;

const MOST_SWEEPS: usize = 100_000;

/// The vertices of each, and whether they are on a cycle.
pub(super) struct Components(Vec<(Vec<usize>, bool)>);

impl Components {
    pub fn new(successors: impl ExactSizeIterator<Item = Vec<usize>>) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        (0..successors.len()).for_each(|_| _ = graph.add_node(()));
        for (from, successors) in successors.enumerate() {
            graph.extend_with_edges(successors.into_iter().map(|to| (from as u32, to as u32)));
        }
        let component = |vertices: Vec<NodeIndex>| {
            let is_cyclic = vertices.len() > 1 || graph.contains_edge(vertices[0], vertices[0]);
            // Vertices that were found later tend to come later in play.
            (
                vertices.into_iter().map(NodeIndex::index).sorted_unstable().rev().collect(),
                is_cyclic,
            )
        };
        Self(kosaraju_scc(&graph).into_iter().map(component).collect())
    }

    /// `update` sets the figure of a vertex from those of its successors, and gives its [`movement`].
    pub fn settle(&self, mut update: impl FnMut(usize) -> Result<f64>) -> Result<()> {
        for (vertices, is_cyclic) in &self.0 {
            let mut sweep = || vertices.iter().map(|vertex| update(*vertex)).fold_ok(0.0, f64::max);
            if *is_cyclic {
                repeat(sweep)?;
            } else {
                sweep()?;
            }
        }
        Ok(())
    }
}

/// Repeats a sweep, which gives its largest [`movement`], until that is within the tolerance.
pub(super) fn repeat(mut sweep: impl FnMut() -> Result<f64>) -> Result<()> {
    let mut moved = f64::MAX;
    for _ in 0..MOST_SWEEPS {
        moved = sweep()?;
        if moved <= TOLERANCE {
            return Ok(());
        }
    }
    Err(does_not_converge(moved))
}

/// Replaces a figure, and says how far it moved. For one above 1, that is a share of its size.
pub(super) fn movement(figure: &mut f64, new: f64) -> f64 {
    (std::mem::replace(figure, new) - new).abs() / new.abs().max(1.0)
}
