//! A turn in the form that the kernel reads: a tree of running maxima for each position.

use super::pruning::Pruning;
use super::tree::Tree;
use crate::base::{Context, Result};
use crate::play::graph::KeepGraph;
use crate::play::state::Steps;

pub(crate) struct MaxTree {
    /// By position.
    pub(super) trees: Vec<Tree>,
    pub(super) pruning: Pruning,
    /// The most that any choice gains.
    pub reach: Steps,
}

impl MaxTree {
    /// Choices that gain more than `reach` count as that much.
    pub fn new(turn: &KeepGraph, reach: Steps, context: &Context) -> Result<Self> {
        let reach = reach.min(turn.most_gain());
        let trees = Tree::of_each_position(turn, reach, context)?;
        Ok(Self { trees, pruning: Pruning::default(), reach })
    }

    /// The same, with smaller trees that the kernel takes where it finds that it may.
    pub fn with_pruning(turn: &KeepGraph, reach: Steps, context: &Context) -> Result<Self> {
        let pruning = Pruning::new(turn, reach, context)?;
        Ok(Self { pruning, ..Self::new(turn, reach, context)? })
    }

    /// The work at one total.
    pub fn size(&self) -> usize {
        self.trees.iter().map(Tree::size).sum()
    }

    /// The cells in a table of the totals below `top`, and of those that they lead to.
    pub fn cells(&self, top: Steps) -> usize {
        (top + self.reach.max(Steps::ONE)).row() * self.trees.len()
    }
}
