//! The dice that have left the hand, as far as some rule asks about them.

use super::hands::{Hands, TableDie};
use crate::dice::{Face, Faces};
use crate::rules::{Deed, Rules};

/// What is worth remembering of those dice. Turns that differ in nothing else are then equal.
#[derive(Clone)]
pub(super) struct Remembering {
    faces: Faces,
    /// By the index of a face, how many of it are told apart. More count as so many.
    most: Vec<usize>,
    /// Whether a die can come back into play, so that its kind matters.
    pub kinds: bool,
    /// Every die counts, as one that is aside is not in the bag.
    all: bool,
}

impl Remembering {
    pub fn new(rules: &Rules, hands: &Hands) -> Self {
        let (faces, all) = (rules.hand.faces, rules.has_a_bag());
        let released = rules.triggers.iter().filter_map(|trigger| match trigger.deed {
            Some(Deed::Release(face)) => Some(face),
            _ => None,
        });
        let mut most = vec![0; faces.sides + 1];
        let mut need = |face: Face, count: usize| {
            let most = &mut most[faces.index(face)];
            *most = count.max(*most);
        };
        if rules.has_regular_turn() {
            rules.moves.held_faces().into_iter().for_each(|face| need(face, usize::MAX));
        } else {
            // A count that a bag can lower again must be known in full.
            let in_full = |count| if all { usize::MAX } else { count };
            rules.held_needs().into_iter().for_each(|(face, count)| need(face, in_full(count)));
        }
        released.clone().for_each(|face| need(face, usize::MAX));
        let kinds = (all || released.count() > 0) && !hands.are_alike();
        Self { faces, most, kinds, all }
    }

    pub fn most(&self, face: Face) -> usize {
        self.most[self.faces.index(face)]
    }

    /// Adds a die that leaves the hand. One that `stays` is locked, and goes back into no bag.
    pub fn set_aside(&self, aside: &mut Vec<TableDie>, die: TableDie) {
        let is_wanted = |face: &Face| {
            let count = aside.iter().filter(|other| other.face == Some(*face)).count();
            count < self.most[self.faces.index(*face)]
        };
        let face = die.face.filter(is_wanted);
        if face.is_some() || self.all {
            let kind = if self.kinds { die.kind } else { 0 };
            let die = TableDie { kind, stays: die.stays && self.all, face, place: 0 };
            aside.insert(aside.partition_point(|other| *other < die), die);
        }
    }
}
