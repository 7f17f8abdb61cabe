//! Seeded games between named strategies.

mod press;
mod question;
mod queue;
mod random;
mod sampler;
mod simulator;
mod strategy;
mod tally;

pub use question::{PlayerResult, SimulateOptions, SimulateResult, simulate};
pub use strategy::Strategy;
