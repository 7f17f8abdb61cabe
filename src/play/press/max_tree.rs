//! The classes of each position as a tree of running maxima, in the form that the kernel reads.
//!
//! A class is worth the maximum over its choices. Classes that share choices share a path from the
//! root, so each partial maximum is worked out once. A path takes the winner of a tie last.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::pruning::Pruning;
use crate::context::Context;
use crate::error::Result;
use crate::play::model::{Choice, Class, Ends, Freedom, Position, Steps, Throw, TurnModel};

/// The best of some choices: those of a branch, and one more.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Where the choice leads, in a table of totals by positions, from the total before it.
    pub offset: u32,
    /// The place from 1 of the first class that offers just these choices, or 0.
    pub class: u32,
    /// That of all such classes.
    pub chance: f64,
}

/// A node from which other nodes go on.
pub(super) struct Branch {
    pub node: Node,
    /// The place of the branch before it, from 1, or 0 for the root.
    pub parent: u32,
    /// How many of the tree's leaves go on from here.
    pub leaves: u32,
}

/// One position. Branches go by depth, so that none has to wait for the one before it.
pub(super) struct Tree {
    pub freedom: Freedom,
    pub ends: Ends<f64>,
    pub branches: Vec<Branch>,
    /// Those of the root, and then those of each branch.
    pub leaves: Vec<Node>,
    pub leaves_of_the_root: usize,
}

pub(crate) struct MaxTree {
    /// By position.
    pub(super) trees: Vec<Tree>,
    pub(super) pruning: Pruning,
    /// The most that any choice gains.
    pub reach: Steps,
}

impl MaxTree {
    /// Choices that gain more than `reach` count as that much. `reach` × positions fits 32 bits.
    pub fn new(turn: &TurnModel, reach: Steps, context: &Context) -> Result<Self> {
        let (width, reach) = (turn.positions.count(), reach.min(turn.most_gain()));
        let offset = |it: &Choice| (it.gain.min(reach).row() * width + it.next.index()) as u32;
        let tree = |it: Position| Tree::new(&turn.throws[it], turn.freedoms[it], offset, context);
        let positions = turn.positions.all().collect_vec().into_par_iter().with_min_len(8);
        let trees = positions.map(tree).collect::<Result<_>>()?;
        Ok(Self { trees, pruning: Pruning::default(), reach })
    }

    /// The same, with smaller trees that the kernel takes where it finds that it may.
    pub fn with_pruning(turn: &TurnModel, reach: Steps, context: &Context) -> Result<Self> {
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

impl Tree {
    fn new(
        throw: &Throw,
        freedom: Freedom,
        offset: impl Fn(&Choice) -> u32,
        context: &Context,
    ) -> Result<Self> {
        let path = |(place, class): (u32, &Class)| {
            (class.choices.iter().rev().map(&offset).collect_vec(), class.chance, place)
        };
        let mut paths = (1..).zip(&throw.classes).map(path).collect_vec();
        paths.sort_by(|a, b| a.0.cmp(&b.0));
        // The nodes that go on from some paths, which agree up to `depth`: leaves, and branches
        // with the paths that go on from each.
        let split = |paths_from: Range<usize>, depth: usize| {
            let (mut leaves, mut branches, mut start) = (Vec::new(), Vec::new(), paths_from.start);
            for alike in paths[paths_from].chunk_by(|a, b| a.0[depth] == b.0[depth]) {
                let ending = alike.partition_point(|(path, ..)| path.len() == depth + 1);
                let chance = alike[..ending].iter().fold(0.0, |sum, (_, chance, _)| sum + chance);
                let class = if ending > 0 { alike[0].2 } else { 0 };
                let node = Node { offset: alike[0].0[depth], class, chance };
                match start + ending..start + alike.len() {
                    onward if onward.is_empty() => leaves.push(node),
                    onward => branches.push((node, onward)),
                }
                start += alike.len();
            }
            (leaves, branches)
        };
        let (leaves, first) = split(0..paths.len(), 0);
        let (ends, leaves_of_the_root) = (throw.ends(), leaves.len());
        let mut tree = Self { freedom, ends, branches: Vec::new(), leaves, leaves_of_the_root };
        let mut open = first.into_iter().map(|branch| (0, branch)).collect_vec();
        for depth in 1.. {
            context.check()?;
            let level = open.drain(..).map(|(parent, (node, it))| (parent, node, split(it, depth)));
            // Loops of one length follow each other, so that the processor foresees their ends.
            for (parent, node, (leaves, onward)) in level.sorted_by_key(|it| it.2.0.len()) {
                tree.branches.push(Branch { node, parent, leaves: leaves.len() as u32 });
                tree.leaves.extend(leaves);
                open.extend(onward.into_iter().map(|it| (tree.branches.len() as u32, it)));
            }
            if open.is_empty() {
                break;
            }
        }
        Ok(tree)
    }

    fn size(&self) -> usize {
        1 + self.branches.len() + self.leaves.len()
    }
}
