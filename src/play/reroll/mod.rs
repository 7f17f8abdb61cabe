//! The solver of a turn of re-rolls, and its vector kernel.

mod follow;
pub(super) mod kernel;
mod odds;
mod pass;
mod scored;

pub(super) use follow::Holds;
pub use odds::CombinationChances;
pub(super) use odds::combination_chances;
pub(super) use pass::TurnPass;
pub(super) use scored::ScoredTurn;
