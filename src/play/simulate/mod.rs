//! Seeded games between named strategies.

mod estimate;
mod even_seats;
mod history;
mod options;
mod players;
mod question;
mod queue;
mod simulator;
mod statistics;
mod tally;

pub use estimate::Estimate;
pub use even_seats::EvenSeats;
pub use options::SimulateOptions;
pub use question::{CardFigures, PlayerResult, SimulateResult, simulate};
#[cfg(feature = "report")]
pub(crate) use statistics::{Quantity, StatisticKind, Summary};
pub use statistics::{Statistic, Statistics};
