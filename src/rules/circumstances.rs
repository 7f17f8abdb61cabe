//! What a score may depend on beside its own dice: the size of the throw, and the dice held.

use std::ops::RangeInclusive;

use crate::dice::{Face, Faces, Hand, Roll};

/// A count of dice that an expression may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unknown {
    Thrown,
    Held(Face),
}

/// The counts that an expression has read. Whatever it did not read may be anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Circumstances(pub Vec<(Unknown, usize)>);

impl Circumstances {
    pub fn count(&self, unknown: Unknown) -> Option<usize> {
        self.0.iter().find(|(other, _)| *other == unknown).map(|(_, count)| *count)
    }

    /// What one more count can be, in a hand of which at least `shown` dice were thrown.
    pub fn range(&self, unknown: Unknown, shown: usize, hand: &Hand) -> RangeInclusive<usize> {
        let dice = hand.all().len();
        let held: usize = self.held().map(|(_, count)| count).sum();
        match unknown {
            Unknown::Thrown => shown..=hand.dice.len().min(dice - held),
            Unknown::Held(_) => 0..=dice - held - self.count(Unknown::Thrown).unwrap_or(shown),
        }
    }

    pub fn held(&self) -> impl Iterator<Item = (Face, usize)> {
        self.0.iter().filter_map(|(unknown, count)| match unknown {
            Unknown::Held(face) => Some((*face, *count)),
            Unknown::Thrown => None,
        })
    }

    /// Whether they are those of a throw of so many dice, after these were set aside.
    pub fn hold_in(&self, thrown: usize, held: &Roll) -> bool {
        self.count(Unknown::Thrown).is_none_or(|count| count == thrown)
            && self.held().all(|(face, count)| held.count(face) == count)
    }

    /// "thrown = 3", "held(shark) = 2"
    pub fn spelled(&self, faces: Faces) -> impl Iterator<Item = String> {
        self.0.iter().map(move |(unknown, count)| match unknown {
            Unknown::Thrown => format!("thrown = {count}"),
            Unknown::Held(face) => format!("held({}) = {count}", faces.label(*face)),
        })
    }
}
