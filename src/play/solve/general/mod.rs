//! Solves any finite graph. It assumes nothing of a graph's shape, and so serves all triggers.

mod chain;
mod game;
mod iterate;
mod links;
mod pass;
mod turn;
mod values;

pub(crate) use chain::Chain;
pub(crate) use game::GeneralGame;
pub(crate) use links::TurnAhead;
pub(crate) use pass::{BestPlay, mean_of_the_best, visits, weigh};
pub(crate) use turn::{ForPoints, beyond_error, target_chances};
pub(super) use values::{in_general, on_any_graph};
