//! The rows of a table: multisets, or sequences where order matters.

use std::ops::Range;

use super::{Faces, Multisets, Roll};
use crate::base::{Result, limits};

/// Every roll of up to some number of dice, numbered in table order.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub multisets: Multisets,
    /// Where rolls are sequences, the first row of each number of dice.
    sequence_starts: Option<Vec<usize>>,
}

impl Space {
    pub fn new(faces: Faces, wild: bool, dice: usize, ordered: bool) -> Result<Self> {
        let (sides, mut sequence_starts) = (faces.sides, None);
        if ordered {
            let of_size = |n| (sides as u128).saturating_pow(n as u32);
            limits::ORDERED_ROLLS.check((1..=dice).map(of_size).fold(0, u128::saturating_add))?;
            let start = |n| (0..n).map(of_size).sum::<u128>() as usize;
            sequence_starts = Some((0..=dice + 1).map(start).collect());
        }
        let with_empty = Multisets::count(Multisets::kinds(sides, wild), dice);
        limits::ROLLS.check(with_empty - u128::from(with_empty < u128::MAX))?;
        Ok(Self { multisets: Multisets::new(faces, wild, dice), sequence_starts })
    }

    /// The same rows, as far as those of so many dice.
    pub fn up_to(&self, dice: usize) -> Self {
        let Multisets { faces, kinds, .. } = self.multisets;
        let sequence_starts = self.sequence_starts.clone();
        Self { multisets: Multisets::new(faces, kinds > faces.sides, dice), sequence_starts }
    }

    pub fn is_ordered(&self) -> bool {
        self.sequence_starts.is_some()
    }

    /// The rows of `n` dice.
    pub fn level(&self, n: usize) -> Range<usize> {
        match &self.sequence_starts {
            Some(starts) => starts[n]..starts[n + 1],
            None => self.multisets.level(n),
        }
    }

    pub fn len(&self) -> usize {
        self.level(self.multisets.dice).end
    }

    pub fn row(&self, roll: &Roll) -> usize {
        if !self.is_ordered() {
            return self.multisets.rank(roll);
        }
        let faces @ Faces { sides, .. } = self.multisets.faces;
        let digits = roll.faces().iter().map(|face| faces.index(*face));
        self.level(roll.len()).start + digits.fold(0, |number, digit| number * sides + digit)
    }

    pub fn roll(&self, row: usize) -> Roll {
        let Some(starts) = &self.sequence_starts else { return self.multisets.roll(row) };
        let faces @ Faces { sides, .. } = self.multisets.faces;
        let n = starts.partition_point(|start| *start <= row) - 1;
        let digit = |place: usize| (row - starts[n]) / sides.pow(place as u32) % sides;
        Roll::of(faces, (0..n).rev().map(|place| faces.at(digit(place))))
    }
}
