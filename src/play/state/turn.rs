//! A turn in progress: the dice on the table, the total, and what happens next.

use itertools::Itertools;

use super::card::Entry;
use super::decision::Freedom;
use super::hands::{Hands, TableDie};
use super::steps::Steps;
use crate::dice::{Faces, Roll};

/// All of a [`State`](super::State) but the standings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TurnState {
    pub phase: Phase,
    /// The dice in hand.
    pub dice: Vec<TableDie>,
    /// The dice that have left the hand since it was last whole, as far as a rule asks about them.
    pub held: Roll,
    pub total: Steps,
    /// Those made so far.
    pub rerolls: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The player may go on from the total and the dice that the last bank left.
    Offered,
    /// The dice that have no face are about to be thrown.
    Throw,
    /// They have landed, and the player keeps or holds some.
    Landed,
    /// The player banks the total or throws on, as far as the rules leave a choice.
    Kept(Freedom),
    /// The roll stands, and the player picks a box for it.
    Stopped,
    Ended(TurnEnd),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TurnEnd {
    Bust,
    /// A bust that takes a score above 0 back to 0.
    Wipe,
    /// The mover wins the game at once.
    Win,
    /// Where a turn ends on one roll's score, this may be 0 or less.
    Bank(Steps),
    Fill(Entry),
}

impl TurnEnd {
    /// Whether the turn has come to nothing. On a card, that is to write a 0.
    #[inline]
    pub fn is_bust(self) -> bool {
        matches!(self, Self::Bust | Self::Wipe | Self::Fill(Entry { points: 0, .. }))
    }
}

impl TurnState {
    /// The dice that have a face, by their places.
    pub fn roll(&self, faces: Faces) -> Roll {
        Roll::of(faces, self.dice.iter().sorted_by_key(|die| die.place).filter_map(|die| die.face))
    }

    /// The dice that a throw would throw.
    pub fn unthrown(&self) -> impl Iterator<Item = &TableDie> {
        self.dice.iter().filter(|die| die.face.is_none())
    }

    /// Puts like dice in one order, so that turns which differ only in that are equal.
    pub fn sort_dice(&mut self, hands: &Hands) {
        self.dice.sort_unstable();
        for alike in self.dice.chunk_by_mut(|a, b| a.kind == b.kind) {
            let places = &hands.kinds[alike[0].kind].places;
            alike.iter_mut().zip(places).for_each(|(die, place)| die.place = *place);
        }
    }
}
