//! Seeded games between named strategies.

mod estimate;
mod even_seats;
mod figures;
mod history;
mod matches;
mod players;
mod queue;
mod simulator;
mod statistics;
mod tally;

pub use estimate::Estimate;
pub use even_seats::EvenSeats;
pub use figures::{CardFigures, PlayerResult, SimulateResult};
pub(crate) use figures::{Series, play_games};
#[cfg(feature = "report")]
pub(crate) use statistics::{Quantity, Reduction, StatisticKind};
pub use statistics::{Statistic, Statistics};
