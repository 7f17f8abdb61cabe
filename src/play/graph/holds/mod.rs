//! A turn whose throws add dice to a set and whose choices take dice away, as with re-rolls.

mod scored;
mod sets;
mod turn;
mod walk;

pub(crate) use scored::ScoredTurn;
pub(crate) use sets::{Set, Sets, ShownDie};
pub(crate) use turn::{HoldGraph, Rows};
pub(crate) use walk::{HoldChoice, HoldWalk};
