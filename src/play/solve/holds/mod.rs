//! The solver of a turn of re-rolls, and its vector kernel.

mod kernel;
mod odds;
mod pass;
mod scored;

pub(crate) use kernel::{Undecided, least_tied, load, merge, store, weigh_in_place};
pub use odds::CombinationChances;
pub(crate) use odds::combination_chances;
pub(crate) use pass::TurnPass;
