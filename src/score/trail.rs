//! Best partitions stored as chains: one move, then the best partition of what it leaves.
//!
//! Every tie-break adds up over the moves of a partition, so the best partition of a roll always
//! ends in the best partition of a smaller one.

use std::cmp::{Ordering, Reverse};

use itertools::Itertools;

use crate::rules::Move;

/// The head of a chain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trail {
    pub points: i64,
    first: u32,
    /// Where the chain goes on.
    rest: u32,
    used: u8,
    count: u8,
}

impl Trail {
    /// The move `id`, then the chain at `rest` of `trails`.
    pub fn step(moves: &[Move], id: usize, trails: &[Self], rest: usize) -> Self {
        let (taken, after) = (&moves[id], trails[rest]);
        Self {
            points: taken.points + after.points,
            first: id as u32,
            rest: rest as u32,
            used: taken.dice.len() as u8 + after.used,
            count: after.count + 1,
        }
    }

    pub fn moves(self, trails: &[Self]) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self), |trail| trails.get(trail.rest as usize).copied())
            .take(self.count.into())
            .map(|trail| trail.first as usize)
    }

    /// Becomes `other` if that is the better partition.
    pub fn improve(&mut self, other: Self, moves: &[Move], trails: &[Self]) {
        let key = |trail: &Self| (Reverse(trail.points), Reverse(trail.used), trail.count);
        let in_file_order = || {
            let [theirs, ours] = [other, *self].map(|trail| trail.moves(trails).sorted_unstable());
            file_order(moves, theirs.as_slice(), ours.as_slice())
        };
        if key(&other).cmp(&key(self)).then_with(in_file_order).is_lt() {
            *self = other;
        }
    }
}

/// Compares sorted lists of moves: by their combinations, then by the moves themselves.
pub(crate) fn file_order(moves: &[Move], a: &[usize], b: &[usize]) -> Ordering {
    let combo = |id: &usize| moves[*id].combo;
    a.iter().map(combo).cmp(b.iter().map(combo)).then_with(|| a.cmp(b))
}
