//! The classes of each hand as a tree, so that classes share the maxima of the keeps they share.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::throws::{Keep, Throw, Throws};
use crate::rules::HotDice;

/// The best of some keeps: those of a branch, and one more.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Where the keep leads, in a table of totals by hands, counted from the total before it.
    pub offset: u32,
    /// The place of the branch, from 1, or 0 for none.
    pub parent: u32,
    /// That of the class which offers just these keeps, or 0.
    pub chance: f64,
}

/// One hand. Nodes go by depth, so that none has to wait for the one before it.
pub(super) struct Tree {
    pub bust: f64,
    pub branches: Vec<Node>,
    pub leaves: Vec<Node>,
}

pub(crate) struct Program {
    /// By hand.
    pub(super) hands: Vec<Tree>,
    pub(super) hot_dice: HotDice,
    /// The most steps of any keep.
    pub reach: usize,
}

impl Program {
    /// Keeps worth more than `reach` steps count as that many. `reach` × hands fits 32 bits.
    pub fn new(throws: &Throws, reach: usize) -> Self {
        let (width, reach) = (throws.hands.count, reach.min(throws.reach));
        let offset = |keep: &Keep| (keep.points.min(reach) * width + keep.left) as u32;
        let trees = throws.throws.par_iter().with_min_len(8).map(|throw| Tree::new(throw, offset));
        Self { hands: trees.collect(), hot_dice: throws.rules.hot_dice, reach }
    }

    /// The work at one total.
    pub fn size(&self) -> usize {
        self.hands.iter().map(|tree| 1 + tree.branches.len() + tree.leaves.len()).sum()
    }

    /// The cells in a table of the totals below `top`, and of those that they lead to.
    pub fn cells(&self, top: usize) -> usize {
        (top + self.reach) * self.hands.len()
    }
}

impl Tree {
    fn new(throw: &Throw, offset: impl Fn(&Keep) -> u32) -> Self {
        // The commonest keeps go nearest the root, where they are shared most.
        let mut uses = FxHashMap::<u32, u32>::default();
        throw.keeps().for_each(|keep| *uses.entry(offset(keep)).or_default() += 1);
        let path = |keeps: &[Keep]| {
            keeps.iter().map(&offset).map(|it| (Reverse(uses[&it]), it)).sorted_unstable()
        };
        // Each class still on its way down: its branch, the keeps to come, and its chance.
        let mut open =
            throw.classes.iter().map(|class| (0, path(&class.keeps), class.chance)).collect_vec();
        let mut tree = Self { bust: throw.bust, branches: Vec::new(), leaves: Vec::new() };
        while !open.is_empty() {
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
        tree
    }
}
