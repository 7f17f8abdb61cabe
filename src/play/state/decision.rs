//! What a player can decide.

use serde::Serialize;

use super::card::Entry;
use crate::dice::Roll;

/// What a player does after a keep or a hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
    /// Under `[reroll]`: throws the dice that are not held.
    Reroll,
    /// Under `[reroll]` or `[card]`: ends the turn, and scores the roll.
    Score,
}

/// One step that a player takes. Several may follow each other between two throws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Decision {
    /// Turns down what the last bank left.
    StartAfresh,
    TakeOffer,
    Keep(Keep),
    /// Banks, throws on or busts, after a keep.
    Then(Action),
    /// Throws some dice again, which go by their indices among those on the table.
    Reroll(Vec<usize>),
    /// Lets the roll stand.
    Stop,
    Fill(Entry),
}

/// Dice that are set aside, and all that follows from that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Keep {
    pub dice: Roll,
    pub points: i64,
    /// The part of the hand that a next throw would have, as [`Hands`](super::Hands) numbers it.
    pub left: u32,
    /// The dice that then count as held.
    pub held: Roll,
    pub freedom: Freedom,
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
