//! Goes through a lattice, a die at a time. A level is the re-rolls made, and a place is a set.

use super::sets::Set;
use super::turn::HoldGraph;
use crate::play::graph::walk::{Node, Spot, Walk};
use crate::play::state::TurnEnd;

/// `ends` lists the ways in which the turn may end on a roll, after some re-rolls.
pub(crate) struct HoldWalk<'a, Ends> {
    pub turn: &'a HoldGraph,
    pub ends: Ends,
}

/// Each starts with the re-rolls made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HoldChoice {
    /// What to hold of a whole hand, if not to stop.
    Hold(usize, Set),
    /// How to end on a roll.
    End(usize, usize),
}

impl HoldGraph {
    /// The choices of a player who makes this `hold` of a hand, or else stops with that `end`.
    #[inline(always)]
    pub fn choosing(
        &self,
        hold: impl Fn(usize, Set) -> Option<Set>,
        end: impl Fn(usize, usize) -> TurnEnd,
    ) -> impl Fn(HoldChoice) -> Node<HoldChoice> {
        #[inline(always)]
        move |choice| match choice {
            HoldChoice::Hold(rerolls, hand) => self.after(rerolls, hand, hold(rerolls, hand)),
            HoldChoice::End(rerolls, roll) => Node::End(end(rerolls, roll), 0),
        }
    }

    #[inline(always)]
    fn after(&self, rerolls: usize, hand: Set, hold: Option<Set>) -> Node<HoldChoice> {
        match hold {
            Some(held) => {
                Node::Throw(Spot { level: rerolls as i64 + 1, place: self.row(held).0 as usize })
            }
            None => Node::Choice(HoldChoice::End(rerolls, self.roll(hand))),
        }
    }
}

impl<Ends: Fn(usize, usize) -> Vec<TurnEnd>> Walk for HoldWalk<'_, Ends> {
    type Choice = HoldChoice;

    fn places(&self) -> usize {
        self.turn.sets.len
    }

    /// One for each kind of die, and one for a whole hand, which is sure to stay as it is.
    fn odds_count(&self) -> usize {
        self.turn.sets.kinds.len() + 1
    }

    #[inline(always)]
    fn odds_at(&self, spot: Spot) -> usize {
        self.turn.sets.next_kind(spot.place as Set).unwrap_or(self.turn.sets.kinds.len())
    }

    #[inline]
    fn chances(&self, odds: usize) -> impl Iterator<Item = f64> {
        self.turn.sets.kinds.get(odds).map_or(&[1.0][..], |kind| &kind.chances).iter().copied()
    }

    #[inline(always)]
    fn outcome(&self, spot: Spot, face: usize) -> Node<HoldChoice> {
        let (set, rerolls) = (spot.place as Set, spot.level as usize);
        match self.turn.sets.kinds.get(self.odds_at(spot)) {
            Some(kind) => Node::Throw(Spot { place: kind.with_face(set, face) as usize, ..spot }),
            None if rerolls < self.turn.rules.times => Node::Choice(HoldChoice::Hold(rerolls, set)),
            None => self.turn.after(rerolls, set, None),
        }
    }

    #[inline(always)]
    fn land(&self, spot: Spot, mut draw: impl FnMut(usize) -> usize) -> Node<HoldChoice> {
        let mut set = spot.place as Set;
        while let Some(kind) = self.turn.sets.next_kind(set) {
            set = self.turn.sets.kinds[kind].with_face(set, draw(kind));
        }
        self.outcome(Spot { place: set as usize, ..spot }, 0)
    }

    fn options(&self, choice: HoldChoice) -> Vec<Node<HoldChoice>> {
        match choice {
            HoldChoice::Hold(rerolls, hand) => {
                let holds = self.turn.holds_within(hand).map(Some).chain([None]);
                holds.map(|hold| self.turn.after(rerolls, hand, hold)).collect()
            }
            HoldChoice::End(rerolls, roll) => {
                (self.ends)(rerolls, roll).into_iter().map(|end| Node::End(end, 0)).collect()
            }
        }
    }
}
