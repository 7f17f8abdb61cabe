//! Numbers every multiset of faces, in table order.
//!
//! Let `s(f)` be the number of dice that show face `f` or a higher one. A multiset's rank is the
//! sum over the faces of `below(f, s(f))`: the combinatorial number system. Multisets that agree
//! on their lower faces therefore lie side by side, which [`super::Spread`] builds on.

use std::ops::Range;

use super::{Face, Faces, Roll};

/// Every multiset of up to `dice` dice.
#[derive(Clone, Debug)]
pub(crate) struct Multisets {
    pub faces: Faces,
    /// The number of different faces, the wild one included.
    pub kinds: usize,
    pub dice: usize,
    below: Vec<usize>,
}

impl Multisets {
    /// `count(kinds, dice)` must be within the limit on rolls.
    pub fn new(faces: Faces, wild: bool, dice: usize) -> Self {
        let kinds = Self::kinds(faces.sides, wild);
        let stride = dice + 2;
        let mut below = vec![0; kinds * stride];
        for face in (0..kinds).rev() {
            for size in 1..stride {
                let of_last_size = below.get((face + 1) * stride + size).copied().unwrap_or(1);
                below[face * stride + size] = below[face * stride + size - 1] + of_last_size;
            }
        }
        Self { faces, kinds, dice, below }
    }

    /// At least two, so that there is always a last face and one before it.
    pub fn kinds(sides: usize, wild: bool) -> usize {
        (sides + usize::from(wild)).max(2)
    }

    /// How many multisets have at most `dice` dice, saturating.
    pub fn count(kinds: usize, dice: usize) -> u128 {
        let grow =
            |count: u128, n: usize| Some(count.checked_mul((kinds + n) as u128)? / n as u128);
        (1..=dice).try_fold(1, grow).unwrap_or(u128::MAX)
    }

    /// How many multisets of the faces from `face` up have fewer than `size` dice.
    pub fn below(&self, face: usize, size: usize) -> usize {
        self.below[face * (self.dice + 2) + size]
    }

    /// The ranks of the multisets of `n` dice.
    pub fn level(&self, n: usize) -> Range<usize> {
        self.below(0, n)..self.below(0, n + 1)
    }

    pub fn len(&self) -> usize {
        self.level(self.dice).end
    }

    /// Each of the `kinds`.
    pub fn each_face(&self) -> impl Iterator<Item = Face> + Clone {
        (0..self.kinds).map(|index| self.faces.at(index))
    }

    /// Each roll of one die.
    pub fn singles(&self) -> impl Iterator<Item = Roll> {
        self.each_face().map(|face| Roll::of(self.faces, [face]))
    }

    /// The number of dice in the multiset of a rank.
    pub fn size(&self, rank: usize) -> usize {
        self.below[..self.dice + 2].partition_point(|start| *start <= rank) - 1
    }

    /// The rank of a sorted roll.
    pub fn rank(&self, roll: &Roll) -> usize {
        let (mut rank, mut face) = (0, 0);
        for (place, shown) in roll.faces().iter().enumerate() {
            while face <= self.faces.index(*shown) {
                rank += self.below(face, roll.len() - place);
                face += 1;
            }
        }
        rank
    }

    /// The inverse of [`Self::rank`].
    pub fn roll(&self, mut rank: usize) -> Roll {
        let mut roll = Roll::of(self.faces, []);
        let mut size = self.dice;
        for face in 0..self.kinds {
            while self.below(face, size) > rank {
                size -= 1;
                if face > 0 {
                    roll.push(self.faces.at(face - 1));
                }
            }
            rank -= self.below(face, size);
        }
        (0..size).for_each(|_| roll.push(self.faces.at(self.kinds - 1)));
        roll
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn ranks_follow_table_order() {
        for (sides, wild) in [(1, true), (2, false), (6, false), (4, true)] {
            let all = Multisets::new(Faces::numbered(sides), wild, 5);
            let faces = all.each_face();
            let rolls = (0..=5).flat_map(|n| faces.clone().combinations_with_replacement(n));
            let rolls = rolls.map(|dice| Roll::of(all.faces, dice)).collect_vec();
            assert_eq!(all.len(), rolls.len());
            assert_eq!(Multisets::count(all.kinds, 5), rolls.len() as u128);
            for (rank, roll) in rolls.iter().enumerate() {
                assert_eq!((all.rank(roll), all.roll(rank)), (rank, *roll));
            }
        }
    }
}
