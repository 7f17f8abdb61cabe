//! What a player can decide.

use serde::{Deserialize, Serialize};

use super::card::Entry;
use super::hands::TableDie;
use crate::dice::{Face, Faces, Roll};

/// What a player does after a keep or a hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Ends the turn, and adds its total to the score.
    Bank,
    /// Throws the dice that are left.
    Throw,
    /// The turn must end with a total that may not be banked, or has passed an exact goal.
    Bust,
    /// Under `[reroll]`, or by a trigger: throws the dice that are not held.
    Reroll,
    /// Under `[reroll]` or `[card]`: ends the turn, and scores the roll.
    Score,
    /// A trigger wins the game at once.
    Win,
}

impl Action {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bank => "bank",
            Self::Throw => "throw",
            Self::Bust => "bust",
            Self::Reroll => "reroll",
            Self::Score => "score",
            Self::Win => "win",
        }
    }
}

/// One step that a player takes. Several may follow each other between two throws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Decision {
    /// Turns down what the last bank left.
    StartAfresh,
    TakeOffer,
    /// Passes over an optional trigger.
    Decline,
    Use,
    /// The dice that a trigger throws again, turns or releases, by their indices.
    Pick(Vec<usize>),
    Keep(Keep),
    /// Banks, throws on or busts, after a keep.
    Then(Action),
    /// Throws some dice again, which go by their indices among those on the table.
    Reroll(Vec<usize>),
    /// Lets the roll stand.
    Stop,
    Fill(Entry),
}

/// Dice that are set aside.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Keep {
    /// A bit for the index of each among the dice on the table.
    pub taken: u64,
    pub points: i64,
    pub calls_for_a_throw: bool,
}

impl Keep {
    /// Each die on the table, and whether it is taken.
    pub fn sort(self, dice: &[TableDie]) -> impl Iterator<Item = (TableDie, bool)> {
        dice.iter().enumerate().map(move |(index, die)| (*die, self.taken >> index & 1 == 1))
    }

    /// The dice that leave the hand with it. Those that only a `lock` takes are marked to stay out.
    pub fn leaving(self, dice: &[TableDie], lock: &[Face]) -> impl Iterator<Item = TableDie> {
        let leaves = |(die, is_taken): &(TableDie, bool)| *is_taken || die.is_locked_by(lock);
        self.sort(dice).filter(leaves).map(|(die, is_taken)| TableDie { stays: !is_taken, ..die })
    }

    /// The others.
    pub fn left(self, dice: &[TableDie], lock: &[Face]) -> impl Iterator<Item = TableDie> {
        self.sort(dice)
            .filter(|(die, is_taken)| !is_taken && !die.is_locked_by(lock))
            .map(|(die, _)| die)
    }

    pub fn roll(self, dice: &[TableDie], faces: Faces) -> Roll {
        let taken = self.sort(dice).filter_map(|(die, is_taken)| die.face.filter(|_| is_taken));
        Roll::of(faces, taken).sorted()
    }
}

/// What the rules leave open to a player after a keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Freedom {
    Free,
    MustThrow,
    MustStop,
}

impl Freedom {
    /// The actions that are allowed, given whether the total is enough to bank.
    #[inline(always)]
    pub fn actions(self, is_enough: bool) -> &'static [Action] {
        match (self, is_enough) {
            (Self::Free, true) => &[Action::Bank, Action::Throw],
            (Self::Free, false) | (Self::MustThrow, _) => &[Action::Throw],
            (Self::MustStop, true) => &[Action::Bank],
            (Self::MustStop, false) => &[Action::Bust],
        }
    }

    /// The action that is taken. `banks` is asked only if the player has a choice.
    #[inline(always)]
    pub fn act(self, is_enough: bool, banks: impl FnOnce() -> bool) -> Action {
        match self.actions(is_enough) {
            [only] => *only,
            _ if banks() => Action::Bank,
            _ => Action::Throw,
        }
    }
}
