//! Seeded games between named strategies.

mod card;
mod in_step;
mod press;
mod question;
mod queue;
mod random;
mod reroll;
mod sampler;
mod simulator;
mod strategy;
mod tally;

pub use question::{CardFigures, PlayerResult, SimulateOptions, SimulateResult, simulate};
pub use strategy::Strategy;
