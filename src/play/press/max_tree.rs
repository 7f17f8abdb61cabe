//! The classes of each position as a tree of running maxima, in the form that the kernel reads.
//!
//! A class is worth the maximum over its choices. Classes that share choices share a path from the
//! root, so each partial maximum is worked out once.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::error::Result;
use crate::play::model::{Choice, Ends, Freedom, Position, Steps, Throw, TurnModel};

/// The best of some choices: those of a branch, and one more.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Where the choice leads, in a table of totals by positions, from the total before it.
    pub offset: u32,
    /// The place of the branch, from 1, or 0 for none.
    pub parent: u32,
    /// That of the class which offers just these choices, or 0.
    pub chance: f64,
}

/// One position. Nodes go by depth, so that none has to wait for the one before it.
pub(super) struct Tree {
    pub freedom: Freedom,
    pub ends: Ends<f64>,
    pub branches: Vec<Node>,
    pub leaves: Vec<Node>,
}

pub(crate) struct MaxTree {
    /// By position.
    pub(super) trees: Vec<Tree>,
    /// The most that any choice gains.
    pub reach: Steps,
}

/// The order of the choices along a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeOrder {
    /// The commonest nearest the root, where they are shared most.
    Commonest,
    /// The winner of a tie last. Figures that follow the choices need this, and worths do not.
    Ties,
}

impl MaxTree {
    /// Choices that gain more than `reach` count as that much. `reach` × positions fits 32 bits.
    pub fn new(
        turn: &TurnModel,
        reach: Steps,
        order: NodeOrder,
        context: &Context,
    ) -> Result<Self> {
        let (width, reach) = (turn.positions.count(), reach.min(turn.most_gain()));
        let offset = |it: &Choice| (it.gain.min(reach).row() * width + it.next.index()) as u32;
        let tree =
            |it: Position| Tree::new(&turn.throws[it], turn.freedoms[it], offset, order, context);
        let positions = turn.positions.all().collect_vec().into_par_iter().with_min_len(8);
        Ok(Self { trees: positions.map(tree).collect::<Result<_>>()?, reach })
    }

    /// The work at one total.
    pub fn size(&self) -> usize {
        self.trees.iter().map(|tree| 1 + tree.branches.len() + tree.leaves.len()).sum()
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
        order: NodeOrder,
        context: &Context,
    ) -> Result<Self> {
        context.check()?;
        let mut uses = FxHashMap::<u32, u32>::default();
        throw.choices().for_each(|choice| *uses.entry(offset(choice)).or_default() += 1);
        let path = |choices: &[Choice]| {
            let offsets = choices.iter().rev().map(&offset);
            let mut path = offsets.map(|it| (Reverse(uses[&it]), it)).collect_vec();
            if order == NodeOrder::Commonest {
                path.sort_unstable();
            }
            path.into_iter()
        };
        // Each class still on its way down: its branch, the choices to come, and its chance.
        let mut open =
            throw.classes.iter().map(|class| (0, path(&class.choices), class.chance)).collect_vec();
        let mut tree =
            Self { freedom, ends: throw.ends(), branches: Vec::new(), leaves: Vec::new() };
        while !open.is_empty() {
            context.check()?;
            let next = |(parent, path, _): &(u32, std::vec::IntoIter<_>, f64)| {
                (*parent, path.as_slice()[0])
            };
            open.sort_by_key(next);
            for classes in open.chunk_by_mut(|a, b| next(a) == next(b)) {
                let (parent, (_, offset)) = next(&classes[0]);
                let mut node = Node { offset, parent, chance: 0.0 };
                for (branch, path, chance) in classes.iter_mut() {
                    path.next();
                    *branch = tree.branches.len() as u32 + 1;
                    node.chance += if path.len() == 0 { *chance } else { 0.0 };
                }
                let goes_on = classes.iter().any(|(_, path, _)| path.len() > 0);
                if goes_on { &mut tree.branches } else { &mut tree.leaves }.push(node);
            }
            open.retain(|(_, path, _)| path.len() > 0);
        }
        Ok(tree)
    }
}
