//! The solver of a turn of re-rolls, and its vector kernel.

pub(super) mod kernel;
mod odds;
mod pass;
mod scored;

pub use odds::CombinationChances;
pub(super) use odds::combination_chances;
pub(super) use pass::TurnPass;
pub(super) use scored::ScoredTurn;
