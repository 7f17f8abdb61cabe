//! A turn in which every choice raises the total, as in pressing one's luck.
//!
//! It is numbered positions. Each has its classes of throws, and each class its choices, which add
//! to the total and lead to another position.

mod classify;
mod held;
mod listing;
mod positions;
mod reach;
mod table;
mod throw;
mod throws;
mod tie_order;
mod turn;
mod walk;

pub(crate) use classify::{Choices, class_of_each_throw};
pub(crate) use listing::KeepList;
pub(crate) use positions::{ByPosition, Offer, Position};
pub(crate) use reach::Endings;
pub(crate) use table::{KeepEnumerator, KeepTable, NumberedKeep};
pub(crate) use throw::{Choice, Class, Ends, Throw};
pub(crate) use tie_order::best_choice;
pub(crate) use turn::{KeepGraph, MANY_CHOICES};
pub(crate) use walk::{KeepChoice, KeepWalk};
