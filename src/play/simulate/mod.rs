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
mod venue;

pub use estimate::Estimate;
pub use even_seats::EvenSeats;
pub use figures::{CardFigures, PlayerResult, SimulateResult};
pub(crate) use figures::{Series, in_words, play_games};
pub(crate) use statistics::{Quantity, Reduction, StatisticKind};
pub use statistics::{Statistic, Statistics};
pub(crate) use venue::Venue;
