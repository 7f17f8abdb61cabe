//! The steps of a game, explored once into numbered tables. It reads no rule a second time.
//!
//! A [`Graph`] has a [`Shape`], by which a solver is chosen. Each shape has a compact form, which is
//! made from the same parts of the rulebook as a state's steps. A [`StateGraph`] is made from those
//! steps themselves, and serves any rules that are small enough.

mod card;
mod dead_ends;
mod general;
mod holds;
mod keeps;
mod one_throw;
mod shape;
mod walk;

pub(crate) use card::{
    CardGraph, CardTurns, Filling, GeneralEntries, NumberedCard, RollEntries, Sums, Written,
    box_points,
};
pub(crate) use general::{
    Components, FxIndexSet, Gate, Leeway, StateGraph, StateWalk, TurnGraphs, VertexKind,
    does_not_settle,
};
pub(crate) use holds::{HoldChoice, HoldGraph, HoldWalk, Rows, ScoredTurn, Set, Sets, ShownDie};
pub(crate) use keeps::{
    ByPosition, Choice, Class, Ends, KeepChoice, KeepEnumerator, KeepGraph, KeepList, KeepTable,
    KeepWalk, MANY_CHOICES, NumberedKeep, Offer, Position, Throw, best_choice, class_of_each_throw,
};
pub(crate) use one_throw::{OneThrow, ThrowOdds, ThrowWalk};
pub(crate) use shape::{Graph, Shape};
pub(crate) use walk::{Node, Spot, Walk};
