//! The classes of one position as a tree of running maxima, in the form that the kernel reads.
//!
//! A class is worth the maximum over its choices. Classes that share choices share a path from the
//! root, so each partial maximum is worked out once. A path takes the winner of a tie last.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use crate::base::{Context, Result};
use crate::play::graph::{Choice, Class, Ends, KeepGraph, Position, Throw};
use crate::play::state::{Freedom, Steps};

/// The best of some choices: those of a branch, and one more.
#[derive(Clone, Copy)]
pub(super) struct MaxNode {
    /// Where the choice leads, in a table of totals by positions, from the total before it.
    pub offset: u32,
    /// That of the class which offers just these choices, or 0.
    pub chance: f64,
}

/// A node from which other nodes go on.
pub(super) struct Branch {
    pub node: MaxNode,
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
    pub leaves: Vec<MaxNode>,
    pub leaves_of_the_root: usize,
}

impl Tree {
    /// Choices that gain more than `reach` count as that much. `reach` × positions fits 32 bits.
    pub fn of_each_position(
        turn: &KeepGraph,
        reach: Steps,
        context: &Context,
    ) -> Result<Vec<Self>> {
        let width = turn.positions.count();
        let offset =
            |choice: &Choice| (choice.gain.min(reach).row() * width + choice.next.index()) as u32;
        let tree = |position: Position| {
            Self::new(&turn.throws[position], turn.freedoms[position], offset, context)
        };
        turn.positions.all().collect_vec().into_par_iter().with_min_len(8).map(tree).collect()
    }

    fn new(
        throw: &Throw,
        freedom: Freedom,
        offset: impl Fn(&Choice) -> u32,
        context: &Context,
    ) -> Result<Self> {
        let all = throw.classes.iter().flat_map(|class| class.choices.iter().rev());
        let offsets = all.map(offset).collect_vec();
        let paths = Paths::new(throw, &offsets);
        let (mut branches, mut leaves, mut level) = (Vec::new(), Vec::new(), Vec::new());
        // Each branch of the deepest level so far, with the paths that go on from it.
        let mut open = vec![(0, 0..throw.classes.len())];
        for depth in 0.. {
            context.check()?;
            for (parent, from) in open.drain(..) {
                for (node, onward) in paths.nodes(from, depth) {
                    if onward.is_empty() {
                        leaves.push(node);
                    } else {
                        let its_leaves =
                            paths.nodes(onward.clone(), depth + 1).filter(|node| node.1.is_empty());
                        level.push((
                            Branch { node, parent, leaves: its_leaves.count() as u32 },
                            onward,
                        ));
                    }
                }
            }
            // Loops of one length follow each other, so that the processor foresees their ends.
            level.sort_by_key(|(branch, _)| branch.leaves);
            for (branch, onward) in level.drain(..) {
                branches.push(branch);
                open.push((branches.len() as u32, onward));
            }
            if open.is_empty() {
                break;
            }
        }
        let leaves_of_the_root =
            leaves.len() - branches.iter().map(|branch| branch.leaves as usize).sum::<usize>();
        Ok(Self { freedom, ends: throw.ends(), branches, leaves, leaves_of_the_root })
    }

    /// The worth of a throw in one state, where the kernel has many. `maxima` is room to work in.
    pub fn worth(&self, ends: Ends<f64>, at: impl Fn(usize) -> f64, maxima: &mut Vec<f64>) -> f64 {
        let best = |so_far: f64, node: &MaxNode| {
            let worth = at(node.offset as usize);
            if so_far > worth { so_far } else { worth }
        };
        let of_leaves = |so_far, leaves: &[MaxNode]| {
            leaves.iter().map(|leaf| leaf.chance * best(so_far, leaf)).sum::<f64>()
        };
        maxima.resize(maxima.len().max(self.branches.len() + 1), f64::MIN);
        let (alone, mut leaves) = self.leaves.split_at(self.leaves_of_the_root);
        let mut sum = self.ends.weighted(ends) + of_leaves(f64::MIN, alone);
        for (place, Branch { node, parent, leaves: count }) in self.branches.iter().enumerate() {
            let best = best(maxima[*parent as usize], node);
            maxima[place + 1] = best;
            let leaves = leaves.split_off(..*count as usize).unwrap_or_default();
            sum += node.chance * best + of_leaves(best, leaves);
        }
        sum
    }

    /// The work at one total.
    pub fn size(&self) -> usize {
        1 + self.branches.len() + self.leaves.len()
    }
}

/// The path and the chance of each class, in the order of the paths.
struct Paths<'a>(Vec<(&'a [u32], f64)>);

impl<'a> Paths<'a> {
    /// `offsets` holds the paths one after another.
    fn new(throw: &Throw, mut offsets: &'a [u32]) -> Self {
        let path = |class: &Class| {
            (offsets.split_off(..class.choices.len()).unwrap_or_default(), class.chance)
        };
        Self(throw.classes.iter().map(path).sorted_by_key(|(path, _)| *path).collect())
    }

    /// The nodes at `depth` of some paths that agree up to there, with the paths that go on.
    fn nodes(
        &self,
        from: Range<usize>,
        depth: usize,
    ) -> impl Iterator<Item = (MaxNode, Range<usize>)> {
        let mut end = from.start;
        self.0[from].chunk_by(move |a, b| a.0[depth] == b.0[depth]).map(move |alike| {
            let ending =
                &alike[..alike.iter().take_while(|path| path.0.len() == depth + 1).count()];
            let chance = ending.iter().fold(0.0, |sum, (_, chance)| sum + chance);
            end += alike.len();
            (MaxNode { offset: alike[0].0[depth], chance }, end - alike.len() + ending.len()..end)
        })
    }
}
