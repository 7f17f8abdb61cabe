//! Combinations as concrete dice and points.

use itertools::Itertools;

use super::circumstances::Circumstances;
use crate::dice::{Face, Hand, Roll};

/// Some dice that a combination takes, and what it pays for them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    /// The combination's place in the file.
    pub combo: usize,
    /// Sorted, unless `ordered`.
    pub dice: Roll,
    pub points: i64,
    /// The move takes a whole roll, in this order.
    pub ordered: bool,
    /// It counts only in a throw of so many dice.
    pub thrown: Option<u8>,
}

/// A move, after the circumstances in which it counts.
pub(crate) type ConditionalMove = (Circumstances, Move);

/// All that the combinations of a file come to.
#[derive(Clone, Default)]
pub(crate) struct Moves {
    /// Every way to score with no dice held, in the order that breaks ties.
    pub scoring: Vec<Move>,
    /// The same for the combinations that make a throw a bust.
    pub busting: Vec<Move>,
    /// Every move of the combinations that read `held`.
    pub with_held: Vec<ConditionalMove>,
    /// The moves of the combinations that read `rerolls`, after each number of those from 1.
    pub with_rerolls: Vec<(usize, Move)>,
}

impl Move {
    /// Whether the hand can show its dice.
    pub fn can_occur(&self, hand: &Hand) -> bool {
        if self.ordered {
            std::iter::zip(&hand.dice, self.dice.faces()).all(|(die, face)| die.weight(*face) > 0)
        } else {
            hand.can_show(&self.dice)
        }
    }

    /// What is left of a roll if the move fits it. `sorted` is the roll, sorted.
    pub fn leaves(&self, roll: &Roll, sorted: &Roll) -> Option<Roll> {
        if self.ordered {
            (self.dice == *roll).then_some(Roll::EMPTY)
        } else {
            sorted.without(&self.dice)
        }
    }

    #[inline]
    pub fn counts_in(&self, thrown: usize) -> bool {
        self.thrown.is_none_or(|only| usize::from(only) == thrown)
    }

    /// Whether it counts in some throw of so many dice.
    pub fn fits_a_throw_of(&self, n: usize) -> bool {
        self.counts_in(n) && if self.ordered { self.dice.len() == n } else { self.dice.len() <= n }
    }
}

impl Moves {
    pub fn all(&self) -> impl Iterator<Item = &Move> {
        let alone = self.scoring.iter().chain(&self.busting);
        let with_held = self.with_held.iter().map(|(_, fit)| fit);
        alone.chain(with_held).chain(self.with_rerolls.iter().map(|(_, fit)| fit))
    }

    pub fn len(&self) -> usize {
        self.scoring.len() + self.busting.len() + self.with_held.len() + self.with_rerolls.len()
    }

    pub fn retain(&mut self, keep: impl Fn(&Move) -> bool) {
        self.scoring.retain(&keep);
        self.busting.retain(&keep);
        self.with_held.retain(|(_, fit)| keep(fit));
        self.with_rerolls.retain(|(_, fit)| keep(fit));
    }

    /// Whether any depends on the size of a throw that stands alone.
    pub fn depend_on_thrown(&self) -> bool {
        self.scoring.iter().chain(&self.busting).any(|fit| fit.thrown.is_some())
    }

    /// The faces of which it matters how many are held.
    pub fn held_faces(&self) -> Vec<Face> {
        let counts = self.with_held.iter().flat_map(|(circumstances, _)| circumstances.held());
        counts.map(|(face, _)| face).sorted().dedup().collect()
    }
}
